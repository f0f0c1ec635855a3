"""Pictures of numeric predictions."""

import numpy as np
from matplotlib.axes import Axes

from coursetools import _inputs, _style
from coursetools._inputs import Column
from coursetools._style import INK, styled
from coursetools.metrics import RegressionErrors

_WANTED = "the result of metrics.regression or run.regression()"
_MOST_STICKS = 60


@styled
def fit(
    errors: RegressionErrors, x: Column, ax: Axes | None = None, *, label: str = "target"
) -> Axes:
    """Draw actual values and predictions against one feature. Up to 60 rows get error sticks.

    `label` names the target, and a Series's own name labels `x`.

    Lesson 12 uses it. See `residuals`.

    Examples
    --------
    >>> from coursetools import metrics
    >>> fit(metrics.regression([1, 4], [2, 3]), [10, 20]).lines[0].get_ydata()
    array([2., 3.])
    """
    _inputs.instance(errors, "errors", RegressionErrors, _WANTED)
    across = _inputs.numbers(x, "x")
    few = _inputs.same_rows(errors=errors.actual, x=x) <= _MOST_STICKS
    order = np.argsort(across)
    ax = _style.axes(ax)
    key = {
        "actual": ax.scatter(across, errors.actual, 60 if few else 16, _style.colour(0), zorder=3),
        "predicted": ax.plot(across[order], errors.predicted[order], color=INK, zorder=4)[0],
    }
    if few:
        key["error"] = ax.vlines(across, errors.actual, errors.predicted, _style.CONTRAST)
    _style.name_axes(ax, _inputs.column(x, "x").name or "feature", label)
    _style.legend(ax, list(key.values()), list(key), "below")
    return ax


@styled
def residuals(errors: RegressionErrors, ax: Axes | None = None) -> Axes:
    """Draw each row's residual against its prediction. A good model leaves no pattern.

    Lesson 12 uses it. See `fit`.

    Examples
    --------
    >>> from coursetools import metrics
    >>> residuals(metrics.regression([1, 4], [2, 3])).collections[0].get_offsets().tolist()
    [[2.0, -1.0], [3.0, 1.0]]
    """
    _inputs.instance(errors, "errors", RegressionErrors, _WANTED)
    ax = _style.axes(ax)
    ax.scatter(errors.predicted, errors.residuals, 18, _style.colour(0), alpha=0.8, linewidth=0)
    ax.axhline(0, color=INK, linewidth=1.5)
    ax.set(xlabel="predicted value", ylabel="residual (actual − predicted)")
    return ax
