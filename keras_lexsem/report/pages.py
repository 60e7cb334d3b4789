"""The content of the report and of each experiment's page, in the order that a reader meets it."""

from collections.abc import Iterator, Mapping, Sequence

from keras_lexsem.experiments.profile import load_profile
from keras_lexsem.report import claims, scoreboard, shortfalls
from keras_lexsem.report.blocks import (
    Block,
    Bullets,
    ClaimList,
    Contents,
    Folded,
    Heading,
    Paragraph,
    Picture,
    SideBySide,
)
from keras_lexsem.report.comparisons import Verdict
from keras_lexsem.report.index import index_table
from keras_lexsem.report.leakage import describe_leak
from keras_lexsem.report.names import listed
from keras_lexsem.report.section import OUR_MODELS, USERS_OWN, Section, by_group
from keras_lexsem.report.tables.grid import Table
from keras_lexsem.report.tables.kinds import SEARCH_WINNER

_CLAIMS, _INDEX = "Claims", "Index"
_SOURCES = (
    "The papers are Etcheverry's thesis, Lexical Semantics on Word Embeddings through Deep Metric Learning (2024), "
    "and Li et al. (2019) on word vectors that are guided by synonyms."
)


def report_page(
    profile: str,
    sections: Sequence[Section],
    pages: Mapping[Section, Sequence[Block]],
    all_claims: Picture | None,
    all_scores: Picture | None,
) -> list[Block]:
    """Return the whole report: the answer, the contents, the claims, each experiment's page, and the index."""
    findings, groups = scoreboard.findings_by_group(sections), by_group(sections)
    opening: list[Block] = [
        Heading(1, "Do the papers hold?"),
        Paragraph(f"Results of the `{profile}` profile. {load_profile(profile).description}"),
    ]
    for group, by_section in findings.items():
        opening += [Heading(2, group), *_summarise_group(by_section, group not in (OUR_MODELS, USERS_OWN))]
    if not findings:
        opening.append(Paragraph("None of the experiments that were run makes a claim."))

    contents = {_CLAIMS: [_claims_heading(group) for group in findings]} if findings else {}
    contents |= {_results_heading(group): [item.manifest.title for item in items] for group, items in groups.items()}
    page: list[Block] = [SideBySide(opening, [all_claims])] if all_claims else opening
    page += [Heading(2, "Contents"), Contents(contents | {_INDEX: []})]
    if findings:
        page += _claims(findings)
    if all_scores:
        page.append(Folded("Every published score against ours", [all_scores]))
    for group, members in groups.items():
        page.append(Heading(2, _results_heading(group)))
        page += [block for section in members for block in (Heading(3, section.manifest.title), *pages[section])]
    index = index_table(profile, [section.manifest.id for section in sections])
    folded_index = Folded("Every table and figure of the papers, with the command that reproduces it", [index])
    return [*page, Heading(2, _INDEX), Paragraph(_SOURCES), folded_index]


def _summarise_group(by_section: scoreboard.Findings, from_a_paper: bool) -> Iterator[Block]:
    """Yield one paper's part of the opening: this run's verdicts, the reference's, and the leak in its data."""
    findings = scoreboard.flattened(by_section)
    own, reference = scoreboard.tally(findings), scoreboard.count_reference_verdicts(findings)
    # Counts that are all `not comparable` would add nothing to the sentences.
    if not reference or any(finding.verdict is not Verdict.NOT_COMPARABLE for finding in findings):
        yield own._replace(title="This run's verdicts" if reference else "")
    yield scoreboard.answer(by_section, from_a_paper)
    if reference:
        yield from (reference, Paragraph(scoreboard.describe_agreement(findings)))
    if from_a_paper and (leak := describe_leak(by_section)):
        yield Paragraph(leak, "The test set leaks.")


def _claims_heading(group: str) -> str:
    return f"Claims: {group}"


def _results_heading(group: str) -> str:
    return f"Tables and figures: {group}"


def _claims(findings: Mapping[str, scoreboard.Findings]) -> Iterator[Block]:
    yield Heading(2, _CLAIMS)
    meanings = [Paragraph(meaning, f"{verdict.capitalize()}.") for verdict, meaning in claims.MEANINGS.items()]
    yield Bullets(meanings)
    if any(finding.reference for by_section in findings.values() for finding in scoreboard.flattened(by_section)):
        yield Paragraph(claims.AGREEMENT_METHOD)
    yield Folded("How effects and intervals are computed", [Paragraph(text) for text in claims.METHOD])
    for group, by_section in findings.items():
        yield Heading(3, _claims_heading(group))
        yield ClaimList({section.manifest.title: members for section, members in by_section.items()})
        yield from map(Paragraph, scoreboard.list_vector_notes(by_section))


def experiment_page(section: Section, tables: Sequence[Table], picture: Picture | None) -> list[Block]:
    """Return an experiment's main table, its winning trials and its figure, and then all the detail, folded."""
    manifest = section.manifest
    unfolded_names = (manifest.id, f"{manifest.id}-{SEARCH_WINNER.suffix}")
    page: list[Block] = [table for table in tables if table.name in unfolded_names]
    if manifest.tolerance is not None:
        page.append(Paragraph(shortfalls.verdict(manifest, section.cells)))
    page += [picture] if picture else []
    page += [Folded(table.heading, [table]) for table in tables if table.name not in unfolded_names]
    if manifest.tolerance is not None and (short := shortfalls.explained(manifest, section.cells, section.names)):
        page.append(Folded("The scores that fall short, and why", short))
    return [*page, Folded("Set-up and our choices", list(_setup_and_choices(section)))]


def _setup_and_choices(section: Section) -> Iterator[Block]:
    manifest, names = section.manifest, section.names
    ids = {row.model: names.model(row.model) for row in manifest.rows}
    ids |= {row.dataset: names.dataset(row.dataset) for row in manifest.rows}
    named = listed(f"{name} is `{key}`" for key, name in ids.items() if name not in ("", key))
    yield Paragraph(f"The experiment's ID is `{manifest.id}`." + (named and f" In commands and CSV files, {named}."))
    controls = (
        Paragraph(f"(`{variant}`): {about}", names.variant(variant)) for variant, about in manifest.controls.items()
    )
    lists = {
        "What was run, as scores.csv records it": [
            Paragraph(text) for text in dict.fromkeys(row.setup.text for row in manifest.rows) if text
        ],
        "Our choices and deviations": [Paragraph(choice) for choice in manifest.choices],
        "Controls": list(controls),
    }
    for heading, items in lists.items():
        if items:
            yield from (Paragraph("", heading), Bullets(items))
