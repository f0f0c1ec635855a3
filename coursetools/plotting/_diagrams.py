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


def folds(ax: Axes, left: float, width: float, top: float, step: float, k: int, role: str) -> None:
    """Draw a row of `k` boxes for each split, of which one has the `role` and the others train."""
    for i, j in np.ndindex(k, k):
        x, text = left + j * width, role if i == j else "train"
        box(ax, x, x + width, top - step * i, step - 0.04, _style.ROLES[text], text)


@styled
def learning_process(ax: Axes | None = None) -> Axes:
    """Draw what goes into training a model, and what goes into evaluating it.

    Lesson 01 uses it. See `workflow`.

    Examples
    --------
    >>> "Model" in [text.get_text() for text in learning_process().texts]
    True
    """
    ax = _style.canvas(ax, 11, 4.4)
    box(ax, 0, 2.1, 3.5, 0.9, TRAIN, "Training data")
    box(ax, 0, 2.1, 2.2, 0.9, FAINT, "Algorithm\n(the recipe)")
    box(ax, 0, 2.1, 0.9, 0.9, FAINT, "Settings\n(your choices)")
    for y in (3.5, 2.2, 0.9):
        arrow(ax, (2.1, y), (2.9, 2.2 + (y - 2.2) / 4))
    steps = [(2.9, 4.3, MUTED, "Training"), (4.9, 6.1, FAINT, "Model")]
    steps += [
        (6.7, 8.3, MUTED, "Evaluation"),
        (8.9, 11, FAINT, "An estimate of how\nit does on new data"),
    ]
    for left, right, fill, text in steps:
        box(ax, left, right, 2.2, 0.9, fill, text)
        if right < 11:
            arrow(ax, (right, 2.2), (right + 0.6, 2.2))
    box(ax, 6.1, 8.9, 3.8, 0.9, TEST, "Test data\n(not seen in training)")
    arrow(ax, (7.5, 3.35), (7.5, 2.65))
    box(ax, 4.9, 7.4, 0.6, 0.9, FAINT, "A metric that\nsuits the purpose")
    box(ax, 7.6, 10.1, 0.6, 0.9, FAINT, "A baseline or an\nexpert to compare with")
    arrow(ax, (6.6, 1.05), (7.2, 1.75))
    arrow(ax, (8.4, 1.05), (7.8, 1.75))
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
    ax = _style.canvas(ax, 11, 5.8)
    start, cut, end = 3.7, 9.5, 11
    steps = [
        (5.3, "1. Split off a test set", "before you look at anything"),
        (3.65, "2. Cross-validate the rest", "once for each setting,\nand pick the best"),
        (1.7, "3. Fit the final model", "with that setting"),
        (0.6, "4. Test once", "and report that number"),
    ]
    for y, title, detail in steps:
        ax.text(0, y + 0.04, title, va="bottom", weight="bold", size=13)
        ax.text(0.3, y - 0.04, detail, va="top", color=MUTED)
    box(ax, start, cut, 5.3, 0.6, FAINT, "rows to work with")
    box(ax, cut, end, 5.3, 0.6, TEST, "test")
    folds(ax, start, (cut - start) / 5, 4.35, 0.42, 5, "validation")
    box(ax, start, cut, 1.7, 0.6, TRAIN, "train on all of them")
    box(ax, cut, end, 0.6, 0.6, TEST, "test")
    middle = (start + cut) / 2
    box(ax, middle - 1, middle + 1, 0.6, 0.6, FAINT, "final model")
    for top, bottom in [(5, 4.54), (2.48, 2), (1.4, 0.9)]:
        arrow(ax, (middle, top), (middle, bottom))
    arrow(ax, (middle + 1, 0.6), (cut, 0.6))
    arrow(ax, (10.05, 5), (10.05, 0.9), TEST)
    ax.text(10.15, 3, "locked\naway", va="center", color=TEST)
    return ax
