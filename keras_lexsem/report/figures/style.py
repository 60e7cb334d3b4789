"""The style that all figures share, and how a figure is saved."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import replacing

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072B2", "#D55E00", "#009E73", "#555555"
PALETTE = (BLUE, ORANGE, GREEN, "#CC79A7", "#E69F00", "#56B4E9", "#000000")
PAGE_WIDTH, COLUMN_WIDTH = 6.9, 3.35
"""In inches."""
WIDEST_IN_A_COLUMN = 4.5
"""A figure that is wider than this, in inches, is laid out for the whole page."""
FONT, FONT_SIZE = "STIXGeneral", 9.0
"""A font like Times that comes with matplotlib, and its size in points."""

Rows = Sequence[Sequence[object]]
"""A figure's data: a header, then rows."""

_DOTS_PER_INCH = 300
_FALLBACK_FONT = "DejaVu Sans"
_PNG_WIDTH_BYTES = slice(16, 20)
# Without a date, the same records give the same bytes.
_METADATA: dict[str, Any] = {"pdf": {"CreationDate": None}, "png": {}}
_STYLE: dict[Any, Any] = {
    "axes.titlesize": "medium",
    "axes.titlepad": 4,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": "small",
    "ytick.labelsize": "small",
    "legend.frameon": False,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 1.2,
    "lines.markersize": 4,
    "lines.linewidth": 1.2,
    "mathtext.fontset": "stix",
    "pdf.fonttype": 42,
    "text.parse_math": False,  # a `$` in a word is a dollar sign
}


@contextmanager
def new_figure(font: str = FONT, font_size: float = FONT_SIZE) -> Iterator[Figure]:
    """Yield an empty figure. What is drawn on it within the block gets our style, in this font."""
    try:
        font_manager.findfont(font_manager.FontProperties(family=[font]), fallback_to_default=False)
    except ValueError as error:
        raise LexsemError(f"matplotlib has no font named {font!r}") from error
    with matplotlib.style.context(
        ["default", _STYLE | {"font.family": [font, _FALLBACK_FONT], "font.size": font_size}]
    ):
        figure = Figure(layout="constrained", dpi=_DOTS_PER_INCH)
        FigureCanvasAgg(figure)
        yield figure


def font_scale() -> float:
    """Return how many times larger than `FONT_SIZE` the font of the figure being drawn is."""
    return float(matplotlib.rcParams["font.size"]) / FONT_SIZE


def set_size(figure: Figure, width: float, height: float) -> None:
    """Give a figure its size in inches. The height is the one for `FONT_SIZE`, and grows with the font."""
    figure.set_size_inches(width, height * font_scale())


def fix_layout(figure: Figure) -> None:
    """Lay a figure out for the last time, so that saving it in each format does not do so again."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)


def figure_paths(stem: Path) -> list[Path]:
    """Return the files that a figure is saved as."""
    return [stem.with_name(f"{stem.name}.{kind}") for kind in _METADATA]


@contextmanager
def drawing(stem: Path) -> Iterator[Figure]:
    """Yield a figure, and save it afterwards as `stem` with .pdf and .png added."""
    with new_figure() as figure:
        yield figure
        fix_layout(figure)
        for path, (kind, metadata) in zip(figure_paths(stem), _METADATA.items(), strict=True):
            with replacing(path) as scratch:
                figure.savefig(scratch, format=kind, metadata=metadata)


def saved_width(png: Path) -> float:
    """Return the width in inches of a figure that `drawing` saved."""
    return int.from_bytes(png.read_bytes()[_PNG_WIDTH_BYTES]) / _DOTS_PER_INCH
