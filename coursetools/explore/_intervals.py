"""The explorer of confidence intervals."""

import ipywidgets
import numpy as np
from matplotlib.lines import Line2D
from scipy.stats import binom

from coursetools import _style
from coursetools._style import ACCENT, INK, NEGATIVE, POSITIVE
from coursetools.explore._explorer import Explorer, steps
from coursetools.explore._stage import Show, Stage
from coursetools.metrics._intervals import wilson

_TEST_ROWS = (10, 15, 25, 50, 100, 200, 400, 800, 1600, 3200)
_TEST_SETS = 100


def _scene(stage: Stage) -> Show:
    left, right = stage.figure.subplots(1, 2, width_ratios=[1.8, 1])
    left.set(xlim=(0, _TEST_SETS + 1), ylim=(0, 1.02), xlabel="test set", ylabel="accuracy")
    kinds: dict[str, Line2D] = {
        name: stage.line(name, left, "o-", color=shade, lw=width, ms=1 + width, markevery=(1, 4))
        for name, shade, width in [("held it", NEGATIVE, 1.4), ("missed it", POSITIVE, 2.6)]
    }
    for line in kinds.values():
        line.set_solid_capstyle("butt")  # or each would look longer than it is
    truth = stage.moving("truth", left.axhline(0.5, color=INK, ls="--", lw=1.6))
    _style.legend(left, [truth, *kinds.values()], ["the truth", *kinds], "below")
    right.set(xscale="log", xlim=(8, 4000), ylim=(0, 0.7))
    right.set(xlabel="test rows", ylabel="width of the interval")
    _style.plain_numbers(right.xaxis)
    curve = stage.line("widths", right, color=ACCENT)
    here = stage.line("here", right, "o", color=INK, ms=11)
    coverage, width = stage.title("coverage", left), stage.title("width", right)
    sizes, places = np.geomspace(_TEST_ROWS[0], _TEST_ROWS[-1], 60), np.arange(_TEST_SETS) + 1
    # A test set keeps its luck as the controls move, so its interval shrinks and does not jump.
    luck = np.random.default_rng(0).random(_TEST_SETS)

    def show(test_rows: int, accuracy: float, level: float) -> None:
        right_answers = np.arange(test_rows + 1)
        chances = binom.pmf(right_answers, test_rows, accuracy)
        low, high = wilson(right_answers / test_rows, test_rows, level)
        holds = (low <= accuracy) & (accuracy <= high)
        k = np.searchsorted(chances.cumsum(), luck)
        strokes = np.column_stack([low[k], k / test_rows, high[k], np.full(_TEST_SETS, np.nan)])
        for line, own in zip(kinds.values(), [holds[k], ~holds[k]], strict=True):
            line.set_data(places[own].repeat(4), strokes[own].ravel())
        truth.set_ydata([accuracy] * 2)
        lows, highs = wilson(accuracy, np.r_[sizes, test_rows], level)
        widths = highs - lows
        curve.set_data(sizes, widths[:-1])
        here.set_data([test_rows], widths[-1:])
        coverage.set_text(
            f"{holds[k].sum()} of {_TEST_SETS} held it ({chances @ holds:.1%} in the long run)"
        )
        width.set_text(f"{test_rows:,} rows: about {widths[-1]:.3f} wide")

    return show


def interval_width() -> Explorer:
    """Grow a test set, and watch Wilson's interval for an accuracy shrink round the truth.

    The width on the right is that of a test set which scores exactly the true accuracy. The share
    of intervals that hold the truth in the long run is exact.

    Examples
    --------
    >>> list(interval_width().controls)
    ['test_rows', 'accuracy', 'level']
    """
    return Explorer(
        "an interval's width",
        _scene,
        (11.5, 4.5),
        prompt="Go from 100 test rows to 400, and then to 1,600. What happens to the width each "
        "time? Do more of the intervals hold the truth? Which control changes that?",
        alt="Wilson intervals from 100 test sets around the true accuracy, beside a curve of their "
        "width against the number of test rows.",
        test_rows=steps("test rows", _TEST_ROWS, 100),
        accuracy=ipywidgets.FloatSlider(
            0.8, min=0.5, max=0.99, step=0.01, description="true accuracy"
        ),
        level=steps("confidence level", (0.5, 0.8, 0.9, 0.95, 0.99), 0.95, "{:.0%}"),
    )
