"""Fills a grid with scores: their order, their digits, and which of them are the best."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keras_lexsem.report.effects import LEAST_WHOLE
from keras_lexsem.report.section import Section
from keras_lexsem.report.tables.arrangement import Arrangement
from keras_lexsem.report.tables.grid import MISSING, Column, Entry, Grid, Row
from keras_lexsem.report.tables.scores import PARTS_OF_F1, PUBLISHED, Label, Score, ranks

_HEADINGS = {"model": "Model", "dataset": "Data set", "subset": "Word class"}

Place = tuple[Label, ...]


class Style(NamedTuple):
    """How a grid's scores are marked and headed.

    Attributes:
        bold: Whether the best scores are marked.
        bold_each_source: Whether the best published score and our best are both marked, or only the best of all.
        changes_heading: The heading of the column of controls or the like, if there is one.
    """

    bold: bool
    bold_each_source: bool
    changes_heading: str = ""


def pivot(section: Section, scores: Sequence[Score], arrangement: Arrangement, style: Style) -> Grid:
    """Return the scores as a grid."""
    scores, variant_heading = _with_short_variants(section, scores)
    position = ranks(section, scores)

    def ordered(dimensions: Sequence[str]) -> list[Place]:
        places = {score.place(dimensions) for score in scores}
        return sorted(places, key=lambda place: [position[item] for item in zip(dimensions, place, strict=True)])

    down, across = (*arrangement.blocks, *arrangement.rows), arrangement.columns
    entries = _entries(section, scores, arrangement, style)
    at = {(score.place(down), score.place(across)): entry for score, entry in zip(scores, entries, strict=True)}
    column_places, rows = ordered(across), []
    for place in ordered(down):
        block, labels = place[: len(arrangement.blocks)], place[len(arrangement.blocks) :]
        texts = [Entry(label.text, published=label == PUBLISHED) for label in labels]
        numbers = [at.get((place, column), Entry(MISSING)) for column in column_places]
        rows.append(Row((*texts, *numbers), ", ".join(label.text for label in block if label.text)))

    headings = _HEADINGS | {"variant": variant_heading, "change": style.changes_heading}
    columns = [Column(("",) * (len(across) - 1) + (headings.get(dimension, ""),)) for dimension in arrangement.rows]
    columns += [Column(tuple(label.text for label in place), numeric=True) for place in column_places]
    return Grid(columns, rows, len(arrangement.rows))


def _with_short_variants(section: Section, scores: Sequence[Score]) -> tuple[Sequence[Score], str]:
    """Return the scores and the heading of their variants. Of `pair=cold/warm` and its like, `pair` is the heading."""
    keys = {score.labels["variant"].key.partition("=")[:2] for score in scores}
    key, equals = keys.pop()
    if keys or not equals:
        return scores, "Variant"

    def short(label: Label) -> Label:
        return label._replace(text=label.text.removeprefix(f"{key}="))

    return [score.relabelled(variant=short(score.labels["variant"])) for score in scores], section.names.variant(key)


def _entries(section: Section, scores: Sequence[Score], arrangement: Arrangement, style: Style) -> list[Entry]:
    layout, by_metric = section.layout, defaultdict(list)
    for score in scores:
        by_metric[score.cell.metric].append(score)
    whole = {metric for metric, members in by_metric.items() if _are_whole(members)}

    def written(value: float, metric: str) -> str:
        if metric in layout.percent:
            return f"{100 * value:z.{layout.decimals - 1}f}"
        return f"{value:z,.0f}" if metric in whole else f"{value:z.{layout.decimals}f}"

    texts = [written(score.value, score.cell.metric) for score in scores]
    best = _best(section, scores, texts, arrangement, style) if style.bold else set()
    entries = []
    for number, (score, text) in enumerate(zip(scores, texts, strict=True)):
        cell = score.cell
        hides_spread = score.is_published or (cell.metric in PARTS_OF_F1 and "f1" in by_metric)
        spread = "" if hides_spread or cell.sd is None else _without_zero(written(cell.sd, cell.metric))
        text = text if layout.leading_zero else _without_zero(text)
        entries.append(Entry(text, spread, number in best, score.is_published))
    return entries


def _without_zero(text: str) -> str:
    return text.replace("0.", ".", 1) if text.lstrip("-").startswith("0.") else text


def _are_whole(scores: Iterable[Score]) -> bool:
    """Tell whether one metric's scores are counts, or so large that decimals would say nothing."""
    scores = list(scores)
    counts = (
        float(score.value).is_integer() if score.is_published else isinstance(score.cell.values[0], int)
        for score in scores
    )
    return all(counts) or min(abs(score.value) for score in scores) >= LEAST_WHOLE


def _best(
    section: Section, scores: Sequence[Score], texts: Sequence[str], arrangement: Arrangement, style: Style
) -> set[int]:
    """Return the positions of the scores that beat their rivals. Scores that are written alike are tied."""
    compared = {"model", *({"variant"} & set(arrangement.rows)), *(() if style.bold_each_source else ("source",))}
    rivals: dict[Place, dict[int, float]] = defaultdict(dict)
    for number, (score, text) in enumerate(zip(scores, texts, strict=True)):
        if better := section.names.metric(score.cell.metric).better:
            contest = score.place([dimension for dimension in score.labels if dimension not in compared])
            rivals[contest][number] = float(text.replace(",", "")) * (1 if better == "higher" else -1)
    return {
        number
        for merits in rivals.values()
        for number, merit in merits.items()
        if merit == max(merits.values()) > min(merits.values())
    }
