import csv
import io
import re

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from keras_lexsem.report.blocks import Folded, Heading, Paragraph
from keras_lexsem.report.figures.word_maps import draw_word_map
from keras_lexsem.report.formats import html, latex, markdown, sheet
from keras_lexsem.report.tables.grid import Column, Entry, Grid, Row, Table


def table_of(header, rows, caption=""):
    columns = [Column((heading,), numeric=number > 0) for number, heading in enumerate(header)]
    return Table("t", "T", caption, [Grid(columns, [Row(tuple(entries)) for entries in rows], label_columns=1)])


def test_words_stay_text_in_every_format(tmp_path):
    assert markdown.escape("a|b <i> *c* _d_ e_f") == r"a\|b \<i\> \*c\* \_d\_ e_f"
    word = "<b>a_b & 5%|*c*</b>"
    blocks = [Heading(2, word), Folded(word, [Paragraph(word, word), table_of([word], [[Entry(word)]], word)])]
    assert html.page(word, blocks).count("&lt;b&gt;a_b &amp; 5%|*c*&lt;/b&gt;") == 8
    assert not re.search(r"<b>|[^\\]</b", markdown.page(blocks, tmp_path))
    table = latex.table(table_of(["word", "gain"], [[Entry(r"[a]_b & <\c>"), Entry("-0.100", ".010")]], "50%"))
    assert r"{[}a{]}\_b \& \textless{}\textbackslash{}c\textgreater{} & $-$0.100 & {\scriptsize$\pm$.010}" in table
    assert r"\caption{50\%}" in table and r"\label{tab:t}" in table
    rows = list(csv.reader(io.StringIO(sheet.table(["word", "x"], [["=1+1", -0.5], ['a,"b', None]]))))
    assert rows[1:] == [["'=1+1", "-0.5"], ['a,"b', ""]]


@pytest.mark.parametrize(
    ("rows", "columns", "environment", "floats", "tabulars"),
    [(3, 2, "table", 1, 1), (3, 10, "table*", 1, 1), (3, 24, "table*", 1, 2), (60, 2, "table", 2, 2)],
)
def test_a_table_is_widened_split_or_continued_and_loses_nothing(rows, columns, environment, floats, tabulars):
    numbers = [[f"0.{row:02}{column:02}" for column in range(columns)] for row in range(rows)]
    entries = [[Entry("net"), *map(Entry, line)] for line in numbers]
    text = latex.table(table_of(["Model", *["F1"] * columns], entries))
    assert (text.count(f"\\begin{{{environment}}}"), text.count(r"\toprule")) == (floats, tabulars)
    assert sorted(re.findall(r"0\.\d{4}", text)) == [number for line in numbers for number in line]
    assert text.count(r"\label") == 1 and "resizebox" not in text


def test_the_labels_of_a_crowded_word_map_do_not_collide():
    figure = Figure(layout="constrained")
    FigureCanvasAgg(figure)
    points = [*np.random.default_rng(0).normal(size=(22, 2)).tolist(), [20, 20], [-20, -20]]
    draw_word_map(figure, {"words": [f"longword{n}" for n in range(24)], "poles": [0, 1] * 12, "panels": {"a": points}})
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) == 24 and all(box.count_overlaps(boxes) == 1 for box in boxes)
    (legend,) = figure.legends
    assert [text.get_text() for text in legend.get_texts()] == ["one pole", "the opposite pole"]
    assert not legend.get_window_extent().overlaps(figure.axes[0].get_tightbbox())
