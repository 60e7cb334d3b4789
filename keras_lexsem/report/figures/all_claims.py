"""Every claim in one forest plot: our interval against the published effect."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, NullLocator, StrMethodFormatter

from keras_lexsem.report import claims
from keras_lexsem.report.claims import Finding
from keras_lexsem.report.comparisons import EffectSize, Verdict
from keras_lexsem.report.figures.style import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PAGE_WIDTH,
    WIDEST_IN_A_COLUMN,
    Rows,
    font_scale,
    set_size,
)
from keras_lexsem.report.scoreboard import Findings, flattened

_LINEAR_WITHIN = 0.01
EXPLANATION = (
    "An effect is how far the row that should be better is ahead, so a claim holds to the right of zero. A row "
    "reaches its published score to the right of the tolerance's mark. For scores, "
    f"the axis is linear within ±{_LINEAR_WITHIN} and logarithmic beyond."
)
REFERENCE_EXPLANATION = (
    "The column on the right has the verdict of the reference, which is the committed full run, and whether this run "
    "agrees with it."
)
_TICKS = (-1, -0.1, -0.01, 0, 0.01, 0.1, 1)
_LEAST_EXTENT = 0.15
_MARKS: dict[Verdict, dict[str, Any]] = {
    Verdict.REPRODUCED: {"color": GREEN, "marker": "o"},
    Verdict.CONTRADICTED: {"color": ORANGE, "marker": "X", "markersize": 5},
    Verdict.NOT_REPLICATED: {"color": "#E69F00", "marker": "v"},
    Verdict.UNDECIDED: {"color": BLUE, "marker": "o", "markerfacecolor": "white"},
    Verdict.NOT_COMPARABLE: {"color": "0.6", "marker": "s", "markersize": 3},
}
_OTHER_SIZE_MARK: dict[str, Any] = {"color": GREEN, "marker": "o", "fillstyle": "left", "markerfacecoloralt": "white"}
_TOLERANCE_MARK: dict[str, Any] = {"color": "black", "marker": "|", "markersize": 6, "linestyle": "none", "zorder": 3}
_AGREEMENT_LABELS = {True: ", agrees", False: ", disagrees", None: ""}
_PUBLISHED_MARK: dict[str, Any] = {"color": "black", "marker": "D", "markersize": 2.6, "linestyle": "none", "zorder": 3}
# The claims' texts may take this share of the figure's width, and have about this many characters to an inch.
_TEXT_SHARE, _CHARACTERS_PER_INCH = 0.54, 23
_TEXT_SHARE_WITH_REFERENCE = 0.42
# In points: the space for a table's name, left of the reference's verdicts.
_REFERENCE_OFFSET = 32
# Heights in inches: of a line of text, of a panel's title and ticks, and of the legend and the axis's label.
_LINE_HEIGHT, _PANEL_MARGIN, _FIGURE_MARGIN = 0.108, 0.42, 0.5


class _Line(NamedTuple):
    """A claim, with its text as it is wrapped and the table that it is from."""

    finding: Finding
    text: str
    table: str

    @property
    def height(self) -> int:
        return self.text.count("\n") + 1


def draw(figure: Figure, groups: Mapping[str, Findings], width: float | None) -> Rows:
    """Draw a panel for each paper. Effects in other units than a score between 0 and 1 get a panel of their own."""
    width = width or PAGE_WIDTH
    is_narrow = width <= WIDEST_IN_A_COLUMN
    has_reference = any(item.reference for group in groups.values() for item in flattened(group))
    text_share = _TEXT_SHARE_WITH_REFERENCE if has_reference else _TEXT_SHARE
    characters = max(round(width * text_share * _CHARACTERS_PER_INCH / font_scale()), 1)
    panels: dict[tuple[str, str], list[_Line]] = {}
    for group, by_section in groups.items():
        for section, findings in by_section.items():
            unbounded = {item.claim.metric for item in findings if any(abs(value or 0) > 1 for value in item.effects)}
            for finding in findings:
                unit = section.names.metric(finding.claim.metric).name if finding.claim.metric in unbounded else ""
                says = f"{section.reference}: {finding.claim.says}" if is_narrow else finding.claim.says
                line = _Line(finding, textwrap.fill(says, characters), "" if is_narrow else section.reference)
                panels.setdefault((group, unit), []).append(line)

    heights = [sum(line.height for line in lines) + 0.4 for lines in panels.values()]
    set_size(figure, width, _FIGURE_MARGIN + _PANEL_MARGIN * len(panels) + _LINE_HEIGHT * sum(heights))
    grid = figure.subplots(len(panels), squeeze=False, height_ratios=heights)[:, 0]
    scores = [line.finding for (_, unit), lines in panels.items() if not unit for line in lines]
    for axes, ((group, unit), lines) in zip(grid, panels.items(), strict=True):
        if not unit:
            _use_score_axis(axes, scores, is_narrow)
        _draw_lines(axes, lines)
        axes.set_title(
            f"{group}, {unit.lower()}" if unit else group, fontweight="bold", loc="right" if is_narrow else "center"
        )
    grid[-1].set_xlabel("Effect")
    findings = [line.finding for lines in panels.values() for line in lines]
    ordered = sorted(findings, key=lambda item: (list(Verdict).index(item.verdict), _get_mark(item)[0]))
    marks = dict(_get_mark(finding) for finding in ordered if finding.effects.measured is not None)
    marks["Published effect"] = _PUBLISHED_MARK
    if any(finding.deciding.scores for finding in findings):
        marks["Tolerance"] = _TOLERANCE_MARK
    handles = [Line2D([], [], label=label, **mark) for label, mark in marks.items()]
    figure.legend(handles=handles, loc="outside upper right", ncols=2 if is_narrow else 4)
    return [claims.COLUMNS, *(line.finding.row for lines in panels.values() for line in lines)]


def _get_mark(finding: Finding) -> tuple[str, dict[str, Any]]:
    """Return the legend's label and the marker style for this run's verdict."""
    if finding.deciding.size in (EffectSize.SMALLER, EffectSize.LARGER):
        return "Reproduced, size differs", _OTHER_SIZE_MARK
    if finding.verdict is Verdict.NOT_COMPARABLE:
        return "Measured, without a verdict", _MARKS[finding.verdict]
    return finding.verdict.capitalize(), _MARKS[finding.verdict]


def _use_score_axis(axes: Axes, findings: Sequence[Finding], is_narrow: bool) -> None:
    """Set an axis on which effects of 0.002 and of 0.4 can both be read, with room for all of these findings."""
    values = [_LEAST_EXTENT, -_LEAST_EXTENT, *(value or 0 for finding in findings for value in finding.effects)]
    axes.set_xscale("symlog", linthresh=_LINEAR_WITHIN)
    axes.set_xlim(1.3 * min(values), 1.3 * max(values))
    axes.xaxis.set_major_locator(FixedLocator(_TICKS[1::2] if is_narrow else _TICKS))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))


def _draw_lines(axes: Axes, lines: Sequence[_Line]) -> None:
    """Draw the claims from the top down, with a rule and a name where those of another table start."""
    middles, top = [], 0
    offset = _REFERENCE_OFFSET * font_scale() if lines[0].table else 0
    reference_style: dict[str, Any] = {"xytext": (offset, 0), "textcoords": "offset points", "size": "small"}
    for number, line in enumerate(lines):
        middle, effects = top + line.height / 2, line.finding.effects
        if points := [value for value in (effects.low, effects.measured, effects.high) if value is not None]:
            axes.plot(points, [middle] * len(points), markevery=[len(points) // 2], **_get_mark(line.finding)[1])
        else:
            place: dict[str, Any] = {"transform": axes.get_yaxis_transform(), "va": "center", "in_layout": False}
            axes.text(0.01, middle, Verdict.NOT_COMPARABLE, color=GREY, size="x-small", style="italic", **place)
        if effects.published is not None:
            axes.plot(effects.published, middle, **_PUBLISHED_MARK)
        if line.finding.deciding.scores:
            axes.plot(line.finding.deciding.threshold, middle, **_TOLERANCE_MARK)
        if reference := line.finding.reference:
            label, color = reference.verdict + _AGREEMENT_LABELS[reference.agrees], _MARKS[reference.verdict]["color"]
            axes.annotate(
                label, (1.02, middle), xycoords=axes.get_yaxis_transform(), va="center", color=color, **reference_style
            )
        if number == 0 or line.finding.table != lines[number - 1].finding.table:
            axes.axhline(top, color="0.85", linewidth=0.5, zorder=0)
            axes.text(1.02, middle, line.table, transform=axes.get_yaxis_transform(), va="center", size="small")
        middles.append(middle)
        top += line.height
    if any(line.finding.reference for line in lines):
        axes.annotate("Reference's verdict", (1.02, 1), xycoords=axes.transAxes, weight="bold", **reference_style)
    axes.axvline(0, color=GREY, linewidth=0.6, zorder=1)
    axes.set_yticks(middles, [line.text for line in lines], linespacing=0.95)
    axes.set_ylim(top + 0.2, -0.2)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
