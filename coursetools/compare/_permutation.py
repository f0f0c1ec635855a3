"""The permutation test: whether a model does better than if the features meant nothing."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coursetools import _inputs, _parallel
from coursetools._errors import InputError, warn
from coursetools._inputs import Column, Label, Table
from coursetools._results import Floats, Positions, frozen, number
from coursetools.compare._comparison import Comparison
from coursetools.metrics import MetricLike, definition
from coursetools.splits import Partition
from coursetools.validation import Evaluation
from coursetools.validation._evaluate import prepare
from coursetools.validation._evaluation import kept
from coursetools.validation._fitting import Job, is_pairwise
from coursetools.validation._running import run


@dataclass(frozen=True, eq=False, repr=False)
class PermutationTest(Comparison):
    """A score beside those of shuffled data. `permutation_test` makes one.

    `statistic` is the score, `difference` is the score minus the mean of `null`, and the p-value is
    one-sided.

    Attributes
    ----------
    null : ndarray
        The score in each round of shuffling.
    """

    null: Floats = field(kw_only=True)

    def _sentence(self) -> str:
        usual = number(self.statistic - self.difference)
        gap = f"{self._measured.title} is {number(self.statistic)}, against {usual} when shuffled"
        if self.p_value < 0.05:
            return (
                f"{gap}: luck would seldom do so well ({self._evidence}), which suggests a signal."
            )
        if self.p_value == 1 / (1 + np.count_nonzero(~np.isnan(self.null))):
            return (
                f"{gap}: no shuffle did as well, but so few cannot give p < 0.05 "
                f"({self._evidence}). Use more rounds."
            )
        return f"{gap}: luck could do as well ({self._evidence}), so no signal is shown."


@dataclass(frozen=True, eq=False)
class _Shuffling:
    job: Job
    actual: NDArray[Any]
    partition: Partition
    groups: Positions | None
    seed: int
    shortcuts: bool
    options: dict[str, Any]  # for Evaluation.score

    def run(self, job: Job, actual: NDArray[Any]) -> Evaluation:
        scores = definition(self.options["metric"] or "accuracy").needs in (
            "scores",
            "probabilities",
        )
        outcome, sizes = run(
            job, actual, self.partition, n_jobs=1, shortcuts=self.shortcuts, scores=scores
        )
        return kept(job, self.partition, actual, outcome, sizes)


def _round(plan: _Shuffling, i: int) -> float:
    rng, job, actual = np.random.default_rng([plan.seed, i]), plan.job, plan.actual
    groups = np.zeros(len(actual), dtype=np.intp) if plan.groups is None else plan.groups
    first = np.unique(groups, return_index=True)[1]
    if len(first) > 1 and np.array_equal(actual[first][groups], actual):
        source = rng.permutation(first)[groups]  # a group has one target, so groups swap theirs
        return plan.run(replace(job, y=job.y[source]), actual[source]).score(**plan.options).mean
    # Moving the features, not the targets, leaves stratified folds stratified. Otherwise the
    # shuffled scores would be a little too low, and the p-value too small.
    source = np.empty_like(groups)
    source[groups.argsort(kind="stable")] = np.lexsort((rng.random(len(groups)), groups))
    X = _inputs.take(job.X, source)
    if is_pairwise(job.model):
        X = _inputs.take(X.T, source).T
    return plan.run(replace(job, X=X), actual).score(**plan.options).mean


def permutation_test(
    model: Any,
    X: Table,
    y: Column,
    partition: Any,
    *,
    rounds: int = 1000,
    seed: int = 0,
    metric: MetricLike | None = None,
    positive: Label | None = None,
    average: str | None = None,
    groups: Column = None,
    n_jobs: int | None = None,
    shortcuts: bool = True,
) -> PermutationTest:
    """Evaluate a model many times with features and targets paired at random, as luck would.

    The p-value is the share of scores at least as good as the real one, the real one included.
    Lesson 21 teaches it. See Ojala and Garriga (2010).

    Parameters
    ----------
    model, X, y, partition, n_jobs, shortcuts
        As for `coursetools.validation.evaluate`.
    rounds, seed : int
        How many shuffles, and their seed.
    metric, positive, average
        As for `coursetools.validation.Evaluation.score`. By default, accuracy or RMSE.
    groups : array-like, optional
        Rows are shuffled within their group. If each group has a single target, whole groups swap.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from coursetools import datasets, splits
    >>> iris = datasets.iris()
    >>> permutation_test(GaussianNB(), iris.X, iris.y, splits.kfold(iris.y), rounds=99).p_value
    0.01
    """
    rounds, seed = _inputs.whole(rounds, "rounds", 1), _inputs.seed(seed)
    job, actual, splits = prepare(model, X, y, partition, groups)
    if splits.grouped and groups is None:
        warn(
            "The partition keeps groups whole, but the shuffles do not know them, so the p-value "
            "may be too small. Pass groups to permutation_test too."
        )
    codes = None if groups is None else _inputs.groups(groups)
    options = {"metric": metric, "positive": positive, "average": average}
    plan = _Shuffling(job, actual, splits, codes, seed, shortcuts, options)
    real = plan.run(job, actual)
    options["metric"] = metric = real._usual_metric if metric is None else metric
    found = real.score(metric, positive=positive, average=average)
    score, metric, chosen = found.mean, found.metric, found._definition
    if math.isnan(score):
        raise InputError(f"There is nothing to test: {metric} is {score!r}. Choose another metric.")
    null = np.array(_parallel.each(_round, plan, range(rounds), rounds, "round", n_jobs))
    defined = null[~np.isnan(null)]
    ahead = (defined - score) * (1 if chosen.higher_is_better else -1)
    p_value = (1 + int(np.sum(ahead >= -1e-12 * abs(score)))) / (1 + len(defined))
    difference = score - float(defined.mean()) if len(defined) else math.nan
    test = "permutation test"
    return PermutationTest(
        test, metric, score, p_value, difference, null=frozen(null), _definition=chosen
    )
