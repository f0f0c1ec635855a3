"""Tests of two fitted models on the same test rows."""

import math

import numpy as np
from scipy.special import bdtr, chdtrc, ndtr

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Label
from coursetools._results import Undefined
from coursetools.compare._comparison import Comparison, without_spread
from coursetools.metrics import Interval, _ranks
from coursetools.metrics._intervals import z_for
from coursetools.metrics._scores import scored


def mcnemar(
    actual: Column, a: Column, b: Column, *, method: str = "exact", level: float = 0.95
) -> Comparison:
    """Compare two models' accuracy by the rows on which only one of them is right.

    Lesson 21 teaches it. See `newcombe` for other metrics, and McNemar (1947).

    Parameters
    ----------
    actual, a, b : array-like
        Each test row's label, and the two models' predictions. No row may be there twice.
    method : {"exact", "chi2", "corrected"}
        The binomial test, whose statistic is the smaller of the two counts; its chi-squared
        approximation; or that with a continuity correction.
    level : float
        That of the interval, which is Bonett and Price's.

    Examples
    --------
    >>> mcnemar([1] * 100, [1] * 90 + [0] * 10, [0] * 12 + [1] * 80 + [0] * 8)
    a minus b is +0.100 in accuracy (95% interval 0.024 to 0.173): luck would seldom give
    that (McNemar's test, p = 0.013), so a looks better.
    """
    _inputs.choice(method, "method", ("exact", "chi2", "corrected"))
    level, right = _inputs.level(level), []
    for name, predicted in {"a": a, "b": b}.items():
        truth, guess = _inputs.paired_labels(actual, predicted, name=name)
        right.append(truth.codes == guess.codes)
    n = _inputs.same_rows(actual=actual, a=a, b=b)
    only_a, only_b = int(np.sum(right[0] > right[1])), int(np.sum(right[0] < right[1]))
    lead, disputed = only_a - only_b, only_a + only_b
    if method == "exact":
        statistic = float(min(only_a, only_b))
        p_value = min(1.0, 2 * float(bdtr(statistic, disputed, 0.5))) if abs(lead) > 1 else 1.0
    else:
        statistic = max(abs(lead) - (method == "corrected"), 0) ** 2 / max(disputed, 1)
        p_value = float(chdtrc(1, statistic))
    middle = lead / (n + 2)
    half_width = z_for(level) * math.sqrt(((disputed + 2) / (n + 2) - middle**2) / (n + 2))
    low, high = max(middle - half_width, -1.0), min(middle + half_width, 1.0)
    interval = Interval(lead / n, low, high, level, "Bonett-Price")
    return Comparison("McNemar's test", "accuracy", statistic, p_value, lead / n, interval)


def delong(
    actual: Column,
    scores_a: Column,
    scores_b: Column,
    *,
    positive: Label | None = None,
    level: float = 0.95,
) -> Comparison:
    """Compare two AUCs on the same rows, allowing for the models finding the same rows hard.

    The arguments are as for `coursetools.metrics.roc`, and the statistic is a z-score. Lesson 21
    teaches it. See `newcombe` for rows in groups, and DeLong, DeLong and Clarke-Pearson (1988).

    Examples
    --------
    >>> round(delong([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6], [1, 4, 5, 2, 3, 6]).difference, 3)
    0.333
    """
    test, level = "DeLong's test", _inputs.level(level)
    is_positive, a, label = scored(actual, scores_a, positive, "scores_a")
    b = scored(actual, scores_b, positive, "scores_b")[1]
    _inputs.same_rows(scores_a=scores_a, scores_b=scores_b)
    if is_positive.all() or not is_positive.any():
        raise InputError(
            f"{'Every' if is_positive.any() else 'No'} row of actual is {label!r}, so there is no "
            "AUC to compare. Test on rows of both classes."
        )
    first, second = (_ranks.placements(s[is_positive], s[~is_positive]) for s in (a, b))
    gaps = first[0] - second[0], first[1] - second[1]
    difference = round(float(gaps[0].mean()), 15) + 0.0
    if min(map(len, gaps)) < 2:
        unknown = Undefined("a class has only one row")
        return Comparison(test, "auc", unknown, unknown, difference)
    error = math.sqrt(_ranks.delong_variance(*gaps))
    if not error:
        return without_spread(test, "auc", difference, "every row favours one model equally")
    z, half_width = difference / error, z_for(level) * error
    low, high = max(difference - half_width, -1.0), min(difference + half_width, 1.0)
    interval = Interval(difference, low, high, level, "delong")
    return Comparison(test, "auc", z, float(2 * ndtr(-abs(z))), difference, interval)
