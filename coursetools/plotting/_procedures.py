"""Diagrams of sound and unsound ways to run an evaluation."""

from matplotlib.axes import Axes

from coursetools import _style
from coursetools._style import FAINT, INK, MUTED, TEST, TRAIN, styled
from coursetools.plotting._diagrams import arrow, box, folds


@styled
def decision_chart(ax: Axes | None = None) -> Axes:
    """Draw the questions that lead to a splitting method.

    Lesson 14 uses it. See `workflow`.

    Examples
    --------
    >>> "One hold-out" in [text.get_text() for text in decision_chart().texts]
    True
    """
    ax = _style.canvas(ax, 11, 6)
    steps = [
        ("Are the rows in time order, with later ones to predict?", "Forward splits (lesson 16)"),
        (
            "Do rows share a person or site, with new ones to come?",
            "Folds of whole groups (lesson 16)",
        ),
        ("Can you spare thousands of rows to test on?", "One hold-out"),
        ("Do you have hundreds of rows, or more?", "5 or 10 stratified folds, repeated if cheap"),
    ]
    for i, (question, answer) in enumerate(steps):
        y = 5.6 - 1.08 * i
        box(ax, 0, 5.6, y, 0.6, FAINT, question)
        box(ax, 6.6, 11, y, 0.6, _style.ACCENT, answer)
        arrow(ax, (5.6, y), (6.6, y))
        arrow(ax, (2.5, y - 0.3), (2.5, y - 0.78))
        ax.text(6.05, y + 0.08, "yes", ha="center", va="bottom")
        ax.text(2.7, y - 0.54, "no", va="center")
    box(ax, 0, 11, 1.28, 0.6, _style.ACCENT, "Repeated folds or .632+, and a wide margin of error")
    note = "If you also choose settings, make that choice inside each split (lesson 17)."
    ax.text(5.5, 0.5, note, ha="center", va="center", size=13)
    return ax


@styled
def leak(ax: Axes | None = None) -> Axes:
    """Draw preparing the data before the split, beside preparing it after.

    Lesson 15 uses it. See `nested`.

    Examples
    --------
    >>> [text.get_text() for text in leak().texts if text.get_weight() == "bold"]
    ['Leaky: prepare, then split', 'Sound: split, then prepare']
    """
    ax = _style.canvas(ax, 11, 4.4)
    for left, title in [(0, "Leaky: prepare, then split"), (6, "Sound: split, then prepare")]:
        ax.text(left + 2.5, 4.15, title, ha="center", weight="bold", size=14)
        box(ax, left, left + 3.3, 3.6, 0.55, TRAIN, "training rows")
        box(ax, left + 3.3, left + 5, 3.6, 0.55, TEST, "test rows")
        box(ax, left, left + 3.3, 2.5, 0.7, FAINT, "learn what to select,\nscale or fill in")
        box(ax, left, left + 3.3, 1.45, 0.55, FAINT, "fit the model")
        box(ax, left, left + 5, 0.4, 0.55, FAINT, "apply both to the test rows, and score")
        for top, bottom in [(3.32, 2.85), (2.15, 1.72), (1.18, 0.68)]:
            arrow(ax, (left + 1.65, top), (left + 1.65, bottom))
        arrow(ax, (left + 4.7, 3.32), (left + 4.7, 0.68), TEST)
    arrow(ax, (4.1, 3.32), (3.3, 2.5), INK)
    ax.text(3.65, 2.55, "the leak", va="center", size=13, style="italic")
    return ax


@styled
def nested(ax: Axes | None = None) -> Axes:
    """Draw nested cross-validation: the outer folds, and the search inside one of them.

    Lesson 17 uses it. See `workflow`.

    Examples
    --------
    >>> sum(text.get_text() == "validation" for text in nested().texts)
    3
    """
    ax = _style.canvas(ax, 11, 5.8)
    start, width = 3.8, 1.8
    cut, end = start + 3 * width, start + 4 * width
    steps = [
        (5.0, "Outer loop: measure", "each fold is the test set once"),
        (
            2.75,
            "Inner loop: choose",
            "cross-validate every setting on\nthis split's training rows alone",
        ),
        (1.2, "Refit the winner", "on those training rows"),
        (0.4, "Test it", "one of the four outer scores"),
    ]
    for y, title, detail in steps:
        ax.text(0, y + 0.03, title, va="bottom", weight="bold", size=13)
        ax.text(0.3, y - 0.03, detail, va="top", color=MUTED)
    folds(ax, start, width, 5.55, 0.44, 4, "test")
    folds(ax, start, width, 3.05, 0.44, 3, "validation")
    middle = (start + cut) / 2
    ax.text(middle + 0.2, 3.65, "inside the last split (and each of the others)", va="center")
    box(ax, start, cut, 1.2, 0.5, TRAIN, "train")
    box(ax, middle - 1.3, middle + 1.3, 0.35, 0.5, FAINT, "this split's model")
    box(ax, cut, end, 0.35, 0.5, TEST, "test")
    for top, bottom in [(4.03, 3.25), (1.97, 1.45), (0.95, 0.6)]:
        arrow(ax, (middle, top), (middle, bottom))
    arrow(ax, (middle + 1.3, 0.35), (cut, 0.35))
    arrow(ax, (end - 0.3, 4.03), (end - 0.3, 0.6), TEST)
    return ax
