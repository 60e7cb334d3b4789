"""The verdicts of a report, gathered by paper: as counts, as sentences, and as the lines that a run prints."""

from collections import Counter
from collections.abc import Iterable, Sequence

from keras_lexsem.experiments.declaration import PUBLISHED
from keras_lexsem.report import shortfalls
from keras_lexsem.report.blocks import Paragraph, Tally
from keras_lexsem.report.captions import get_vector_notes
from keras_lexsem.report.claims import Finding
from keras_lexsem.report.comparisons import EffectSize, Verdict
from keras_lexsem.report.names import listed
from keras_lexsem.report.section import USERS_OWN, Section, by_group

# How many of a paper's claims the report's opening quotes.
_MOST_EXAMPLES, _MOST_CONTRADICTIONS = 3, 4

Findings = dict[Section, list[Finding]]


def findings_by_group(sections: Sequence[Section]) -> dict[str, Findings]:
    """Return each paper's findings, by section. A claim about a user's added row is the user's, not the paper's."""
    groups: dict[str, Findings] = {}
    for section in (section for members in by_group(sections).values() for section in members):
        for finding in section.findings:
            group = USERS_OWN if finding.claim.added else section.group
            groups.setdefault(group, {}).setdefault(section, []).append(finding)
    return dict(sorted(groups.items(), key=lambda item: item[0] == USERS_OWN))


def flattened(findings: Findings) -> list[Finding]:
    """Return the findings of all the sections."""
    return [finding for members in findings.values() for finding in members]


def tally(findings: Sequence[Finding]) -> Tally:
    """Count the verdicts."""
    return Tally(Counter(finding.verdict for finding in findings))


def count_reference_verdicts(findings: Sequence[Finding]) -> Tally | None:
    """Count the committed verdicts on some claims.

    Args:
        findings: This run's findings.

    Returns:
        The counts, or None if the reference has none of the claims.
    """
    counts = Counter(finding.reference.verdict for finding in findings if finding.reference)
    return Tally(counts, "The reference's verdicts (the committed full run, not this one)") if counts else None


def describe_agreement(findings: Sequence[Finding]) -> str:
    """Say on how many claims this run agrees with the reference, and why the others were not compared.

    Args:
        findings: This run's findings.

    Returns:
        Some sentences, or an empty string if the reference has none of the claims.
    """
    references = [(finding.claim.says, finding.reference) for finding in findings if finding.reference]
    compared_count = sum(reference.agrees is not None for _, reference in references)
    disagreeing = [f"“{says}”" for says, reference in references if reference.agrees is False]
    reasons = Counter(reference.reason for _, reference in references if reference.agrees is None)
    sentences = []
    if compared_count:
        agreeing_count = compared_count - len(disagreeing)
        sentences.append(f"This run agrees with the reference on {agreeing_count} of {compared_count} compared claims.")
    if disagreeing:
        sentences.append(f"It disagrees on {_list_first(disagreeing)}.")
    if reasons:
        counts = listed(f"{count} ({reason})" for reason, count in reasons.most_common())
        sentences.append(f"Claims not compared with the reference: {counts}.")
    return " ".join(sentences)


def list_vector_notes(sections: Iterable[Section]) -> list[str]:
    """Return the caveats on the vectors that some experiments' headline rows ran on.

    Args:
        sections: The experiments.

    Returns:
        Each distinct `Setup.vectors_note`, after the tables that it applies to.
    """
    tables_by_note: dict[str, list[str]] = {}
    for section in sections:
        for note in get_vector_notes(section.headline_rows):
            tables_by_note.setdefault(note, []).append(section.reference)
    return [f"{listed(tables)}: {note}" for note, tables in tables_by_note.items()]


def summary(sections: Sequence[Section]) -> list[str]:
    """Return plain lines: each paper's counts, what kept claims from being judged, and the user's own comparisons."""
    lines = []
    for group, by_section in findings_by_group(sections).items():
        findings = flattened(by_section)
        lines.append(f"{group}, {tally(findings).text}")
        obstacles = Counter(finding.deciding.obstacle for finding in findings if finding.deciding.obstacle)
        lines += [f"  {count} not comparable: {obstacle}" for obstacle, count in obstacles.most_common()]
        if reference := count_reference_verdicts(findings):
            lines += [f"  {reference.title}, {reference.text}", f"  {describe_agreement(findings)}"]
        if group == USERS_OWN:
            for finding in findings:
                _, effect, interval = finding.shown_effects
                numbers = (effect and f", {effect}") + (interval and f" ({interval})")
                lines.append(f"  {finding.claim.says}: {finding.verdict}{numbers}")
        else:
            lines += [f"  {caveat}" for caveat in (_describe_sizes(findings), _caveat(findings)) if caveat]
        lines += [f"  {note}" for note in list_vector_notes(by_section)]
    return lines


def answer(by_section: Findings, from_a_paper: bool) -> Paragraph:
    """Return a few sentences that say whether some claims hold. They are made from the verdicts alone."""
    findings = flattened(by_section)
    having = {verdict: [finding for finding in findings if finding.verdict is verdict] for verdict in Verdict}
    sentences = [
        _quoted_examples(having[Verdict.REPRODUCED]),
        _describe_sizes(findings),
        _quoted_contradictions(having[Verdict.CONTRADICTED]),
        _describe_not_replicated(having[Verdict.NOT_REPLICATED]),
        _undecided(having[Verdict.UNDECIDED]),
        _not_comparable(having[Verdict.NOT_COMPARABLE]),
    ]
    if from_a_paper:
        sentences += [_scores_reached(list(by_section)), _caveat(findings)]
    counts = {verdict: len(members) for verdict, members in having.items()}
    return Paragraph(" ".join(filter(None, sentences)), lead=_short_answer(counts))


