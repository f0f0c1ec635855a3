"""Diagrams of ideas, which draw no data."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from coursetools import _style
from coursetools._style import FAINT, MUTED, TEST, TRAIN, styled

_Point = tuple[float, float]


def box(ax: Axes, left: float, right: float, y: float, height: float, fill: str, text: str) -> None:
    """Draw a labelled box, centred on the height `y`."""
    ax.add_patch(Rectangle((left, y - height / 2), right - left, height, fc=fill, ec="white"))
    ax.text((left + right) / 2, y, text, ha="center", va="center", color=_style.ink_on(fill))


def arrow(ax: Axes, start: _Point, end: _Point, colour: str = MUTED) -> None:
    """Draw an arrow."""
    style = {"arrowstyle": "-|>", "color": colour, "linewidth": 2, "mutation_scale": 18}
    ax.annotate("", end, start, arrowprops=style)


def step(ax: Axes, y: float, title: str, detail: str) -> None:
    """Name a step at the left edge, with its title above the height `y` and its detail below."""
    ax.text(0, y + 0.01, title, va="bottom", weight="bold")
    ax.text(0.27, y - 0.04, detail, va="top", color=MUTED)


def folds(ax: Axes, left: float, width: float, top: float, gap: float, k: int, role: str) -> None:
    """Draw a row of `k` boxes for each split, of which one has the `role` and the others train."""
    for i, j in np.ndindex(k, k):
        x, text = left + j * width, role if i == j else "train"
        box(ax, x, x + width, top - gap * i, gap - 0.04, _style.ROLES[text], text)


@styled
def learning_process(ax: Axes | None = None) -> Axes:
    """Draw what goes into training a model, and what goes into evaluating it.

    Lesson 01 uses it. See `workflow`.

    Examples
    --------
    >>> "Model" in [text.get_text() for text in learning_process().texts]
    True
    """
    ax = _style.canvas(ax, 8.8, 4)
    box(ax, 0, 1.7, 3.2, 0.8, TRAIN, "Training data")
    box(ax, 0, 1.7, 2, 0.8, FAINT, "Algorithm\n(the recipe)")
    box(ax, 0, 1.7, 0.8, 0.8, FAINT, "Settings\n(your choices)")
    for y in (3.2, 2, 0.8):
        arrow(ax, (1.7, y), (2.3, 2 + (y - 2) / 4))
    for left, right, fill, text in [
        (2.3, 3.45, MUTED, "Training"),
        (3.9, 4.8, FAINT, "Model"),
        (5.25, 6.6, MUTED, "Evaluation"),
    ]:
        box(ax, left, right, 2, 0.8, fill, text)
        arrow(ax, (right, 2), (right + 0.45, 2))
    box(ax, 7.05, 8.8, 2, 1, FAINT, "An estimate of\nhow it does\non new data")
    box(ax, 4.7, 7.15, 3.5, 0.8, TEST, "Test data\n(not seen in training)")
    arrow(ax, (5.92, 3.1), (5.92, 2.4))
    box(ax, 3.75, 5.85, 0.5, 0.8, FAINT, "A metric that\nsuits the purpose")
    box(ax, 6, 8.6, 0.5, 0.8, FAINT, "A baseline or an\nexpert to compare with")
    arrow(ax, (5.2, 0.9), (5.7, 1.6))
    arrow(ax, (6.65, 0.9), (6.15, 1.6))
    return ax


@styled
def workflow(ax: Axes | None = None) -> Axes:
    """Draw the whole workflow: split, cross-validate, fit the final model, and test once.

    Lesson 08 uses it. See `nested`.

    Examples
    --------
    >>> "4. Test once" in [text.get_text() for text in workflow().texts]
    True
    """
    ax = _style.canvas(ax, 9.8, _style.TALLEST)
    start, cut, end = 3.15, 8.75, 9.8
    step(ax, 4.5, "1. Split off a test set", "before you look at anything")
    step(ax, 3.1, "2. Cross-validate the rest", "once for each setting,\nand pick the best")
    step(ax, 1.2, "3. Fit the final model", "with that setting")
    step(ax, 0.3, "4. Test once", "and report that number")
    box(ax, start, cut, 4.5, 0.5, FAINT, "rows to work with")
    box(ax, cut, end, 4.5, 0.5, TEST, "test")
    folds(ax, start, (cut - start) / 5, 3.65, 0.4, 5, "validation")
    box(ax, start, cut, 1.2, 0.5, TRAIN, "train on all of them")
    box(ax, cut, end, 0.3, 0.5, TEST, "test")
    middle = (start + cut) / 2
    box(ax, middle - 1, middle + 1, 0.3, 0.5, FAINT, "final model")
    for top, bottom in [(4.25, 3.83), (1.87, 1.45), (0.95, 0.55)]:
        arrow(ax, (middle, top), (middle, bottom))
    arrow(ax, (middle + 1, 0.3), (cut, 0.3))
    arrow(ax, (9, 4.25), (9, 0.55), TEST)
    ax.text(9.1, 2.5, "locked\naway", va="center", color=TEST)
    return ax
