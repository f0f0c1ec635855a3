"""Numbers at the ends of what floats hold, and classes that never occur."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from coursetools import EvaluationWarning, InputError, metrics, report, splits, validation


@pytest.mark.parametrize("sign", [1, -1])
def test_probabilities_that_round_to_an_end_are_ranked_by_the_decision_scores(sign):
    x = sign * np.array([-3, -2, -1, 1, 2, 3, 4000, 5000, 6000, 7000])[:, None]
    y = np.array([0, 0, 0, 1, 1, 1, 0, 0, 1, 1])
    run = validation.evaluate(LogisticRegression(), x, y, [(range(6), range(6, 10))])
    assert set(run.probabilities[1]) == {1}
    assert [run.score("auc", positive=label).mean for label in (0, 1)] == [1, 1]
    assert (run.roc().auc, run.score("average_precision").mean) == (1, 1)
    assert run.roc().thresholds[1:] == pytest.approx(1)


@pytest.mark.parametrize("form", [list, np.array, pd.Series])
@pytest.mark.parametrize("start", [2**53, -(2**62), 10**30])
def test_long_whole_numbers_do_not_tie(form, start):
    assert metrics.roc([0, 1, 0, 1], form([start + i for i in (0, 1, 1, 2)])).auc == 0.875


@pytest.mark.parametrize("unit", [1e-170, 1e-300, 1e170])
def test_errors_are_the_same_in_any_unit(unit):
    actual, predicted = np.array([10.0, 20, 30, 45]), np.array([12.0, 20, 26, 44])
    plain, scaled = (metrics.regression(actual * u, predicted * u) for u in (1, unit))
    assert (scaled.r2, scaled.rmse / unit) == pytest.approx((plain.r2, plain.rmse))
    assert scaled.interval("rmse").high / unit == pytest.approx(plain.interval("rmse").high)


def test_a_class_with_no_rows_has_no_weight():
    actual, predicted = list("aabb"), list("acbb")
    matrix, answers = metrics.confusion(actual, predicted), metrics.predictions(actual, predicted)
    found = [
        matrix.balanced_accuracy,
        *matrix.report()["recall"][["macro avg", "weighted avg"]],
        answers.measure("recall", average="weighted"),
        report.score(actual, predicted).metrics["balanced_accuracy"].estimate,
    ]
    assert found == [0.75] * 5


def test_a_fold_that_lacks_a_class_has_no_balanced_accuracy():
    y = np.arange(12) % 2
    run = validation.evaluate(GaussianNB(), np.arange(12.0)[:, None], y, splits.leave_one_out(y))
    assert "no row is actually" in repr(run.score("balanced_accuracy"))


@pytest.mark.parametrize("stray", [1.00001, -0.001, np.inf])
def test_a_score_that_is_no_probability_is_named(stray):
    result = report.score([0, 1, 1, 0], scores=[0.1, 0.9, stray, 0.3])
    assert "brier" not in result.metrics
    assert f"row 2 (counting from 0) has the score {stray}" in " ".join(result.notes)


@pytest.mark.parametrize("wrap", [lambda model: model, make_pipeline])
def test_a_search_inside_the_bootstrap_is_warned_of(wrap):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(40, 2)), np.arange(40) % 2
    search, draws = (
        GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1]}, cv=2),
        splits.bootstrap(y, 1),
    )
    with pytest.warns(EvaluationWarning, match="copies of a row"):
        validation.evaluate(wrap(search), X, y, draws)
    validation.evaluate(
        wrap(search.set_params(cv=GroupKFold(2))), X, y, draws, groups=np.arange(40)
    )


def test_groups_are_never_matched_to_the_wrong_rows():
    y = np.arange(20) % 2
    run = validation.evaluate(GaussianNB(), np.arange(20.0)[:, None], y, splits.kfold(y, 2))
    with pytest.raises(InputError, match="order of the splits"):
        run.confusion().interval("accuracy", groups=np.arange(20))
    with pytest.raises(InputError, match="20 rows but groups has 3"):
        metrics.roc(y, np.arange(20)).interval(groups=[1, 2, 3])
