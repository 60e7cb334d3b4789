"""The line that a run prints for each table: its scores against the published ones and against the reference."""

from collections import Counter

from keras_lexsem.report import shortfalls
from keras_lexsem.report.checking import WIDE_TOLERANCE, Check
from keras_lexsem.report.names import listed
from keras_lexsem.report.section import Section


def summarise_section(section: Section, check: Check | None) -> str:
    """Count one table's scores that are within the tolerance, and those that agree with the reference.

    Args:
        section: The experiment.
        check: The comparison of the run with the reference, or None if there is no reference.

    Returns:
        One line, or an empty string if the experiment measured no score.
    """
    manifest, clauses = section.manifest, []
    if not any(cell.values for cell in section.cells):
        return ""
    if reductions := listed(row.setup.reduction for row in section.headline_rows):
        clauses.append(f"a small run ({reductions})")
    if manifest.tolerance is not None and (compared_cells := shortfalls.compared(manifest, section.cells)):
        within_count = len(compared_cells) - len(shortfalls.shortfalls(manifest, section.cells))
        on_other_vectors = any("vectors" in cell.origin.setup.unlike_the_paper for cell in compared_cells)
        clauses.append(
            f"{within_count} of {len(compared_cells)} F1 scores are at most {manifest.tolerance} below the published "
            f"ones{', on other vectors' * on_other_vectors}"
        )
    clauses.append(_describe_check(manifest.id, check) if check else "there is no reference")
    return f"{manifest.id}: {'; '.join(filter(None, clauses))}"


def _describe_check(table_id: str, check: Check) -> str:
    differing_count = int((check.differing.table == table_id).sum())
    agreeing_count = check.compared_by_table.get(table_id, 0) - differing_count
    reasons = Counter(check.unchecked.reason[check.unchecked.table == table_id])
    wide_count = reasons.pop(WIDE_TOLERANCE, 0)
    clauses = []
    if total_count := agreeing_count + differing_count + wide_count:
        counts = [f"{agreeing_count} of {total_count} scores agree with the reference", f"{differing_count} differ"]
        counts += [f"{wide_count} are within a spread over seeds that is too wide to confirm them"] * bool(wide_count)
        clauses.append(listed(counts))
    return "; ".join([*clauses, *(f"{count} not compared ({reason})" for reason, count in reasons.most_common())])