def _are(count: int) -> str:
    return {0: "none is", 1: "1 is"}.get(count, f"{count} are")


def _short_answer(counts: dict[Verdict, int]) -> str:
    reproduced, contradicted = counts[Verdict.REPRODUCED], counts[Verdict.CONTRADICTED]
    not_replicated = counts[Verdict.NOT_REPLICATED]
    judged = reproduced + contradicted + not_replicated + counts[Verdict.UNDECIDED]
    if not judged:
        return "This run cannot tell."
    if reproduced == judged:
        opening = "Yes"
    elif reproduced:
        opening = "In part"
    else:
        opening = "No" if contradicted or not_replicated else "Undecided"
    claims = f"{judged} claim{'s' * (judged != 1)}"
    outcomes = [f"{_are(reproduced)} reproduced", f"{_are(contradicted)} contradicted"]
    outcomes += [f"{_are(not_replicated)} not replicated"] if not_replicated else []
    return f"{opening}. Of the {claims} judged, {listed(outcomes)}."


def _quoted_examples(findings: Sequence[Finding]) -> str:
    """Quote the first reproduced claim of each of the first few tables that have one."""
    firsts: dict[str, str] = {}
    for finding in findings:
        firsts.setdefault(finding.table, f"“{finding.claim.says}”")
    quoted = list(firsts.values())[:_MOST_EXAMPLES]
    return f"We confirm{', among others,' * (len(quoted) < len(findings))} {listed(quoted)}." if findings else ""


def _describe_sizes(findings: Sequence[Finding]) -> str:
    sizes = Counter(finding.deciding.size for finding in findings if finding.deciding.size)
    if not sizes:
        return ""
    counts = [f"agrees with the published one in {sizes[EffectSize.AGREES]}"]
    counts += [f"is {size} in {sizes[size]}" for size in (EffectSize.SMALLER, EffectSize.LARGER) if sizes[size]]
    return f"Of the reproduced effects, the size {listed(counts)}."


def _list_first(texts: Sequence[str]) -> str:
    omitted_count = len(texts) - _MOST_CONTRADICTIONS
    return listed([*texts[:_MOST_CONTRADICTIONS], f"{omitted_count} more" * (omitted_count > 0)])


def _quote_claim(finding: Finding) -> str:
    """Quote a claim that failed. One that ran on other vectors or text says so, since those may be the cause."""
    unlike = sorted(finding.deciding.unlike_the_paper & {"vectors", "corpus"})
    return f"“{finding.claim.says}”" + f" (not on the paper's {listed(unlike, 'or')})" * bool(unlike)


def _quoted_contradictions(findings: Sequence[Finding]) -> str:
    reversed_claims = [_quote_claim(finding) for finding in findings if finding.deciding.than != PUBLISHED]
    short_claims = [_quote_claim(finding) for finding in findings if finding.deciding.than == PUBLISHED]
    sentences = [f"We find the opposite of {_list_first(reversed_claims)}."] if reversed_claims else []
    sentences += [f"A score falls short in {_list_first(short_claims)}."] if short_claims else []
    return " ".join(sentences)


def _format_claim_count(findings: Sequence[Finding]) -> str:
    return f"{len(findings)} claim{'s' * (len(findings) != 1)}"


def _describe_not_replicated(findings: Sequence[Finding]) -> str:
    sentence = f"For {_format_claim_count(findings)} our interval includes zero and excludes the published effect."
    return sentence if findings else ""


def _undecided(findings: Sequence[Finding]) -> str:
    return f"For {_format_claim_count(findings)} the test is too small to tell." if findings else ""


def _not_comparable(findings: Sequence[Finding]) -> str:
    reasons = Counter(finding.deciding.obstacle for finding in findings)
    each = listed(f"{count} ({reason})" for reason, count in reasons.most_common())
    return f"Claims that could not be judged: {each}." if findings else ""


def _scores_reached(sections: Sequence[Section]) -> str:
    """Say how many F1 scores are near the published ones, among the runs that are large enough to judge."""
    compared = short = 0
    for section in (section for section in sections if section.manifest.tolerance is not None):
        cells = [cell for cell in section.cells if not cell.origin.setup.reduction]
        compared += len(shortfalls.compared(section.manifest, cells))
        short += len(shortfalls.shortfalls(section.manifest, cells))
    if not compared:
        return ""
    return f"Of {compared} published F1 scores, ours reach {compared - short} within their table's tolerance."


def _caveat(findings: Sequence[Finding]) -> str:
    judged = [finding.deciding for finding in findings if finding.verdict is not Verdict.NOT_COMPARABLE]
    unlike = sorted({what for comparison in judged for what in comparison.unlike_the_paper})
    unlike_count = sum(bool(comparison.unlike_the_paper) for comparison in judged)
    subject = "The verdicts are" if unlike_count == len(judged) else f"Of the verdicts, {_are(unlike_count)}"
    return f"{subject} not on the paper's own {listed(unlike, 'or')}." if unlike else ""
