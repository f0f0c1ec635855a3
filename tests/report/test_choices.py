"""What `report.evaluate` does with awkward data, and that it says so."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from coursetools import InputError, report
from coursetools.report import _models, _plan
from tests.report.making import assert_reproduced, codes, people, run_listing

ROWS = np.arange(40)


def test_columns_that_no_model_can_use_are_named_with_the_reason():
    data = people(
        comment=[f"came in on day {i} feeling rather tired" for i in ROWS],
        record_id=ROWS + 100,
        seen=pd.date_range("2024-01-01", periods=40),
        unit="kg",
        blank=np.nan,
        ticked=np.where(ROWS % 3, None, "x"),
        town=["rare"] + ["here", "there", None] * 13,
        once=[1.0, 2.0] + [np.nan] * 38,
        groups=ROWS // 14,
    )
    result = report.evaluate(data, "logistic", drop="Height")
    assert result.to_dict()["dropped"] == {
        **{"height": "asked", "comment": "text", "record_id": "identifier"},
        **{"seen": "date", "unit": "constant", "blank": "empty"},
    }
    assert result.to_dict()["features"] == ["weight", "once", "ticked", "town"]
    for flag in ("--keep record_id", "--time seen", "--positive ill"):
        assert flag in " ".join(result.notes)
    assert result.to_dict()["positive"] is None
    assert "recall" not in result.metrics
    few = people(groups=ROWS // 20, record_id=ROWS)
    assert "record_id" in report.evaluate(few, "tree", keep="record_id").to_dict()["features"]


class Spy(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        # Only a scaler that was fitted on these very rows leaves them with a mean of 0.
        assert X[:, :3].mean(axis=0) == pytest.approx(0, abs=1e-9)
        assert X[:, 3:].any(axis=0).all(), "a category that only the test rows have"
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        return self.classes_[[0] * len(X)]


def test_preparation_sees_only_the_training_rows():
    data = people(gaps=np.where(ROWS % 4, ROWS**2, np.nan), town=["rare"] + ["a", "b", "c"] * 13)
    result = report.evaluate(data, Spy())
    assert codes(result) == ["no_better_than_baseline", "few_rows"]
    assert "auc" not in result.metrics


def test_own_models_are_seeded_in_a_copy_and_their_listing_runs():
    tree = DecisionTreeClassifier(max_features=1)
    picky = make_pipeline(make_column_transformer(("passthrough", ["weight"])), GaussianNB())
    models = {"tree": tree, "picky": picky, "svm": SVC(C=2), "spy": Spy()}
    data = people(12, groups=np.arange(12) // 6)
    result = report.evaluate(data, models, positive="ill")
    assert tree.random_state is None
    assert "SVC(C=2, random_state=0)" in result.code
    assert_reproduced(run_listing(result.code, data=data, models=models), result.models)


def test_a_class_of_one_row_is_left_out_in_the_listing_too():
    data = people(12, groups=np.arange(12) // 4)
    data = replace(
        data, y=data.y.where(data.y.index != 5, "wel"), X=data.X.set_axis([0, 1], axis=1)
    )
    result = report.evaluate(data, "bayes")
    assert (result.rows, codes(result)[-2:]) == (11, ["rare_class", "few_groups"])
    assert_reproduced(run_listing(result.code, data=data), result.models)


@pytest.mark.parametrize("groups", [None, np.arange(36) % 3])
def test_time_never_trains_on_the_present_or_on_a_tested_group(groups):
    time = np.arange(36) // 5
    data = people(36, groups=groups, time=time)
    data = replace(data, y=data.y.where(time > 2, "ill"))  # nothing to learn from at first
    result = report.evaluate(data, "bayes")
    folds = list(result._plan.partition)
    for train, test in folds:
        assert time[train].max() < time[test].min()
        assert groups is None or set(groups[train]).isdisjoint(groups[test])
    tested = np.concatenate([test for _, test in folds])
    assert len(set(tested)) == len(tested) == result.to_dict()["tested_rows"]
    assert_reproduced(run_listing(result.code, data=data), result.models)


@pytest.mark.parametrize(
    ("sizes", "name"),
    [
        ((3, 3), "stratified 3-fold cross-validation"),
        ((7, 90), "stratified 7-fold cross-validation"),
        ((900, 900), "stratified 10-fold cross-validation"),
        ((3000, 3000), "stratified 5-fold cross-validation"),
        ((9000, 12_000), "a stratified hold-out of one fifth"),
        ((90, 21_000), "stratified 3-fold cross-validation"),
    ],
)
def test_the_partition_suits_the_size(sizes, name):
    assert _plan.choose(pd.Series(np.repeat([0, 1], sizes)), True, None, None, 0).name == name


def test_large_data_gets_models_that_scale():
    entrants = _models.choose(None, [40] * 50, 2, 100_000, 80_000, 0, True)
    assert list(entrants) == ["baseline", "logistic", "boosting", "forest"]
    assert entrants["logistic"].encoder.sparse_output
    assert entrants["forest"].estimator.max_samples == 5000


def test_whole_numbers_are_classes_only_if_they_repeat_and_the_other_reading_is_offered():
    grades = people(12, labels=(1, 2, 3))
    result = report.evaluate(grades, "tree")
    assert (result.task, "--task regression" in result.notes[0]) == ("classification", True)
    assert "rmse" in report.evaluate(grades, "tree", task="regression").metrics
    assert report.evaluate(people(12, labels=range(12)), "tree").task == "regression"
    halves = report.evaluate(people(8, (0.5, 1.5)), "tree", task="classification", positive="1.5")
    assert halves.to_dict()["classes"] == ["0.5", "1.5"]


def test_repeated_people_without_groups_are_pointed_out():
    [found, *_] = report.evaluate(people(15, patient=np.arange(15) // 3), "tree").findings
    assert (found.code, found.columns) == ("possible_groups", ("patient",))
    assert "--groups patient" in found.message


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        (people(labels=["ill"]), {}, "single class"),
        (people(5), {}, "only 5 usable rows"),
        (people(labels=[f"p{i}" for i in ROWS]), {}, "each have only one row"),
        (people(1001, labels=[f"p{i}" for i in range(1001)]), {}, "limit is 1,000 classes"),
        (people(labels=[2.5]), {}, "same in every row"),
        (people(groups=[1] * 40), {}, "same group"),
        (people(groups=ROWS % 2), {}, "at least two groups"),
        (people(time=[1] * 40), {}, "same time"),
        (people(time=ROWS % 2), {}, "No period can be predicted"),
        (people(big=np.r_[1e300, ROWS[1:]]), {}, "'big' holds 1e\\+300"),
        (people(), {"drop": "wieght"}, "Did you mean 'weight'"),
        (people(), {"drop": ["weight", "height"]}, "No column is left"),
        (people(unit="kg"), {"keep": "unit"}, "same value in every row"),
        (people(), {"positive": "sick"}, "not among the labels"),
        (people(labels=ROWS), {"positive": 1}, "this is regression"),
        (people(), {"task": "regression"}, "holds the text 'ill'"),
        (people(), {"models": "magic"}, "Choose one of"),
        (people(), {"models": "baseline"}, "always there"),
        (people(), {"models": LinearRegression()}, "is for regression"),
        (people(), {"metric": "rmse"}, "Choose one of 'accuracy'"),
        (people(), {"metric": "recall"}, "--positive"),
        ("data.csv", {}, "datasets.read"),
    ],
)
def test_what_cannot_be_evaluated_is_refused_with_the_cause(data, settings, message):
    with pytest.raises(InputError, match=message):
        report.evaluate(data, **settings)


def test_a_model_cannot_take_the_baselines_place():
    with pytest.raises(InputError, match="another name"):
        report.evaluate(people(), {"baseline": GaussianNB(), "mine": "tree"})


def test_a_report_keeps_its_own_copy_of_the_predictions():
    numbers = np.linspace(0, 1, 20)
    amounts, ranks = report.score(numbers, numbers[::-1]), report.score([0, 1] * 10, None, numbers)
    before = amounts.summary, ranks._tested[ranks.best].rows.probabilities.tolist()
    numbers *= 100
    assert (amounts.summary, ranks._tested[ranks.best].rows.probabilities.tolist()) == before


def test_predictions_are_read_by_the_names_of_columns(tmp_path):
    (path := tmp_path / "test.csv").write_text("a,b\n1,0\n0,0\n")
    with pytest.raises(InputError, match="actual is of type NoneType"):
        report.read_predictions(path, actual=None, scores="b")


def test_the_figures_do_not_depend_on_the_jobs():
    data = people(
        60, gaps=np.where(np.arange(60) % 7, np.arange(60) % 5, np.nan), kind=list("abc") * 20
    )
    one, two = (report.evaluate(data, ["logistic", "neighbours"], n_jobs=n) for n in (1, 2))
    assert one.to_dict() == two.to_dict()
