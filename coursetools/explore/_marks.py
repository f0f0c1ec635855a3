"""Marks that are quick to draw by the hundred, where an artist for each would be slow."""

import functools
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from coursetools._style import SIZE


class Boxes(PolyCollection):
    """Upright rectangles."""

    def __init__(self, ax: Axes, **look: Any) -> None:
        super().__init__([], **look)
        ax.add_collection(self, autolim=False)

    def place(self, left: ArrayLike, right: ArrayLike, low: ArrayLike, high: ArrayLike) -> None:
        """Make one box for each element of the edges, which are broadcast together."""
        x0, x1, y0, y1 = (np.ravel(edge) for edge in np.broadcast_arrays(left, right, low, high))
        corners: Any = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]], dtype=np.float64)
        self.set_verts(corners.transpose(2, 0, 1))


@functools.cache
def _outline(word: str) -> Path:
    path = TextPath((0, 0), word, size=SIZE)
    x = np.asarray(path.vertices)[:, 0]
    return path.transformed(Affine2D().translate(-(x.min() + x.max()) / 2, -0.36 * SIZE))


class Words(PathCollection):
    """Short words of our own, each centred on a point.

    Attributes
    ----------
    words : list of str
        Those that are showing.
    """

    def __init__(self, ax: Axes, colour: str) -> None:
        # A size of 1 makes a path's units points.
        super().__init__([], [1], offset_transform=ax.transData, fc=colour, lw=0, zorder=3)
        self.set(transform=Affine2D(), snap=False)
        ax.add_collection(self, autolim=False)
        self.set_clip_on(False)
        self.words: list[str] = []

    def write(self, entries: Iterable[tuple[float, float, str]]) -> None:
        """Show each ``(x, y, word)``."""
        listed = list(entries)
        self.words = [word for _, _, word in listed]
        self.set_paths([_outline(word) for word in self.words])
        self.set_offsets(np.reshape([(x, y) for x, y, _ in listed], (-1, 2)))
