"""The tables that are plain lists: of words, of runs, of validation scores and of comparisons."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from statistics import fmean, stdev
from typing import NamedTuple

from keras_lexsem.experiments.declaration import PUBLISHED
from keras_lexsem.experiments.manifest import ManifestRow
from keras_lexsem.report.effects import effects_as_text
from keras_lexsem.report.names import Names
from keras_lexsem.report.section import Section
from keras_lexsem.report.tables.grid import MISSING, Column, Entry, Grid, Row, Table
from keras_lexsem.report.tables.kinds import CONTROLS

VALIDATION_SUFFIX, COMPARISONS_SUFFIX = "validation", "comparisons"
_CASE_STUDIES = {"nearest-words": ("word", "nearest words"), "nearest-sentences": ("sentence", "nearest candidate")}
_NUMBERS = re.compile(rf"[-+]?[\d.,]+( to [-+]?[\d.,]+)?|{MISSING}")


class Listing(NamedTuple):
    """A list of words or runs as the records hold it, and the rows of the manifest that those records belong to.

    The list of a case study has its `task`, and rows of a question, a model's ID and that model's answer.
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    origins: Sequence[ManifestRow]
    task: str = ""


def listings_of(section: Section) -> list[Listing]:
    """Return the lists that an experiment's analyses and case studies recorded."""
    runs = [(row, section.records[key]) for row in section.manifest.rows for key in row.records]
    found = [Listing(**record["listing"], origins=[row]) for row, record in runs if "listing" in record]
    for task, (asked, answered) in _CASE_STUDIES.items():
        cases = [(row, record["rows"]) for row, record in runs if record.get("task") == task]
        if rows := [[question, row.name, answer] for row, answers in cases for question, answer in answers]:
            rows.sort(key=lambda row: row[0])
            origins = [row for row, _ in cases]
            found.append(Listing("Results with our vectors", [asked, "model", answered], rows, origins, task))
    return found


def listing_table(section: Section, listing: Listing, number: int) -> Table:
    """Return a recorded list as a table, with display names in place of IDs."""
    names, origin = section.names, listing.origins[0]
    title = listing.title.replace(f" of {origin.model} ", f" of {names.model(origin.model)} ")
    title = title.replace(f" on {origin.dataset}", f" on {names.dataset(origin.dataset)}")
    if listing.task:
        grid = _case_study_grid(listing, names)
    else:
        header = [heading[:1].upper() + heading[1:] for heading in listing.header]
        grid = _grid(header, [[Entry(text) for text in row] for row in listing.rows], label_columns=0)
    return _table(section, f"list{number}", title, "", grid, listing.origins)


def _case_study_grid(listing: Listing, names: Names) -> Grid:
    """Lay a case study out as Li et al. do: the models run down for sentences, and across for words."""
    answers = {(question, model): answer for question, model, answer in listing.rows}
    questions, models = (list(dict.fromkeys(keys)) for keys in zip(*answers, strict=True))
    if listing.task == "nearest-sentences":
        texts = ([names.row(model), *(answers.get((q, model), MISSING) for q in questions)] for model in models)
        return _grid(["Model", *questions], [[Entry(text) for text in row] for row in texts], label_columns=1)
    rows = []
    for question in questions:
        neighbours = (answers.get((question, model), MISSING).split(", ") for model in models)
        for rank, words in enumerate(zip_longest(*neighbours, fillvalue=MISSING), 1):
            rows.append([Entry(text) for text in (question, str(rank), *words)])
    return _grid(["Target", "Rank", *map(names.row, models)], rows, label_columns=2)


