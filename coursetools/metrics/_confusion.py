"""The confusion matrix."""

import html
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Label
from coursetools._results import Floats, Positions, counted, frozen
from coursetools.metrics import _jackknife, _report
from coursetools.metrics._binary import BinaryCounts
from coursetools.metrics._catalogue import METRICS, MetricLike, definition
from coursetools.metrics._counts import Counts, count
from coursetools.metrics._intervals import Interval, percentile, proportion_interval, unknown
from coursetools.metrics._of_labels import OfTheMatrix
from coursetools.metrics._rows import Rows, with_groups

_AT_ONCE = 2**18  # counts in memory


@dataclass(frozen=True, eq=False, repr=False)
class ConfusionMatrix:
    """How often each class was predicted as each class. `confusion` makes one.

    Attributes
    ----------
    counts : ndarray of int
        ``counts[i, j]`` is the number of rows of class ``labels[i]`` predicted ``labels[j]``.
    labels : list
        The classes, in the order of the rows and of the columns.
    """

    counts: Positions
    _labels: tuple[Label, ...]
    # Each row's cell, in their order, and what else is known of the rows.
    _cells: Positions | None = field(default=None, kw_only=True)
    _origin: Rows | None = field(default=None, kw_only=True)

    @property
    def labels(self) -> list[Label]:
        """The classes, in the order of the rows and of the columns."""
        return list(self._labels)

    @property
    def _n(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def _margins(self) -> Counts:
        sums = self.counts.diagonal(), self.counts.sum(axis=1), self.counts.sum(axis=0)
        return Counts(self._labels, *np.array(sums, dtype=np.float64)[..., None])

    def _value(self, metric: OfTheMatrix) -> float:
        return metric._of_counts(self._margins).first

    accuracy = METRICS["accuracy"]._as_property(_value)
    error_rate = METRICS["error_rate"]._as_property(_value)
    balanced_accuracy = METRICS["balanced_accuracy"]._as_property(_value)
    kappa = METRICS["kappa"]._as_property(_value)
    mcc = METRICS["mcc"]._as_property(_value)

    def binary(self, positive: Label | None = None) -> BinaryCounts:
        """Count one class against all the rest.

        Parameters
        ----------
        positive : label
            The class of interest. It may be left out only if the labels are 0/1 or False/True.

        Examples
        --------
        >>> confusion(["a", "a", "b", "c"], ["a", "b", "b", "c"]).binary("b").precision
        0.5
        """
        label = _inputs.positive_label(positive, self._labels)
        chosen = np.array([each == label for each in self._labels])
        tp = self.counts[chosen][:, chosen].sum()
        fn, fp = self.counts[chosen].sum() - tp, self.counts[:, chosen].sum() - tp
        return BinaryCounts(tp, fn, fp, self._n - tp - fn - fp, label)

    def report(self) -> pd.DataFrame:
        """Tabulate each class against the rest, with the averages over classes.

        Returns
        -------
        DataFrame
            A row for each class, then "macro avg" (each class counts the same) and
            "weighted avg" (each counts by its support, its number of rows).

        Examples
        --------
        >>> confusion(["a", "a", "b"], ["a", "a", "a"]).report()
                      precision  recall  specificity    f1  support
        a                 0.667   1.000        0.000 0.800        2
        b             undefined   0.000        1.000 0.000        1
        macro avg     undefined   0.500        0.500 0.400        3
        weighted avg  undefined   0.667        0.333 0.533        3
        precision and its averages are undefined: no row was predicted 'b'.
        """
        return _report.report(self._margins)

    def cost(self, costs: _inputs.Table) -> float:
        """Return the mean cost of a row.

        Parameters
        ----------
        costs : array-like or DataFrame
            The cost of each outcome, laid out like `counts`: rows actual, columns predicted.
            A DataFrame is matched by the names of its rows and columns.

        Examples
        --------
        >>> confusion(["bad", "bad", "good", "good"], ["good", "bad", "bad", "good"]).cost(
        ...     [[0, 5], [1, 0]]
        ... )
        1.5
        """
        layout = f"a row and a column for each of {_inputs.listed(self._labels)}"
        if isinstance(costs, pd.DataFrame):
            if not set(self._labels) <= set(costs.index) & set(costs.columns):
                raise InputError(f"costs is matched by name, so give it {layout}.")
            rows, columns = ([*map(list(names).index, self._labels)] for names in costs.axes)
            costs = costs.take(rows).take(columns, axis=1)
        table = _inputs.matrix(costs, "costs")
        if table.shape != self.counts.shape:
            raise InputError(f"costs has shape {table.shape}. Give it {layout}, in that order.")
        occurred = self.counts > 0  # an infinite cost that is never incurred costs nothing
        return float(table[occurred] @ self.counts[occurred] / self._n)

    def interval(
        self,
        metric: MetricLike,
        *,
        positive: Label | None = None,
        average: str | None = None,
        method: str | None = None,
        groups: Column = None,
        level: float = 0.95,
        rounds: int = 2000,
        seed: int = 0,
    ) -> Interval:
        """Return a confidence interval for a metric of predicted classes. Lesson 20 teaches it.

        Parameters
        ----------
        metric, positive, average, level
            As for `Predictions.interval`.
        method : {"wilson", "exact", "bootstrap", "adjusted Wilson"}, optional
            By default Wilson's for a plain proportion, and otherwise the percentile bootstrap. The
            last is what a report prints, and the default with `groups`.
        groups : array-like, optional
            What ties rows together. Without it, they are taken to be independent.
        rounds, seed : int
            The bootstrap's number of resamples, and their seed.

        Raises
        ------
        InputError
            If the matrix was pooled over splits that test some rows more than once.

        Examples
        --------
        >>> confusion([1] * 50 + [0] * 50, [1] * 40 + [0] * 60).interval("recall")
        0.800 (95% Wilson interval 0.670 to 0.888)
        """
        chosen = definition(metric)
        if chosen.needs not in ("labels", "predictions"):
            raise InputError(
                f"{chosen.name} needs {chosen.needs}, which a confusion matrix does not hold. "
                "Choose one of predicted classes, or use metrics.predictions(...).interval."
            )
        level, seed = _inputs.level(level), _inputs.seed(seed)
        rounds = _inputs.whole(rounds, "rounds", 2)
        actual, predicted = np.nonzero(self.counts)
        chosen = chosen._about(Rows(actual, predicted, self._labels), positive, average)
        plain = chosen.method == "wilson" and groups is None
        if method is None:
            method = "wilson" if plain else "bootstrap" if groups is None else "adjusted Wilson"
        _inputs.choice(method, "method", ("wilson", "exact", "bootstrap", "adjusted Wilson"))
        if method in ("wilson", "exact") and not plain:
            raise InputError(
                f"method={method!r} is for a plain proportion of independent rows, which this "
                f"{chosen.name} is not. Use method='bootstrap'."
            )
        if method == "adjusted Wilson":
            return _jackknife.interval(chosen, self._rows(groups), level)
        if self._origin and groups is None:
            self._origin.check_independent(allowing_for_groups=False)
        if groups is not None or not isinstance(chosen, OfTheMatrix):
            return _jackknife.bootstrap(chosen, self._rows(groups), level, rounds, seed)
        if method == "bootstrap":
            return percentile(self._value(chosen), self._resampled(chosen, rounds, seed), level)
        successes, n = (int(part[0]) for part in chosen._parts(self._margins))
        if not n:
            return unknown(self._value(chosen), "no row counts", level, method)
        return proportion_interval(successes, n, method=method, level=level)

    def _rows(self, groups: Column) -> Rows:
        if self._cells is None and groups is not None:
            raise InputError("This matrix has no rows to group. Make it with metrics.confusion.")
        cells = self._cells
        if cells is None:
            cells = np.arange(self.counts.size).repeat(self.counts.ravel())
        rows = self._origin or Rows(*np.divmod(cells, len(self._labels)), self._labels)
        return with_groups(rows, groups)

    def _resampled(self, metric: OfTheMatrix, rounds: int, seed: int) -> Floats:
        """Drawing rows only changes how many fall in each cell, so a round is one multinomial."""
        actual, predicted = self.counts.nonzero()
        shares = self.counts[actual, predicted] / self._n
        step = max(1, _AT_ONCE // max(len(shares), len(self._labels)))
        rng, values = np.random.default_rng(seed), []
        for size in np.diff([*range(0, rounds, step), rounds]):
            pairs = np.tile(actual, size), np.tile(predicted, size)
            copies = rng.multinomial(self._n, shares, size).ravel()
            counts = count(self._labels, *pairs, np.arange(size).repeat(len(shares)), copies)
            values.append(metric._ratio(counts))
        return np.concatenate(values)

    def _table(self) -> pd.DataFrame:
        names = pd.Index(self._labels, dtype=object)
        return pd.DataFrame(self.counts, names.rename("actual"), names.rename("predicted"))

    def _caption(self) -> str:
        caption = f"accuracy {self.accuracy:.3f} ({self.counts.trace():,} of "
        if self._origin and self._origin.retested:
            return caption + f"{self._n:,} predictions; some rows were tested more than once)"
        return caption + f"{counted(self._n, 'row')})"

    def __repr__(self) -> str:
        return f"{self._table().to_string(max_rows=30, max_cols=30)}\n{self._caption()}"

    def _repr_html_(self) -> str:
        table = self._table().to_html(border=0, max_rows=30, max_cols=30)
        return f"{table}<p>{html.escape(self._caption())}</p>"


def tally(rows: Rows) -> ConfusionMatrix:
    """Count rows that are already checked, and keep them."""
    classes = rows.classes or ()
    cells, k = rows.actual * len(classes) + rows.predicted, len(classes)
    counts = np.bincount(cells, minlength=k * k).reshape(k, k)
    return ConfusionMatrix(frozen(counts), classes, _cells=cells, _origin=rows)


def confusion(actual: Column, predicted: Column, *, labels: Column = None) -> ConfusionMatrix:
    """Count how often each actual class (a row) got each prediction (a column).

    Lessons 09 and 10 teach it. See `roc` for scores, and `catalogue` for the metrics.

    Parameters
    ----------
    actual, predicted : array-like
        A class label for each row.
    labels : array-like, optional
        The classes in the order wanted. It must cover every label that occurs. By default they
        are sorted, or in the order of an ordered categorical.

    Examples
    --------
    >>> confusion(["cat", "cat", "dog", "dog"], ["cat", "dog", "dog", "dog"])
    predicted  cat  dog
    actual
    cat          1    1
    dog          0    2
    accuracy 0.750 (3 of 4 rows)
    """
    truth, guess = _inputs.paired_labels(actual, predicted, labels)
    k = len(truth.classes)
    cells = truth.codes * k + guess.codes  # each row's cell, counting along the matrix's rows
    counts = np.bincount(cells, minlength=k * k).reshape(k, k)
    return ConfusionMatrix(frozen(counts), truth.classes, _cells=cells)
