"""The explorer of bootstrap draws."""

import functools
import math

import ipywidgets
import numpy as np
from matplotlib.patches import Patch

from coursetools import _style, splits
from coursetools._results import Positions
from coursetools._style import ACCENT, INK, TEST, TRAIN
from coursetools.explore._explorer import Explorer, steps
from coursetools.explore._marks import Boxes
from coursetools.explore._stage import Show, Stage

_SIZES = (10, 15, 20, 30, 50, 100, 150)
_ROUNDS = 100


@functools.cache
def _copies(n: int) -> Positions:
    """Return how many times each row (across) is drawn in each round (down)."""
    return np.array([np.bincount(train, minlength=n) for train, _ in splits.bootstrap(n, _ROUNDS)])


def _scene(stage: Stage) -> Show:
    drawn = {n: _copies(n) for n in _SIZES}
    most = max(int(copies.max()) for copies in drawn.values())
    left, right = stage.figure.subplots(1, 2)
    left.set(xlim=(-0.01, 1.01), ylim=(-1.1, most + 0.1), xlabel="row of the data")
    left.set_xticks([0, 1], ["first", "last"])
    left.set_yticks([-0.5, *range(1, most + 1)], ["never", *map(str, range(1, most + 1))])
    left.set_ylabel("times drawn")
    roles = [Patch(color=TRAIN), Patch(color=TEST)]
    _style.legend(left, roles, ["train", "test (out-of-bag)"], "below")
    train = stage.moving("train", Boxes(left, fc=TRAIN, lw=0))
    test = stage.moving("test", Boxes(left, fc=TEST, lw=0))

    right.set(xlim=(-1, _ROUNDS + 2), ylim=(0, 0.75), xlabel="round", ylabel="share never drawn")
    each = stage.line("each round", right, "o", color=TEST, ms=5, alpha=0.6, mew=0)
    mean = stage.line("mean", right, color=ACCENT)
    chance = stage.moving("chance", right.axhline(1 / math.e, color=INK, ls="--", lw=1.6))
    names = ["a round", "mean", "(1 − 1/n)ⁿ"]
    _style.legend(right, [each, mean, chance], names, "below")
    this_round, so_far = stage.title("this round", left), stage.title("so far", right)

    def show(rounds: int, rows: int) -> None:
        copies, x = drawn[rows][rounds - 1], np.arange(1, rounds + 1)
        drawn_rows = np.repeat(np.arange(rows), copies)  # a brick for each draw, stacked on its row
        level = np.arange(rows) - np.searchsorted(drawn_rows, drawn_rows)
        train.place((drawn_rows + 0.1) / rows, (drawn_rows + 0.9) / rows, level + 0.08, level + 1)
        missed = np.flatnonzero(copies == 0)
        test.place((missed + 0.1) / rows, (missed + 0.9) / rows, -0.96, -0.04)
        shares, exact = np.mean(drawn[rows][:rounds] == 0, axis=1), (1 - 1 / rows) ** rows
        each.set_data(x, shares)
        mean.set_data(x, shares.cumsum() / x)
        chance.set_ydata([exact] * 2)
        this_round.set_text(f"round {rounds}: {len(missed)} of {rows} rows never drawn")
        so_far.set_text(f"mean so far {shares.mean():.3f}, formula {exact:.3f}")

    return show


def bootstrap() -> Explorer:
    """Draw bootstrap rounds one by one, and watch the share of rows left out settle.

    Lesson 07 uses it. See `coursetools.splits.bootstrap`.

    Examples
    --------
    >>> list(bootstrap().controls)
    ['rounds', 'rows']
    """
    return Explorer(
        "bootstrap draws",
        _scene,
        (11.5, 4.4),
        prompt="Add rounds one at a time, and see different rows left out. Where does the mean "
        "settle? Then change the number of rows. Which changes more, that level or the scatter?",
        alt="How many times each row is drawn in one bootstrap round, beside the share of rows "
        "never drawn in each round so far, its mean, and the formula's value.",
        rounds=ipywidgets.IntSlider(20, min=1, max=_ROUNDS, description="rounds drawn"),
        rows=steps("rows in the table, n", _SIZES, 30),
    )