def validation_table(section: Section) -> Table:
    """Return the validation F1 of the rows that have controls, and of those controls, since it chose among them."""
    manifest, names = section.manifest, section.names
    controlled = {(row.dataset, row.model) for row in manifest.rows if manifest.is_control(row.variant)}
    lines: dict[str, dict[str, list[list[Entry]]]] = {}
    origins = []
    for row in manifest.rows:
        scores = [section.records[key]["val_f1"] for key in row.records if "val_f1" in section.records[key]]
        published = None if row.on_stand_in or manifest.is_control(row.variant) else row.published_val_f1
        if scores and ((row.dataset, row.model) in controlled or published):
            spread = f"{stdev(scores):.3f}".removeprefix("0") if len(scores) > 1 else ""
            entries = [
                Entry(names.model(row.model)),
                Entry(names.variant(row.variant) or CONTROLS.reference),
                Entry(f"{published:.3f}", published=True) if published else Entry(MISSING),
                Entry(f"{fmean(scores):.3f}", spread),
            ]
            lines.setdefault(names.dataset(row.dataset), {}).setdefault(row.model, []).append(entries)
            origins.append(row)
    blocks = [(dataset, entries) for dataset, models in lines.items() for rows in models.values() for entries in rows]
    header = ["Model", CONTROLS.rows_heading, "Published", "Ours"]
    grid = _grid(header, [entries for _, entries in blocks], 2, [dataset for dataset, _ in blocks])
    note = "F1 on the validation pairs, as the mean of the runs ± their standard deviation."
    return _table(section, VALIDATION_SUFFIX, "Validation scores", note, grid, origins)


def comparison_table(section: Section) -> Table:
    """Return every comparison that an experiment's claims make."""
    names, rows, blocks, compared = section.names, [], [], set()
    for finding in section.findings:
        metric = ", ".join(filter(None, (names.metric(finding.claim.metric).name, names.variant(finding.claim.scored))))
        for found in (found for found in finding.comparisons if found.measured is not None):
            published = None if found.on_stand_in else found.published
            theirs, ours, interval = effects_as_text(published, found.measured, found.low, found.high)
            texts = [names.row(found.better), names.row(found.than), theirs or MISSING, ours, interval or MISSING]
            texts += [found.verdict, found.size or MISSING]
            rows.append([Entry(str(text)) for text in texts])
            blocks.append(f"{metric} on {names.dataset(found.dataset)}")
            compared |= {found.better, found.than}
    header = ["Claimed better", "Than", "Published effect", "Our effect", "95% interval", "Verdict", "Size"]
    order = sorted(range(len(rows)), key=lambda number: blocks.index(blocks[number]))
    grid = _grid(header, [rows[number] for number in order], 2, [blocks[number] for number in order])
    origins = [row for row in section.manifest.rows if row.records and row.name in compared]
    sentences = ["An effect is how far the first model is ahead. Our interval covers the test items and any seeds."]
    if any(found.size for finding in section.findings for found in finding.comparisons):
        sentences.append("The size of a reproduced effect agrees if our interval includes the published effect.")
    if PUBLISHED in compared:
        sentences.append(
            "Against a row's published score, the interval covers only the seeds, and has to be above "
            f"{-(section.manifest.tolerance or 0):g}."
        )
    note = " ".join([*sentences, *section.get_published_caveats(origins)])
    return _table(section, COMPARISONS_SUFFIX, "The comparisons behind the claims", note, grid, origins)


def _grid(
    header: Sequence[str], rows: Sequence[Sequence[Entry]], label_columns: int, blocks: Sequence[str] = ()
) -> Grid:
    """Return a grid with one row of headings, and without the columns that have nothing in them."""
    kept = [number for number in range(len(header)) if not rows or any(row[number].text != MISSING for row in rows)]
    columns = [Column((header[n],), all(_NUMBERS.fullmatch(row[n].text) for row in rows)) for n in kept]
    blocks = blocks or [""] * len(rows)
    lines = [Row(tuple(row[number] for number in kept), block) for row, block in zip(rows, blocks, strict=True)]
    return Grid(columns, lines, label_columns)


def _table(section: Section, suffix: str, heading: str, note: str, grid: Grid, origins: Sequence[ManifestRow]) -> Table:
    title = f"{section.caption_title()}: {heading[:1].lower()}{heading[1:]}."
    caption = " ".join(filter(None, [title, note, *section.setup_sentences(origins)]))
    return Table(f"{section.manifest.id}-{suffix}", heading, caption, [grid])
