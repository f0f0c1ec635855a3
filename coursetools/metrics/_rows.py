"""What every metric is computed from: a model's answers beside the truth, already checked."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from coursetools import _inputs
from coursetools._errors import InputError, warn
from coursetools._inputs import Label
from coursetools._results import Floats, Positions
from coursetools.metrics._scores import untied

# Folds train on each other's rows, so their errors are not quite independent. docs/metrics.md has
# the coverage with and without this allowance.
_SHARED_TRAINING = 1.3


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """The tested rows, one test set after another. Classes are given by their position."""

    actual: NDArray[Any]
    predicted: NDArray[Any] | None
    classes: tuple[Label, ...] | None = None  # None for a quantity
    scored: tuple[Label, ...] = ()  # the classes that the next two have a column for
    probabilities: Floats | None = None
    decisions: Floats | None = None
    groups: Positions | None = None
    periods: Positions | None = None
    splits: Positions | None = None
    model: str = "the model"
    retested: bool = False
    unknown_groups: bool = False  # the rows come in groups, and nobody said which

    def take(self, rows: Positions | slice) -> Self:
        """Keep only these rows, which must be in order."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        arrays: dict[str, Any] = {
            name: x[rows] for name, x in values.items() if isinstance(x, np.ndarray)
        }
        if self.splits is not None:
            arrays["splits"] = np.unique(arrays["splits"], return_inverse=True)[1]
        return replace(self, **arrays)

    @cached_property
    def starts(self) -> Positions:
        """Where each test set begins."""
        return np.flatnonzero(np.diff([0] if self.splits is None else self.splits, prepend=-1))

    @property
    def test_sets(self) -> list[slice]:
        """The rows of each test set."""
        return list(map(slice, self.starts, [*self.starts[1:], None]))

    @property
    def clusters(self) -> dict[str, Positions]:
        """Each way in which the rows depend on each other."""
        known = {"groups": self.groups, "periods": self.periods}
        return {name: codes for name, codes in known.items() if codes is not None}

    @property
    def inflation(self) -> float:
        """What a variance is multiplied by, to allow for folds."""
        return _SHARED_TRAINING if len(self.starts) > 1 and self.periods is None else 1

    def holds(self, label: Label) -> NDArray[np.bool_]:
        """Flag the rows that are actually of a class."""
        return np.asarray(self.actual == (*(self.classes or ()), label).index(label))

    def probability(self, label: Label) -> Floats:
        """Return the probability that each row was given of being of a class."""
        if self.probabilities is None:
            raise InputError(
                f"This metric needs probabilities, but {self.model} gives none. Use a model with "
                "predict_proba, or scores that lie from 0 to 1."
            )
        return self._column(self.probabilities, label, 1)

    def score(self, label: Label) -> Floats:
        """Return what ranks the rows for a class: its probability, or else its decision score."""
        if self.probabilities is None and self.decisions is None:
            raise InputError(
                f"An ROC curve needs a score for each class, but {self.model} gives only labels. "
                "Use a model with predict_proba or a one-against-rest decision_function."
            )
        if self.decisions is None:
            return self.probability(label)
        margin = self._column(self.decisions, label, 0)
        if self.probabilities is None:
            return margin
        if len(self.scored) > 2:
            rivals = np.delete(self.decisions, self.scored.index(label), axis=1).max(axis=1)
            margin = np.nan_to_num(margin - np.nan_to_num(rivals, neginf=0))
        # Probabilities round to 0 or 1 long before the decision scores stop differing.
        return untied(self.probability(label), margin)

    def _column(self, table: Floats, label: Label, total: int) -> Floats:
        if label in self.scored:
            column = table[:, self.scored.index(label)]
        elif len(self.classes or ()) <= 2:
            column = total - table[:, 0]
        else:
            raise InputError(f"There are scores for {_inputs.listed(self.scored)}, not {label!r}.")
        return _inputs.numbers(column, "the model's score", allow_infinite=True)

    def check_independent(self, *, allowing_for_groups: bool) -> None:
        """Refuse, or warn, where an interval that counts each row as new would be too narrow."""
        if self.retested:
            raise InputError(
                "Some rows were tested more than once, and an interval would count each test as a "
                "new row: after 10 × 10-fold, a 95% interval holds the truth about half the time. "
                "Take the interval from one hold-out or one round of k-fold."
            )
        if self.unknown_groups or (self.groups is not None and not allowing_for_groups):
            warn(
                "These rows come in groups, but the interval counts each as independent, so it is "
                "likely to be too narrow. Pass groups to evaluate, and use its interval method."
            )


def with_groups(rows: Rows, groups: _inputs.Column) -> Rows:
    """Add the groups that a user passed to an interval."""
    if groups is None:
        return rows
    if rows.splits is not None:
        raise InputError(
            "These predictions are in the order of the splits, so groups cannot be matched to "
            "them. Pass groups to evaluate, and use its interval method."
        )
    _inputs.same_rows(actual=rows.actual, groups=groups)
    return replace(rows, groups=_inputs.groups(groups))


def against_the_rest(is_positive: NDArray[np.bool_], scores: Floats, label: Label) -> Rows:
    """Keep one class's scores."""
    return Rows(is_positive, None, (None, label), (label,), decisions=scores[:, None].copy())
