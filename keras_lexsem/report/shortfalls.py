"""Which of a table's F1 scores fall short of the published ones, and what the controls say about those."""

from collections.abc import Sequence

from keras_lexsem.experiments.declaration import WINNING_TRIAL, is_winning_trial, join_variants
from keras_lexsem.experiments.manifest import Manifest
from keras_lexsem.report.blocks import Block, Bullets, Paragraph
from keras_lexsem.report.cells import BEST_OF, Cell
from keras_lexsem.report.names import Names

_RESCORINGS = ("tuned-threshold", "best-of-3", WINNING_TRIAL)


def compared(manifest: Manifest, cells: Sequence[Cell]) -> list[Cell]:
    """Return the F1 cells that ran on the paper's data, without controls, selected runs and rows with a caveat."""
    return [
        cell
        for cell in cells
        if cell.metric == "f1"
        and cell.difference is not None
        and not manifest.is_control(cell.variant)
        and BEST_OF not in cell.variant
        and not is_winning_trial(cell.variant)
        and cell.origin.name not in manifest.published_caveats
    ]


def shortfalls(manifest: Manifest, cells: Sequence[Cell]) -> list[Cell]:
    """Return the compared cells that are more than the tolerance below the published value."""
    return [cell for cell in compared(manifest, cells) if round(cell.difference or 0, 6) < -(manifest.tolerance or 0)]


def verdict(manifest: Manifest, cells: Sequence[Cell]) -> str:
    """Return one sentence about a table that has a tolerance."""
    compared_cells = compared(manifest, cells)
    total = len(compared_cells)
    if not total:
        if any(cell.values and not cell.origin.on_stand_in for cell in cells):
            return "No F1 score has a published one beside it."
        return "No verdict: nothing was run on the paper's test set."
    same = not any(cell.origin.setup.unlike_the_paper for cell in compared_cells)
    return (
        f"{total - len(shortfalls(manifest, cells))} of {total} F1 scores are no more than {manifest.tolerance} "
        f"below the published one{'' if same else ', on other vectors than the thesis used'}."
    )


def explained(manifest: Manifest, cells: Sequence[Cell], names: Names) -> list[Block]:
    """Return each shortfall with the same cell's controls and rescorings, and then the declared causes."""
    f1 = {(cell.model, cell.dataset, cell.subset, cell.variant): cell for cell in cells if cell.metric == "f1"}
    short, items = shortfalls(manifest, cells), []
    for cell in short:
        others = []
        for change in (*_RESCORINGS, *manifest.controls):
            variants = (join_variants(change, cell.variant), join_variants(cell.variant, change))
            if other := next(
                filter(None, (f1.get((cell.model, cell.dataset, cell.subset, v)) for v in variants)), None
            ):
                others.append(f"{names.variant(change)}: {other.measured:.3f}.")
        place = (
            names.model(cell.model),
            names.dataset(cell.dataset),
            names.subset(cell.subset),
            names.variant(cell.variant),
        )
        scores = f"ours {cell.measured:.3f}, published {cell.published:.3f}."
        items.append(Paragraph(" ".join([scores, *others]), lead=f"{', '.join(filter(None, place))}:"))
    causes = dict.fromkeys(cell.origin.cause for cell in short if cell.origin.cause)
    lead = "Cause, as found with the full profile:"
    return [Bullets(items), *(Paragraph(cause, lead) for cause in causes)] if items else []
