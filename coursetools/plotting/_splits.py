"""Pictures of partitions."""

import itertools
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from coursetools import _inputs, _style
from coursetools._inputs import Column
from coursetools._results import Positions
from coursetools._style import styled
from coursetools.splits import Partition, ThreeWaySplit

_ROLES = {"not used": _style.FAINT, **_style.ROLES, "train and test": _style.INK}
_UNUSED, _TRAIN, _VALIDATION, _TEST, _BOTH = range(5)
_MOST_SPLITS = 30
_MOST_BOXES = 60  # with more rows than this, there is no room to outline each or write in it


def _checked(split: object, y: Column) -> tuple[Partition | ThreeWaySplit, _inputs.Labels | None]:
    wanted = "the result of splits.kfold, splits.holdout or the like"
    if not isinstance(split, ThreeWaySplit):
        split = _inputs.instance(split, "split", Partition, wanted)
    _inputs.same_rows(**{"the partition": range(split.n_observations), "y": y})
    return split, None if y is None else _inputs.labels(y, "y")


def _roles(split: Partition | ThreeWaySplit) -> tuple[Positions, Positions]:
    """Return each row's role in each split, and how many times it is in the training set."""
    n = split.n_observations
    if isinstance(split, ThreeWaySplit):
        roles = np.full((1, n), _TRAIN)
        roles[0, split.validation], roles[0, split.test] = _VALIDATION, _TEST
        return roles, np.ones_like(roles)
    pairs = itertools.islice(split, _MOST_SPLITS)
    counts = np.array([[np.bincount(part, minlength=n) for part in pair] for pair in pairs])
    trains, tests = counts[:, 0] > 0, counts[:, 1] > 0
    return np.select([trains & tests, trains, tests], [_BOTH, _TRAIN, _TEST], _UNUSED), counts[:, 0]


def _band(ax: Axes, codes: Positions, colours: list[str], top: float, height: float) -> None:
    """Draw a grid of coloured boxes, a column for each row of the data."""
    rows, n = codes.shape
    across, down = np.arange(n + 1) - 0.5, np.linspace(top, top + height, rows + 1)
    edges = "white" if n <= _MOST_BOXES else "none"
    ax.pcolormesh(across, down, codes, edgecolors=edges, linewidth=0.8, **_style.palette(colours))


@styled
def partition(split: Partition | ThreeWaySplit, y: Column = None, ax: Axes | None = None) -> Axes:
    """Show which rows train and test in each split, under a band that shows their classes.

    The first 30 splits are drawn. In a bootstrap of up to 60 rows, a row that is drawn more than
    once carries its count.

    Lesson 05 uses it. See `class_counts`.

    Examples
    --------
    >>> from coursetools import splits
    >>> partition(splits.kfold(20, k=4)).get_title()
    '4-fold cross-validation'
    """
    split, classes = _checked(split, y)
    roles, copies = _roles(split)
    k, n = roles.shape
    repeated = np.argwhere((copies > 1) & (n <= _MOST_BOXES))
    width = min(max(7.2, 1.4 + 0.4 * n), 12) if len(repeated) else 7.2
    ax = _style.axes(ax, width, min(1.9 + 0.36 * (k + (y is not None)), _style.TALLEST))
    _band(ax, roles, list(_ROLES.values()), -0.5, k)
    ax.hlines(np.arange(k - 1) + 0.5, -0.5, n - 0.5, color="white", linewidth=3 if k < 13 else 1)
    across, down = _style.room(ax)
    size = _style.SIZE * min(1, across / n / 0.28, down / k / 0.22)  # less only if it cannot fit
    for i, row in repeated:
        ax.text(row, i, f"×{copies[i, row]}", ha="center", va="center", color="white", size=size)

    key = [item for i, item in enumerate(_ROLES.items()) if i in roles]
    unit = "round" if getattr(split, "kind", "") == "bootstrap" else "split"
    ticks: dict[float, str] = {i: f"{unit} {i}" for i in range(0, k, 1 if k < 13 else 5)}
    ticks = ticks if k > 1 else {0: "role"}
    thickness = max(1, k / 12)
    if classes is not None:
        colours = [_style.colour(i) for i in range(len(classes.classes))]
        _band(ax, classes.codes[None], colours, -0.5 - 1.3 * thickness, thickness)
        ticks[-0.5 - 0.8 * thickness] = "class"
        key += zip(_style.class_names(classes.classes), _style.CLASSES, strict=False)
    ax.set_yticks(list(ticks), list(ticks.values()))
    ax.set_ylim(k - 0.5, -0.5 if classes is None else -0.5 - 1.3 * thickness)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.tick_params(axis="y", length=0)
    ax.spines[:].set_visible(False)
    ax.set(xlabel="row of the data", title=_title(split, k))
    _style.legend(ax, [Patch(color=c) for _, c in key], [name for name, _ in key], "below")
    return ax


def _title(split: Partition | ThreeWaySplit, drawn: int) -> str:
    stratified = ", stratified" if split.stratified else ""
    if isinstance(split, ThreeWaySplit):
        return f"train, validation and test{stratified}"
    cut = f" (first {drawn} of {len(split):,} splits)" if drawn < len(split) else ""
    return split.kind + stratified + cut


@styled
def class_counts(split: Partition, y: Column, ax: Axes | None = None) -> Axes:
    """Show how many rows of each class are in each test set (the first 30).

    Lesson 04 uses it. See `partition`.

    Examples
    --------
    >>> from coursetools import splits
    >>> y = ["a"] * 8 + ["b"] * 4
    >>> [float(bar.get_height()) for bar in class_counts(splits.kfold(y, k=2), y).patches]
    [4.0, 4.0, 2.0, 2.0]
    """
    _inputs.instance(split, "split", Partition, "the result of splits.kfold or the like")
    classes = _inputs.labels(y, "y")
    tested = _roles(_checked(split, y)[0])[0] >= _TEST
    ax = _style.axes(ax)
    below: Any = np.zeros(len(tested))
    stacks = []
    for i in range(len(classes.classes)):
        counts, fill = (tested & (classes.codes == i)).sum(axis=1), _style.colour(i)
        stacks.append(ax.bar(range(len(tested)), counts, bottom=below, color=fill, ec="white"))
        numbers = [str(count) if count and len(tested) <= 12 else "" for count in counts]
        ax.bar_label(stacks[-1], numbers, label_type="center", color=_style.ink_on(fill))
        below = below + counts
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.set(xlabel="split", ylabel="rows in the test set", title=_title(split, len(tested)))
    ax.set_xlim(-0.6, len(tested) - 0.4)
    _style.legend(ax, [stack[0] for stack in stacks], _style.class_names(classes.classes), "below")
    return ax
