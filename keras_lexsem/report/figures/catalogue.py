"""Which figures a profile's results have, each with its caption and the function that draws it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure

from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.declaration import Declaration
from keras_lexsem.experiments.manifest import Manifest, ManifestRow
from keras_lexsem.report import scoreboard
from keras_lexsem.report.captions import setup_sentences
from keras_lexsem.report.comparisons import ONE_SEED
from keras_lexsem.report.figures import all_claims, all_scores, comparison, curves, diagrams, word_maps
from keras_lexsem.report.figures.style import FONT, FONT_SIZE, Rows, new_figure
from keras_lexsem.report.names import Names, listed
from keras_lexsem.report.section import Section, read_sections

ALL_CLAIMS, ALL_SCORES = "claims", "published-against-measured"
"""The names of the two figures that sum up all the experiments."""


class Drawing(NamedTuple):
    """A figure that has not been drawn yet.

    Attributes:
        name: The stem of its files.
        title: The opening of its caption.
        draw: Draws it on an empty figure, at a width in inches or else at its own, and returns its data.
        inputs: All that it is drawn from, as JSON values.
    """

    name: str
    title: str
    caption: str
    draw: Callable[[Figure, float | None], Rows]
    inputs: object


class _Kind(NamedTuple):
    draw: Callable[[Figure, Section, float | None], Rows]
    explanation: str


_KINDS = {
    "comparison": _Kind(comparison.draw, comparison.EXPLANATION),
    "training-share": _Kind(
        curves.training_share, "The published F1 is computed from the published precision and recall."
    ),
    "learning-curve": _Kind(curves.learning_curve, "The dotted line marks the epoch with the best validation F1."),
    "alpha": _Kind(
        curves.alpha, "All scores are measured here. A bar is one standard deviation, where there are several runs."
    ),
    "word-map": _Kind(word_maps.of_section, "Each panel is a t-SNE projection of the same words."),
    "graphs": _Kind(word_maps.graphs, "Dots are words and lines are pairs. The largest component fills the disc."),
    "diagram": _Kind(diagrams.draw, "Square boxes apply the encoder F."),
}


def draw_figure(
    name: str,
    profile: str = "quick",
    out: str | Path = ".",
    *,
    width: float | None = None,
    font: str = FONT,
    font_size: float = FONT_SIZE,
) -> Figure:
    """Return one of a report's figures as a matplotlib `Figure`, to restyle and save as you like. Nothing is written.

    The figure does not say what it was run on. Its caption does, in `figures/<profile>/<name>.txt`.

    Args:
        name: An experiment's ID, `claims` or `published-against-measured`.
        profile: The profile whose results to draw, with any rows that you added.
        out: The folder that holds `results/<profile>`.
        width: In inches; by default, that of a column or of a page, whichever suits the figure.
        font: A font family that matplotlib can find.
        font_size: The size of titles and axis labels, in points. Smaller text and the height follow it.
    """
    if (width is not None and not width > 0) or not font_size > 0:
        raise LexsemError("a figure's width and font size have to be above zero")
    sections = read_sections(Path(out, "results", profile))
    drawing = _named(name, sections)
    with new_figure(font, font_size) as figure:
        drawing.draw(figure, width)
        # Ticks are made when they are first needed, which has to be while our style applies.
        figure.draw_without_rendering()
    return figure


def _named(name: str, sections: Sequence[Section]) -> Drawing:
    summaries = {ALL_CLAIMS: of_all_claims, ALL_SCORES: of_all_scores}
    experiments = {key: item for item in sections for key in (item.manifest.id, *item.manifest.also)}
    if name in summaries and (drawing := summaries[name](sections)):
        return drawing
    if name in experiments and (drawing := of_experiment(experiments[name])):
        return drawing
    drawings = [*(find(sections) for find in summaries.values()), *map(of_experiment, sections)]
    known = ", ".join(drawing.name for drawing in drawings if drawing) or "none"
    raise LexsemError(f"these results have no figure {name!r}; their figures are: {known}")


def figure_name(experiment: Manifest | Declaration) -> str:
    """Return the stem of an experiment's figure: its last ID, which is the figure's where it has a table's too."""
    return [experiment.id, *experiment.also][-1]


def of_experiment(section: Section) -> Drawing | None:
    """Return an experiment's figure, if it declares one and has run what the figure shows."""
    manifest, rows, names = section.manifest, section.headline_rows, section.names
    if not manifest.figure or (manifest.rows and not rows):
        return None
    if manifest.figure == "comparison" and not comparison.shown_scores(section):
        return None
    kind, title = _KINDS[manifest.figure], section.caption_title("Figure")
    # The comparison names its models and data sets itself.
    facts = {} if manifest.figure == "comparison" else {"Model": [names.model(row.model) for row in rows]}
    facts["Data"] = [names.dataset(row.dataset) for row in rows]
    sentences = [kind.explanation, *(f"{what}: {listed(texts)}." for what, texts in facts.items() if any(texts))]
    caption = " ".join([f"{title}.", *sentences, *section.setup_sentences(rows), *section.get_published_caveats(rows)])
    inputs = [manifest.model_dump(mode="json"), section.records, section.layout.model_dump(), names.own]
    return Drawing(
        figure_name(manifest), title, caption, lambda figure, width: kind.draw(figure, section, width), inputs
    )


def of_all_claims(sections: Sequence[Section]) -> Drawing | None:
    """Return the figure of every claim's effect, if there are any claims."""
    groups = scoreboard.findings_by_group(sections)
    findings = [(item, finding) for group in groups.values() for item, members in group.items() for finding in members]
    if not findings:
        return None
    drawn = [(item, finding.deciding) for item, finding in findings if finding.effects.measured is not None]
    rows = [
        row
        for item, found in drawn
        for row in item.manifest.rows
        if row.records and row.name in (found.better, found.than)
    ]
    title = "Every claim: our 95% interval against the published effect"
    sentences = [all_claims.EXPLANATION]
    if any(found.obstacle == ONE_SEED and found.low is not None for _, found in drawn):
        sentences.append("With one seed, an interval covers only the test items.")
    if any(finding.reference for _, finding in findings):
        sentences.append(all_claims.REFERENCE_EXPLANATION)
    sentences += dict.fromkeys(caveat for _, found in drawn for caveat in found.caveats)
    return Drawing(
        ALL_CLAIMS,
        title,
        _summary_caption(title, " ".join(sentences), rows),
        lambda figure, width: all_claims.draw(figure, groups, width),
        [[*finding.row, finding.deciding.threshold] for _, finding in findings],
    )


def of_all_scores(sections: Sequence[Section]) -> Drawing | None:
    """Return the figure of every published score against ours, if any was measured on the paper's data."""
    cells = all_scores.shown_cells(sections)
    if not cells:
        return None
    title, every = "Published scores against ours", [cell for members in cells.values() for cell in members]
    return Drawing(
        ALL_SCORES,
        title,
        _summary_caption(title, all_scores.EXPLANATION, [cell.origin for cell in every]),
        lambda figure, width: all_scores.draw(figure, cells, width),
        [cell.row for cell in every],
    )


def _summary_caption(title: str, explanation: str, rows: Sequence[ManifestRow]) -> str:
    return " ".join([f"{title}.", explanation, *setup_sentences(rows, Names(), name_rows=False)])
