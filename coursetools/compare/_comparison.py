"""The result of a test, and the sentence that says what follows from it."""

import math
import textwrap
from dataclasses import dataclass, field, replace

from coursetools._errors import InputError
from coursetools._results import Undefined, number
from coursetools.metrics import Interval, Metric, definition


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """A difference between two models, and how easily luck could give one as large.

    It prints a sentence, which takes a p-value below 0.05 as more than luck.

    Attributes
    ----------
    test, metric : str
        The name of the test, and what it compared.
    statistic, p_value : float
        The test's statistic, and its two-sided p-value.
    difference : float
        The metric of a minus that of b.
    interval : Interval or None
        A confidence interval for `difference`, if the method has one.
    """

    test: str
    metric: str
    statistic: float
    p_value: float
    difference: float
    interval: Interval | None = None
    _definition: Metric | None = field(default=None, kw_only=True)

    @property
    def _measured(self) -> Metric:
        try:
            return self._definition or definition(self.metric)
        except InputError:  # someone's own comparison, of a metric that we do not know
            return replace(definition("accuracy"), title=self.metric.replace("_", " "))

    @property
    def _p(self) -> str:
        return "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"

    @property
    def _evidence(self) -> str:
        return f"{self.test}, {self._p}"

    def _sentence(self) -> str:
        gap = f"a minus b is {self.difference:+z.3f} in {self._measured.title}"
        if abs(self.difference) < 0.001 or abs(self.difference) >= 1e9:
            gap = f"a minus b is {number(self.difference)} in {self._measured.title}"
        if isinstance(self.p_value, Undefined):
            known = "" if math.isnan(self.difference) else f"{gap}, but "
            return f"{known}{self.test} says nothing here, as {self.p_value.reason}."
        if ends := self.interval:
            gap += f" ({100 * ends.level:g}% interval {number(ends.low)} to {number(ends.high)})"
        if self.p_value >= 0.05 or not self.difference:
            return f"{gap}: luck could explain that ({self._evidence}), so neither is shown better."
        winner = "a" if (self.difference > 0) == self._measured.higher_is_better else "b"
        return f"{gap}: luck would seldom give that ({self._evidence}), so {winner} looks better."

    def __repr__(self) -> str:
        return textwrap.fill(self._sentence(), 88, break_on_hyphens=False)


def without_spread(test: str, metric: str, difference: float, reason: str) -> Comparison:
    """Return the result of a test whose standard error is zero."""
    if difference == 0:
        return Comparison(test, metric, 0.0, 1.0, 0.0)
    return Comparison(test, metric, Undefined(reason), Undefined(reason), difference)
