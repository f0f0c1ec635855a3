"""Intervals give the published values, and cover the truth about as often as they say."""

import warnings

import numpy as np
import pytest
from pytest import approx  # noqa: PT013
from scipy import stats
from sklearn.naive_bayes import GaussianNB

from coursetools import EvaluationWarning, InputError, datasets, metrics, simulation, splits
from coursetools.metrics import _ranks
from coursetools.validation import evaluate

WORLD = simulation.TwoGaussians(prevalence=0.3)


@pytest.mark.parametrize(
    ("successes", "n", "method", "ends"),
    [
        (81, 263, "wilson", (0.2553, 0.3662)),
        (81, 263, "exact", (0.2527, 0.3676)),
        (0, 20, "wilson", (0, 0.1611)),
        (0, 20, "exact", (0, 0.1684)),
    ],
)
def test_newcombes_values(successes, n, method, ends):
    found = metrics.proportion_interval(successes, n, method=method)
    assert (found.low, found.high) == approx(ends, abs=5e-5)


@pytest.mark.parametrize("method", ["wilson", "exact"])
@pytest.mark.parametrize("level", [0.5, 0.9, 0.999])
def test_proportions_agree_with_scipy(method, level):
    for k in range(8):
        found = metrics.proportion_interval(k, 7, method=method, level=level)
        assert (found.low, found.high) == approx(stats.binomtest(k, 7).proportion_ci(level, method))
        assert found.estimate in found


@pytest.mark.parametrize(
    ("metric", "successes", "n"),
    [
        ("accuracy", 9, 12),
        ("error_rate", 3, 12),
        ("recall", 6, 8),
        ("sensitivity", 6, 8),
        ("precision", 6, 7),
        ("specificity", 3, 4),
        ("fpr", 1, 4),
        ("npv", 3, 5),
    ],
)
def test_each_proportion_rests_on_its_own_rows(metric, successes, n):
    matrix = metrics.confusion([1] * 8 + [0] * 4, [0, 0] + [1] * 7 + [0] * 3)
    assert matrix.interval(metric) == metrics.proportion_interval(successes, n)


@pytest.mark.parametrize("decimals", [0, 9])
def test_the_fast_bootstrap_of_auc_is_a_plain_resampling(decimals):
    rng = np.random.default_rng(0)
    positives, negatives = (
        np.sort(rng.normal(m, 1, n).round(decimals)) for m, n in [(1, 9), (0, 14)]
    )
    draws = np.random.default_rng(5)
    low, high = negatives[_ranks._draw(draws, 30, 14)], positives[_ranks._draw(draws, 30, 9)]
    plain = (np.sign(high[:, :, None] - low[:, None]).mean(axis=(1, 2)) + 1) / 2
    assert _ranks.resampled_areas(positives, negatives, 30, 5) == approx(plain)


def test_coverage_on_300_rows():
    hits, alarms = 0.3 * WORLD.tpr(0), 0.7 * WORLD.fpr(0)
    f1, recall, held = 2 * hits / (hits + alarms + 0.3), WORLD.tpr(0), []
    for seed in range(300):
        data = WORLD.sample(300, seed)
        y, x = data.y.to_numpy(), data.X["x"].to_numpy()
        matrix, curve = metrics.confusion(y, x >= 0), metrics.roc(y, x)
        held.append(
            [
                recall in matrix.interval("recall"),
                recall in matrix.interval("recall", method="exact"),
                recall in matrix.interval("balanced_accuracy", rounds=300, seed=seed),
                f1 in matrix.interval("f1", rounds=300, seed=seed),
                WORLD.auc in curve.interval(),
                WORLD.auc in curve.interval("bootstrap", rounds=300, seed=seed),
            ]
        )
    assert np.mean(held, axis=0) == approx(0.95, abs=0.04)  # three standard errors of the count


def test_delong_near_one():
    found = metrics.roc([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6]).interval()
    assert (found.estimate, found.low, found.high) == approx((8 / 9, 0.5809, 1), abs=5e-5)
    for method in ["delong", "bootstrap"]:
        with pytest.warns(EvaluationWarning, match="degenerate"):
            found = metrics.roc([0, 0, 0, 1, 1, 1], range(6)).interval(method)
        assert (found.estimate, found.low, found.high) == (1, 1, 1)


def test_an_interval_that_cannot_be_had_says_why():
    matrix = metrics.confusion([1, 1, 0], [0, 0, 0])
    for method in ["wilson", "bootstrap"]:
        found = matrix.interval("precision", method=method)
        assert np.isnan([found.estimate, found.low, found.high]).all()
        assert repr(found) == "undefined (no row was predicted 1)"
    assert "a class has only one row" in repr(metrics.roc([1, 0, 0], [3, 1, 4]).interval())


def test_a_bootstrap_that_often_loses_a_class_warns():
    matrix = metrics.confusion([1, 1] + [0] * 30, [1, 0] + [0] * 30)
    with pytest.warns(EvaluationWarning, match="undefined in"):
        matrix.interval("balanced_accuracy")


def test_pooled_results_know_where_they_came_from():
    data = WORLD.sample(200)

    def pooled(partition):
        run = evaluate(GaussianNB(), data.X, data.y, partition)
        return [lambda: run.confusion().interval("accuracy"), lambda: run.roc().interval()]

    for ask in pooled(splits.kfold(data.y, 5)):
        assert ask().low < ask().high
    for ask in pooled(splits.kfold(data.y, 5, repeats=2)) + pooled(splits.bootstrap(data.y, 3)):
        with pytest.raises(InputError, match="more than once"):
            ask()
    for ask in pooled(splits.kfold(data.y, 4, groups=np.arange(200) // 10)):
        with pytest.warns(EvaluationWarning, match="groups"):
            ask()


def test_the_seed_settles_the_bootstrap():
    iris = datasets.iris()
    matrix = metrics.confusion(iris.y, iris.y.shift(9, fill_value="setosa"))
    with warnings.catch_warnings(action="error"):
        first, again, other = (matrix.interval("f1", average="macro", seed=s) for s in (1, 1, 2))
    assert first == again != other
    assert first.method == "bootstrap"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.interval("f1", method="wilson"), "plain proportion"),
        (lambda m: m.interval("recall", average="macro", method="exact"), "plain proportion"),
        (lambda m: m.interval("auc"), "Choose one of"),
        (lambda m: m.interval("accuracy", level=95), "such as 0.95"),
        (lambda m: m.interval("f1", rounds=0), "rounds"),
        (lambda m: metrics.proportion_interval(5, 4), "from 0 to 4"),
        (lambda m: metrics.proportion_interval(0.8, 10), "whole number"),
        (lambda m: metrics.proportion_interval(0, 0), "at least 1"),
    ],
)
def test_bad_requests_are_refused(call, message):
    with pytest.raises(InputError, match=message):
        call(metrics.confusion([0, 1, 1], [0, 1, 0]))
