"""The one style of every figure: colours, type sizes, and text that is never read as markup."""

import functools
import math
import sys
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import ListedColormap, to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.ticker import LogLocator, NullFormatter
from matplotlib.transforms import offset_copy

from coursetools import _inputs
from coursetools._results import Floats

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

# The roles are from Okabe and Ito's palette, and the classes from Paul Tol's "muted" one. Both were
# designed for colour-blind readers, and no class shares a colour with a role.
TRAIN, VALIDATION, TEST = "#0072B2", "#F0C442", "#D55E00"
CLASSES = (
    *("#44AA99", "#882255", "#999933", "#332288", "#CC6677"),
    *("#88CCEE", "#117733", "#AA4499", "#DDCC77"),
)
NEGATIVE, POSITIVE = CLASSES[:2]
SERIES = (*CLASSES[3:5], "#117733", "#88CCEE", *CLASSES[7:])  # for what is not a class
ACCENT, CONTRAST = SERIES[:2]
DASHES = ("-", "--", "-.", ":")
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
INK, MUTED, FAINT = "#222222", "#666666", "#E4E4E4"
ROLES = {"train": TRAIN, "validation": VALIDATION, "test": TEST}

SIZE = 14  # in points: the smallest type that can be read from the back of a room
TALLEST = 4.8  # in inches: what fits a slide, between its title and a line of text
_GUTTER = 0.35  # the blank inches between panels

