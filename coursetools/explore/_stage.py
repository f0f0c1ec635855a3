"""A figure that is drawn once, after which only the parts that move are drawn again.

Laying out a figure and drawing its axes takes most of Matplotlib's time, and a slider changes
neither. So those pixels are kept, and each frame is painted over a copy of them ("blitting").
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from numpy.typing import NDArray

from coursetools._style import style

_Part = TypeVar("_Part", bound=Artist)
_IN_FRONT = 10  # added to a moving part's zorder, so that a full drawing stacks as a frame does

Pixels = NDArray[np.uint8]
Show = Callable[..., None]
# A scene draws what stays, names what moves, and returns the function that takes the controls'
# values and moves it. That function must set all that it ever sets, whatever was shown before.
Scene = Callable[["Stage"], Show]


class Stage:
    """A scene on a figure, showing the state `first`.

    Attributes
    ----------
    parts : dict
        The artists that move, by name.
    follows : dict
        The controls that move a part, if it is known that the others do not.
    """

    def __init__(self, scene: Scene, figure: Figure, first: dict[str, Any]) -> None:
        self.figure = figure
        self.parts: dict[str, Artist] = {}
        self.follows: dict[Artist, list[str]] = {}
        with style():
            self._show = scene(self)
            self._show(**first)

    def moving(self, name: str, part: _Part) -> _Part:
        """Declare that an artist changes with the controls, and return it."""
        part.set_zorder(part.get_zorder() + _IN_FRONT)
        self.parts[name] = part
        return part

    def only(self, controls: list[str], *parts: Artist) -> None:
        """Declare that no other control moves these parts, so an export draws them less often."""
        self.follows |= dict.fromkeys(parts, controls)

    def take(self, ax: Axes, *gids: str, prefix: str = "") -> list[Any]:
        """Return the artists to which a plot has given these gids, as moving parts."""
        drawn = {part.get_gid(): part for part in ax.get_children()}
        return [self.moving(prefix + gid, drawn[gid]) for gid in gids]

    def line(self, name: str, ax: Axes, form: str = "-", **look: Any) -> Line2D:
        """Add a moving line, or moving dots, with no data yet."""
        return self.moving(name, ax.plot([], [], form, **look)[0])

    def title(self, name: str, ax: Axes) -> Text:
        """Return the title of `ax`, as a moving part."""
        return self.moving(name, ax.set_title("", y=1))  # with no y, a hidden title is moved away

    def headlines(self) -> list[str]:
        """Return what the panels' titles say at present."""
        return [" ".join(words) for ax in self.figure.axes if (words := ax.get_title().split())]


class Film:
    """The frames of a stage. Its layout stays as it is in the first.

    Attributes
    ----------
    parts : list
        The artists that move, from back to front.
    """

    def __init__(self, stage: Stage) -> None:
        self.stage, figure = stage, stage.figure
        canvas: Any = FigureCanvasAgg(figure)
        self.parts = sorted(stage.parts.values(), key=Artist.get_zorder)
        with style():
            if layout := figure.get_layout_engine():
                layout.execute(figure)
            figure.set_layout_engine("none")
            with self.bare():
                canvas.draw()
        self._canvas, self._backdrop = canvas, canvas.copy_from_bbox(figure.bbox)

    @contextmanager
    def bare(self) -> Iterator[None]:
        """Hide the moving parts for a while, which leaves the backdrop."""
        for part in self.parts:
            part.set_visible(False)
        yield
        for part in self.parts:
            part.set_visible(True)

    def frame(self, values: dict[str, Any]) -> Pixels:
        """Return the RGBA picture for these values, which the next frame will overwrite."""
        with style():
            self.stage._show(**values)
            self._canvas.restore_region(self._backdrop)
            for part in self.parts:
                self.stage.figure.draw_artist(part)
        return np.asarray(self._canvas.buffer_rgba())
