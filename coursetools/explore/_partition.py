"""The explorer of splitting methods."""

import inspect
from collections.abc import Callable

import ipywidgets
import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from coursetools import _style, splits
from coursetools._style import FAINT, INK, NEGATIVE, POSITIVE, TEST, TRAIN
from coursetools.explore._explorer import Explorer, choice
from coursetools.explore._marks import Boxes, Words
from coursetools.explore._stage import Show, Stage

_Y = ["common"] * 20 + ["rare"] * 10
_RARE = np.array(_Y) == "rare"
_MOST_NUMBERED = 12  # splits; with more, there is no room to write in each

# A method's parameters are the controls that matter to it.
_METHODS: dict[str, Callable[..., splits.Partition]] = {
    "k-fold": lambda k, stratify, seed: splits.kfold(_Y, k, stratify=stratify, seed=seed),
    "hold-out": lambda k, stratify, seed: splits.holdout(_Y, 1 / k, stratify=stratify, seed=seed),
    "repeated hold-out": lambda k, stratify, seed: splits.holdout(
        _Y, 1 / k, repeats=k, stratify=stratify, seed=seed
    ),
    "leave-one-out": lambda: splits.leave_one_out(_Y),
    "bootstrap": lambda k, seed: splits.bootstrap(_Y, k, seed=seed),
    "resubstitution": lambda: splits.resubstitution(_Y),
}
_USES = {method: inspect.signature(make).parameters for method, make in _METHODS.items()}


def _scene(stage: Stage) -> Show:
    left, right = stage.figure.subplots(1, 2, width_ratios=[1.85, 1])
    rows, palette = np.arange(len(_Y)), to_rgba_array([FAINT, TRAIN, TEST, INK])
    for ax in (left, right):  # the splits share the heights from 0 to 1, however many they are
        ax.set(ylim=(1, -0.14), yticks=[])
        ax.spines[:].set_visible(False)
    band = Boxes(left, fc=np.where(_RARE, POSITIVE, NEGATIVE), ec="white")
    band.place(rows - 0.5, rows + 0.5, -0.14, -0.04)
    Words(left, INK).write([(-3.2, -0.09, "class")])
    left.set(xlim=(-5.6, len(_Y) - 0.5), xticks=rows[::5], xlabel="row of the data")
    for ax, key in [
        (left, {"train": TRAIN, "test": TEST, "train and test": INK}),
        (right, {"common": NEGATIVE, "rare": POSITIVE}),
    ]:
        _style.legend(ax, [Patch(color=shade) for shade in key.values()], list(key), "below")
    right.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel="share of the test set")
    right.xaxis.set_major_formatter(PercentFormatter(1))
    overall = Boxes(right, fc=[NEGATIVE, POSITIVE], ec="white")
    overall.place([0, 1 - _RARE.mean()], [1 - _RARE.mean(), 1], -0.14, -0.04)
    Words(right, INK).write([(0.33, -0.09, "whole table")])

    grid = stage.moving("roles", Boxes(left, ec="white", lw=0.8))
    names = stage.moving("names", Words(left, INK))
    repeats = stage.moving("repeats", Words(left, "white"))
    shares = stage.moving("shares", Boxes(right, fc=[NEGATIVE, POSITIVE], ec="white", lw=0.8))
    counts = stage.moving("counts", Words(right, "white"))
    kind, lacking = stage.title("kind", left), stage.title("lacking", right)

    def show(method: str, **settings: int) -> None:
        split = _METHODS[method](**{name: settings[name] for name in _USES[method]})
        copies = np.array([np.bincount(train, minlength=len(rows)) for train, _ in split])
        tested = np.array([np.bincount(test, minlength=len(rows)) for _, test in split])
        n, few = len(split), len(split) <= _MOST_NUMBERED
        middle, half_height = (np.arange(n)[:, None] + 0.5) / n, 0.47 / n
        y, unit = middle.ravel(), "round" if method == "bootstrap" else "split"
        grid.place(rows - 0.5, rows + 0.5, middle - half_height, middle + half_height)
        grid.set(facecolor=palette[(copies.clip(max=1) + 2 * tested).ravel()])
        names.write((-3.2, y[i], f"{unit} {i}") for i in range(0, n, 1 if few else 5))
        repeats.write((row, y[i], str(copies[i, row])) for i, row in np.argwhere(copies > 1))
        sizes = np.array([np.bincount(_RARE[test], minlength=2) for _, test in split])
        widths = sizes / sizes.sum(axis=1, keepdims=True)
        ends = widths.cumsum(axis=1)
        shares.place(ends - widths, ends, middle - half_height, middle + half_height)
        centres, numbered = ends - widths / 2, np.argwhere(sizes).tolist() if few else []
        counts.write((centres[i, c], y[i], str(sizes[i, c])) for i, c in numbered)
        note = ", with times drawn if more than one" if copies.max() > 1 else ""
        kind.set_text(split.kind + (", stratified" if split.stratified else note))
        lacking.set_text(f"no rare row in {np.sum(sizes[:, 1] == 0)} of {n}")

    return show


def partition() -> Explorer:
    """Split 30 rows of two classes by any method, with or without strata.

    ``k`` is the number of folds or rounds, and a hold-out tests one ``k``-th of the rows. A control
    that a method does not use is greyed out.

    Lesson 05 uses it. See `coursetools.plotting.partition`.

    Examples
    --------
    >>> list(partition().controls)
    ['method', 'k', 'stratify', 'seed']
    """
    settings = {
        "k": ipywidgets.IntSlider(5, min=2, max=10, description="folds or rounds, k"),
        "stratify": ipywidgets.Checkbox(False, description="stratify", indent=False),
        "seed": ipywidgets.IntSlider(0, min=0, max=20, description="seed"),
    }
    return Explorer(
        "partitions",
        _scene,
        (10.5, 4.4),
        prompt="Slide the seed, and watch the share of rare rows in each test set. Then tick "
        "stratify. Which methods test every row exactly once?",
        alt="A grid of which of 30 rows train and test in each split, beside the share of each "
        "class in each test set.",
        idle=lambda values: [name for name in settings if name not in _USES[values["method"]]],
        method=choice("method", _METHODS, "k-fold"),
        **settings,
    )