_STYLE: dict[Any, Any] = {
    "axes.edgecolor": MUTED,
    "axes.labelsize": 15,
    "axes.prop_cycle": cycler(color=CLASSES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 16,
    "figure.constrained_layout.use": True,
    "figure.dpi": 96,
    "figure.figsize": (7, 4.2),
    "font.size": SIZE,
    "legend.fontsize": SIZE,
    "legend.frameon": False,
    "lines.linewidth": 2.4,
    "xtick.labelsize": SIZE,
    "ytick.labelsize": SIZE,
}


def use_style() -> None:
    """Give every later Matplotlib figure the course's style. Our own plots have it anyway.

    In a notebook, a cell that ends with a plot then shows the picture with no ``<Axes>`` line.
    """
    mpl.rcParams.update(_STYLE)
    # A closing semicolon would do that too, but nbval does not honour one.
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        for kind in (Axes, Text):
            shell.display_formatter.ipython_display_formatter.for_type(kind, lambda _: None)
        if "inline" in mpl.get_backend():
            from matplotlib_inline.backend_inline import set_matplotlib_formats

            # Twice the pixels, for a projector or a phone.
            set_matplotlib_formats("retina")  # type: ignore[no-untyped-call]


@contextmanager
def style() -> Iterator[None]:
    """Draw in our style, with a label such as "$5 to $10" left as text."""
    # Not rc_context: on leaving, it would undo what pyplot sets up for its first figure.
    wanted: dict[Any, Any] = {**_STYLE, "text.parse_math": False}
    before = {key: mpl.rcParams[key] for key in wanted}
    mpl.rcParams.update(wanted)
    try:
        yield
    finally:
        mpl.rcParams.update(before)


def styled(draw: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Make a plotting function draw under `style`."""

    @functools.wraps(draw)
    def wrapper(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        with style():
            return draw(*args, **kwargs)

    return wrapper


@styled
def panels(n: int, *, width: float = 11, height: float = 4.2, share: bool = False) -> list[Axes]:
    """Return `n` empty Axes side by side, to pass as ``ax``. Sizes are in inches.

    With `share`, they all cover the same ranges.

    Examples
    --------
    >>> left, right = panels(2)
    >>> left.figure is right.figure
    True
    """
    from matplotlib import pyplot

    n = _inputs.whole(n, "n", 1)
    layout = ConstrainedLayoutEngine(wspace=_GUTTER * n / width)
    figure = pyplot.figure(figsize=(width, height), layout=layout)
    figure.subplots(1, n, sharex=share, sharey=share)
    for ax in figure.axes:
        ax.tick_params(labelleft=True)  # each can be read alone, as when a phone stacks them
    return figure.axes


def axes(ax: Axes | None, width: float = 7, height: float = 4.2) -> Axes:
    """Return `ax`, or new Axes of the given size."""
    if ax is None:
        return panels(1, width=width, height=height)[0]
    return _inputs.instance(ax, "ax", Axes, "one Matplotlib Axes, or None")


def canvas(ax: Axes | None, width: float, height: float) -> Axes:
    """Return Axes for a diagram: no frame, and coordinates that are inches on new Axes."""
    ax = axes(ax, width, height)
    ax.set(xlim=(0, width), ylim=(0, height))
    ax.set_axis_off()
    return ax


def room(ax: Axes) -> tuple[float, float]:
    """Return about how many inches wide and high `ax` will be, once its labels are in place."""
    figure, share = ax.get_figure(root=True), ax.get_position(original=True)
    assert figure is not None
    return share.width * figure.get_figwidth(), share.height * figure.get_figheight()


def inches(text: str) -> float:
    """Return the width of some text at the usual size."""
    font = FontProperties(size=SIZE)
    with warnings.catch_warnings(action="ignore"):  # drawing it will report any missing letter
        sizes = [
            text_to_path.get_text_width_height_descent(x, font, False) for x in text.split("\n")
        ]
    return max(width for width, _, _ in sizes) / 72


def colour(i: int) -> str:
    """Return the colour of class `i`."""
    return CLASSES[i % len(CLASSES)]


def marker(i: int) -> str:
    """Return the marker of class or series `i`, so that colour is never the only clue."""
    return MARKERS[i % len(MARKERS)]


def dashes(i: int) -> str:
    """Return the line style of series `i`, for a line that has no markers."""
    return DASHES[i % len(DASHES)]


def series_colour(name: object, i: int) -> str:
    """Return a role's colour for a series whose name starts with the role, else the `i`-th one."""
    starts = {**ROLES, "resubstitution": TRAIN, "true": INK}
    found = (shade for word, shade in starts.items() if str(name).startswith(word))
    return next(found, SERIES[i % len(SERIES)])


def palette(colours: Sequence[Any]) -> dict[str, Any]:
    """Return the settings of an image whose values are positions among `colours`."""
    return {"cmap": ListedColormap(list(colours)), "vmin": -0.5, "vmax": len(colours) - 0.5}


def tint(base: str, strength: float) -> tuple[float, float, float]:
    """Mix a colour with white. At strength 1 it is unchanged."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(base))
    return red, green, blue


def ink_on(background: Any) -> str:
    """Return the colour of text that can be read on `background`."""
    red, green, blue = to_rgb(background)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.5 else "white"


def jitter(values: Floats) -> Floats:
    """Return offsets within ±0.35 that spread dots out, the more widely the more they crowd."""
    if not len(values):
        return values
    ranks = np.argsort(np.argsort(values, kind="stable"))
    ordered, radius = np.sort(values), np.ptp(values) / 25
    near = ordered.searchsorted(values + radius, "right") - ordered.searchsorted(values - radius)
    scattered = (ranks * 0.618034 + 0.5) % 1 - 0.5  # steps of the golden ratio never bunch
    return np.asarray(0.7 * (near - 1) / max(near.max() - 1, 3) * scattered)


def plain_numbers(axis: Axis) -> None:
    """Label a logarithmic axis 1, 10, 100 instead of in powers, which need markup."""
    axis.set_major_locator(LogLocator(subs=(1, 3)))
    axis.set_major_formatter("{x:,g}")
    axis.set_minor_formatter(NullFormatter())


def shown(label: object, width: int = 24) -> str:
    """Return a label as text, wrapped so that a long one does not squeeze the plot."""
    return textwrap.fill(str(label), width)


def class_names(classes: Sequence[object]) -> list[str]:
    """Name classes for a legend, where a bare number would mean nothing."""
    return [f"class {label}" if type(label) is int else str(label) for label in classes]


def name_axes(ax: Axes, across: object, up: object) -> None:
    """Label the axes with words that may be the user's, on Axes that may be the user's too."""
    ax.set_xlabel(str(across), parse_math=False)
    ax.set_ylabel(str(up), parse_math=False)


def name_rows(ax: Axes, places: Any, names: Iterable[object]) -> None:
    """Write names that may be the user's down the left side."""
    ax.set_yticks(places, [shown(name) for name in names], parse_math=False)


def legend(ax: Axes, handles: Sequence[Artist], names: Sequence[object], where: str) -> None:
    """Put a legend "below" the plot, where it cannot hide the data, or "inside" at lower right."""
    texts = [shown(name, 30) for name in names]
    look: dict[str, Any] = {"borderaxespad": 0, "borderpad": 0.1, "labelspacing": 0.35}
    look |= {"handlelength": 1.7, "handletextpad": 0.4, "columnspacing": 1.1}
    if where == "inside":
        look |= {"loc": "lower right", "borderaxespad": 0.7}
    else:
        under = offset_copy(ax.transAxes, ax.get_figure(root=True), y=-0.66)  # past the label
        look |= {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": under}
        look["ncols"] = _columns(texts, room(ax)[0])
    ax.legend(handles, texts, **look)


def _columns(texts: Sequence[str], width: float) -> int:
    """Return how many columns give a legend the fewest rows, under a plot `width` inches wide."""
    entries = np.array([0.55 + inches(text) for text in texts])
    for rows in range(1, len(texts)):
        columns = math.ceil(len(texts) / rows)
        if sum(part.max() for part in np.array_split(entries, columns)) <= width + 0.8:
            return columns
    return 1
