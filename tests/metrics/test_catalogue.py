"""Every entry of the catalogue, against a peer and in every place that takes a metric."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.naive_bayes import GaussianNB

from coursetools import InputError, compare, metrics, report, simulation, splits, validation
from scripts.catalogue import table
from tests.lessons.reading import ROOT


def swapped(peer):
    return lambda actual, said, **weights: peer(1 - actual, 1 - said, **weights)


def one_minus(peer):
    return lambda *pair, **weights: 1 - peer(*pair, **weights)


# A new metric needs a line here: a function of (actual, what it needs, sample_weight).
PEERS = {
    "accuracy": sk.accuracy_score,
    "error_rate": sk.zero_one_loss,
    "balanced_accuracy": sk.balanced_accuracy_score,
    "macro_f1": lambda *pair, **weights: sk.f1_score(*pair, average="macro", **weights),
    "kappa": sk.cohen_kappa_score,
    "mcc": sk.matthews_corrcoef,
    "auc": sk.roc_auc_score,
    "recall": sk.recall_score,
    "precision": sk.precision_score,
    "specificity": swapped(sk.recall_score),
    "npv": swapped(sk.precision_score),
    "fpr": one_minus(swapped(sk.recall_score)),
    "f1": sk.f1_score,
    "average_precision": sk.average_precision_score,
    "brier": sk.brier_score_loss,
    "log_loss": sk.log_loss,
    "rmse": sk.root_mean_squared_error,
    "mae": sk.mean_absolute_error,
    "mse": sk.mean_squared_error,
    "r2": sk.r2_score,
}


@pytest.fixture(params=metrics.catalogue().index)
def metric(request):
    return metrics.definition(request.param)


@pytest.fixture(scope="module")
def studies():
    """For classes and for numbers: the data, and two models' runs on it."""
    found = {}
    for numeric, population, models in [
        (False, simulation.ManyGaussians(3, 2), [GaussianNB(), GaussianNB(var_smoothing=9)]),
        (True, simulation.NoisyLine(3), [LinearRegression(), Ridge(300)]),
    ]:
        data = population.sample(120)
        folds = splits.kfold(data.y, 3)
        found[numeric] = (
            data,
            models,
            [validation.evaluate(m, data.X, data.y, folds) for m in models],
        )
    return found


def given(run, metric):
    """The actual values of each split, and what the metric needs."""
    made = run.predictions
    said = (
        run.probabilities[1] if metric.needs in ("scores", "probabilities") else made["predicted"]
    )
    return [(made["actual"][made["split"] == i], said[made["split"] == i]) for i in range(3)]


def test_it_agrees_with_its_peer_under_every_name(metric, studies):
    run = studies[metric.needs == "numbers"][2][0]
    expected = [PEERS[metric.name](*pair) for pair in given(run, metric)]
    for name in (metric.name, metric.title, metric.name.upper(), *metric.synonyms):
        assert run.score(name).per_split == pytest.approx(expected)
    assert pickle.loads(pickle.dumps(run.score(metric))).pooled == run.score(metric).pooled
    assert all(metric.lowest <= value <= metric.highest for value in expected)


def test_a_rows_influence_is_how_the_peer_moves_with_its_weight(metric):
    rng = np.random.default_rng(0)
    actual, predicted, scores = *rng.integers(2, size=(2, 12)), rng.integers(1, 6, 12) / 7
    if metric.needs == "numbers":
        actual, predicted, scores = *rng.normal(size=(2, 12)), None
    rows = metrics.predictions(actual, predicted, scores)._rows
    influence = metric._about(rows, None, None)._influence(rows)
    said = scores if metric.needs in ("scores", "probabilities") else predicted
    moved = [PEERS[metric.name](actual, said, sample_weight=1 + 1e-6 * row) for row in np.eye(12)]
    assert influence.values == pytest.approx(
        (np.array(moved) - influence.estimate) / 1e-6, abs=1e-4
    )
    assert influence.weights.sum() == pytest.approx(1)


