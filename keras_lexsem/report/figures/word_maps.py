"""Figures of words as points: t-SNE maps and relation graphs."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from keras_lexsem.experiments.records import Record
from keras_lexsem.report.figures.labels import place_labels
from keras_lexsem.report.figures.style import BLUE, COLUMN_WIDTH, GREY, ORANGE, PAGE_WIDTH, Rows, fix_layout, font_scale
from keras_lexsem.report.section import Section

_MOST_WORDS_IN_A_COLUMN = 50


def of_section(figure: Figure, section: Section, width: float | None) -> Rows:
    """Draw the word map that an experiment recorded."""
    return draw_word_map(figure, section.first_record["data"], width=width)


def draw_word_map(
    figure: Figure, data: Record, names: tuple[str, str] = ("one pole", "the opposite pole"), width: float | None = None
) -> Rows:
    """Draw a panel for each vector space. The two poles differ in colour and shape, and the legend names them."""
    panels = data["panels"]
    width = width or (COLUMN_WIDTH if len(data["words"]) <= _MOST_WORDS_IN_A_COLUMN else PAGE_WIDTH)
    figure.set_size_inches(width, 0.5 * font_scale() + 0.62 * width * len(panels))
    poles, labels = np.array(data["poles"]), []
    grid = figure.subplots(len(panels), squeeze=False)[:, 0]
    for axes, (title, places) in zip(grid, panels.items(), strict=True):
        points = np.array(places)
        for pole, (colour, marker) in enumerate(((BLUE, "o"), (ORANGE, "^"))):
            axes.scatter(*points[poles == pole].T, c=colour, marker=marker, s=8, label=names[pole])
        axes.set(title=title, xticks=[], yticks=[])
        axes.margins(0.15)
        axes.spines[:].set(visible=True, color="0.8")
        words = zip(places, data["words"], poles, strict=True)
        labels.append(
            [
                axes.text(x, y, word, color=(BLUE, ORANGE)[pole], size="small", in_layout=False)
                for (x, y), word, pole in words
            ]
        )
    figure.legend(*grid[0].get_legend_handles_labels(), loc="outside upper right", ncols=2, handletextpad=0)
    fix_layout(figure)
    for axes, texts in zip(grid, labels, strict=True):
        place_labels(axes, texts)
    listed = ((title, zip(data["words"], data["poles"], places, strict=True)) for title, places in panels.items())
    return [
        ("panel", "word", "pole", "x", "y"),
        *((title, w, pole, *at) for title, rows in listed for w, pole, at in rows),
    ]


def graphs(figure: Figure, section: Section, width: float | None) -> Rows:
    """Draw each relation's words as dots and its pairs as lines."""
    data, width = section.first_record["data"], width or COLUMN_WIDTH
    figure.set_size_inches(width, 0.9 * width * len(data))
    for axes, (name, graph) in zip(figure.subplots(len(data)), data.items(), strict=True):
        points = np.array(graph["points"])
        lines = LineCollection(list(points[np.array(graph["edges"])]), colors=GREY, lw=0.08, alpha=0.5)
        axes.add_collection(lines)
        axes.scatter(*points.T, c=BLUE, s=0.8, linewidths=0, zorder=3)
        axes.set(title=f"{name.capitalize()}: {len(points):,} words, {len(graph['edges']):,} pairs", aspect="equal")
        axes.set_axis_off()
    ends = ((name, graph["points"][a], graph["points"][b]) for name, graph in data.items() for a, b in graph["edges"])
    return [("graph", "x1", "y1", "x2", "y2"), *((name, *first, *second) for name, first, second in ends)]
