"""One model's answers for the tested rows, and the metrics that a report shows of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Label
from coursetools.metrics import Interval, Metric, MetricLike, Predictions, catalogue, definition

MOST_CLASSES_LISTED = 40


def suits(metric: Metric, classes: Sequence[Label] | None, positive: Label | None) -> bool:
    """Whether a metric can be had for this target, from a model that gives all that it needs."""
    if not classes:
        return metric.needs in ("numbers", "predictions")
    named = positive is not None or len(classes) <= metric.symmetric_up_to
    return metric.needs != "numbers" and (named or not metric.per_class)


@dataclass(frozen=True, eq=False)
class Tested:
    """Each row is here once. `asked` is shown beside the usual metrics."""

    answers: Predictions
    positive: Label | None = None
    asked: Metric | None = None

    @property
    def rows(self) -> Any:
        """The arrays behind the answers."""
        return self.answers._rows

    @property
    def scored(self) -> Label | None:
        """The class that the scores are for. With two, either gives the same AUC."""
        if self.positive is None and len(self.rows.classes or ()) == 2:
            return self.rows.classes[1]  # type: ignore[no-any-return]
        return self.positive

    def about(self, metric: Metric) -> dict[str, Any]:
        """Return the arguments that say which class a metric is about."""
        return {"positive": self.scored} if metric.per_class and self.scored is not None else {}

    def _is_shown(self, metric: Metric) -> bool:
        rows = self.rows
        scores = rows.decisions if rows.probabilities is None else rows.probabilities
        given = {"scores": scores, "probabilities": rows.probabilities}.get(
            metric.needs, rows.predicted
        )
        if given is None or np.isnan(given).any() or not suits(metric, rows.classes, self.positive):
            return False
        unhelpful = {  # the first adds little to F1, and small test sets bias the second
            "macro_f1": len(rows.classes or ()) <= 2,
            "average_precision": len(rows.starts) > 1,
        }
        return metric is self.asked or (metric.reported and not unhelpful.get(metric.name))

    @cached_property
    def definitions(self) -> dict[str, Metric]:
        """The metrics, in the order in which they are shown."""
        known = [*map(definition, catalogue().index), *filter(None, [self.asked])]
        shown = filter(self._is_shown, known)
        # A function's direction is known only once it has met the rows.
        return {
            m.name: m._about(self.rows, None, None) if m.needs == "predictions" else m
            for m in shown
        }

    @cached_property
    def metrics(self) -> dict[str, Interval]:
        """The metrics with their intervals."""
        return {n: self.answers.interval(m, **self.about(m)) for n, m in self.definitions.items()}

    @cached_property
    def each_class(self) -> list[tuple[Label, int, Interval, Interval]]:
        """Each class with its rows, recall and precision, unless there are too many to list."""
        classes, interval = self.rows.classes or (), self.answers.interval
        if self.rows.predicted is None or len(classes) > MOST_CLASSES_LISTED:
            return []
        sizes = (int(self.rows.holds(label).sum()) for label in classes)
        return [
            (label, n, interval("recall", positive=label), interval("precision", positive=label))
            for label, n in zip(classes, sizes, strict=True)
        ]

    @property
    def headline(self) -> Metric:
        """The metric that leads."""
        if self.asked or self.rows.classes is None or self.rows.predicted is None:
            return self.asked or definition("rmse" if self.rows.classes is None else "auc")
        sizes = np.unique(self.rows.actual, return_counts=True)[1]
        return definition("balanced_accuracy" if sizes.max() >= 3 * sizes.min() else "accuracy")


def asked_for(
    metric: MetricLike | None, classes: Sequence[Label], positive: Label | None
) -> Metric | None:
    """Refuse, before any model is fitted, a metric that this task will not give."""
    if metric is None:
        return None
    if suits(chosen := definition(metric), classes, positive):
        return chosen
    if classes and chosen.per_class:
        raise InputError(f"{chosen.name} is about one class. Name it with positive (--positive).")
    others = [name for name in catalogue().index if suits(definition(name), classes, positive)]
    raise InputError(f"metric is {metric!r}. Choose one of {_inputs.listed(others, len(others))}.")
