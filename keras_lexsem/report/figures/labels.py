"""Places the labels of a scatter plot beside their points, so that they do not overlap."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
# In points: how far from its dot a label may be, a dot's radius, and the space kept around a label.
_DISTANCES, _DOT_RADIUS, _PADDING = np.arange(3, 90, 3), 2, np.array([1.5, 0.4])
_POINTS_PER_INCH = 72


def place_labels(axes: Axes, texts: Sequence[Text]) -> None:
    """Move each text from its point to the nearest place inside the axes that covers no point and no other text.

    The figure's layout has to be final. A text that ends up away from its point is joined to it by a line.
    """
    pixels_per_point = axes.figure.dpi / _POINTS_PER_INCH
    points = axes.transData.transform([text.get_position() for text in texts])
    # The boxes that are taken, by their centres and half their sizes, in pixels.
    centres, half_sizes = list(points), [np.full(2, _DOT_RADIUS * pixels_per_point)] * len(points)
    for text, point in zip(texts, points, strict=True):
        half_size = np.array(text.get_window_extent().size) / 2 + pixels_per_point * _PADDING
        centre_to_edge = _DIRECTIONS / np.abs(_DIRECTIONS).max(axis=1, keepdims=True) * half_size  # (directions, 2)
        offsets = _DISTANCES[:, None, None] * pixels_per_point * _DIRECTIONS  # (distances, directions, 2)
        candidates = (point + centre_to_edge + offsets).reshape(-1, 2)  # the nearest first
        gaps = np.abs(candidates[:, None] - np.array(centres))  # (candidates, boxes, 2)
        overlaps = np.maximum(half_size + np.array(half_sizes) - gaps, 0).prod(axis=2).sum(axis=1)
        outside = ((candidates - half_size < axes.bbox.min) | (candidates + half_size > axes.bbox.max)).any(axis=1)
        best = int(np.argmin(np.where(outside, np.inf, overlaps)))
        centres.append(candidates[best])
        half_sizes.append(half_size)
        distance, direction = divmod(best, len(_DIRECTIONS))
        start = text.get_position()
        centre, edge = axes.transData.inverted().transform([centres[-1], centres[-1] - centre_to_edge[direction]])
        text.set(position=centre, ha="center", va="center")
        if distance > 0:
            axes.plot(*zip(start, edge, strict=True), lw=0.3, color="0.6", zorder=0, scalex=False, scaley=False)