def test_it_works_wherever_a_metric_is_taken(metric, studies):
    data, models, runs = studies[metric.needs == "numbers"]
    name, interval = metric.title, runs[0].interval(metric.title)
    assert metric.lowest <= interval.low < interval.estimate < interval.high <= metric.highest
    assert interval.estimate == pytest.approx(runs[0].score(name).mean, rel=0.1)

    [pair] = compare.pairs(dict(zip("xy", runs, strict=True)), name).itertuples()
    assert pair.difference * (1 if metric.higher_is_better else -1) >= 0
    assert pair.p_value == compare.corrected_t(*runs, name).p_value
    assert 0 <= compare.newcombe(*runs, name).p_value <= 1
    folds = splits.kfold(data.y, 3)
    test = compare.permutation_test(models[0], data.X, data.y, folds, metric=name, rounds=9)
    assert test.p_value == 0.1  # which holds its direction too

    result = report.evaluate(data, {"x": models[0]}, metric=name, prepare=False)
    again = validation.evaluate(models[0], data.X, data.y, splits.kfold(data.y))
    assert vars(result.metrics[result.metric]) == pytest.approx(vars(again.interval(name)))
    assert result.to_dict()["metrics"][metric.name]["method"] == again.interval(name).method


@pytest.mark.parametrize("groups", [None, np.arange(40) // 2])
def test_a_documented_call_returns_what_score_prints(metric, studies, groups):
    actual, said = given(studies[metric.needs == "numbers"][2][0], metric)[0]
    role = "scores" if metric.needs in ("scores", "probabilities") else "predicted"
    result = report.score(actual, **{role: said}, groups=groups, metric=metric.name)
    calls = [metrics.predictions(actual, **{role: said}, groups=groups).interval(metric)]
    printed = result.metrics[metric.name]
    if metric.needs == "numbers":
        calls.append(metrics.regression(actual, said).interval(metric, groups=groups))
    elif metric.needs == "labels":
        matrix = metrics.confusion(actual, said)
        calls.append(matrix.interval(metric, method=printed.method, groups=groups))
    elif metric.name == "auc":
        calls.append(metrics.roc(actual, said).interval(printed.method, groups=groups))
    for call in calls:
        assert vars(call) == pytest.approx(vars(printed))


@pytest.mark.parametrize("name", ["recall", "f1", "auc", "average_precision"])
@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_averages_over_three_classes(name, average):
    rng = np.random.default_rng(0)
    y = rng.choice(3, 90, p=[0.5, 0.3, 0.2])
    run = validation.evaluate(GaussianNB(), rng.normal(y)[:, None], y, splits.holdout(y))
    made = run.predictions
    pair = made["actual"], made["predicted"]
    if metrics.definition(name).needs == "scores":
        pair = pd.get_dummies(made["actual"]), run.probabilities
    interval = run.interval(name, average=average)
    assert interval.low < PEERS[name](*pair, average=average) == pytest.approx(interval.estimate)
    assert run.score("log_loss").mean == pytest.approx(
        sk.log_loss(made["actual"], run.probabilities)
    )


@pytest.mark.parametrize(("numeric", "function"), [(False, sk.f1_score), (True, sk.max_error)])
def test_a_function_is_a_metric(studies, numeric, function):
    data, models, runs = studies[numeric]
    expected = [function(*pair) for pair in given(runs[0], metrics.definition(function))]
    assert runs[0].score(function).per_split == pytest.approx(expected)
    folds = splits.kfold(data.y, 3)
    test = compare.permutation_test(models[0], data.X, data.y, folds, metric=function, rounds=9)
    assert (test.metric, test.p_value) == (function.__name__, 0.1)


def test_a_function_gets_a_bootstrap_interval_and_leads_a_report(studies):
    def typical(actual, predicted):
        return np.median(np.abs(actual - predicted))

    data, models, _ = studies[True]
    result = report.evaluate(data, {"weak": models[1], "line": models[0]}, metric=typical)
    found = result.metrics["typical"]
    assert (result.best, found.method, found.low < found.estimate) == ("line", "bootstrap", True)


@pytest.mark.parametrize("name", ["acuracy", "neg_mean_squared_error", "", None, 3])
def test_an_unknown_name_is_refused(studies, name):
    for _, _, [run, _] in studies.values():
        with pytest.raises(InputError, match="Choose one of 'accuracy'"):
            run.score(name)


def test_the_docs_table_is_the_catalogue():

    assert table() in (ROOT / "docs" / "metrics.md").read_text("utf-8")
