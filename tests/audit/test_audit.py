import dataclasses
import importlib.util
import pickle
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GroupKFold, KFold, LeaveOneOut, LeavePOut, TimeSeriesSplit
from sklearn.neighbors import KNeighborsClassifier

from coursetools import InputError, audit, datasets, splits, validation


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def named(X, y, code="target_leak", **more):
    return [f.columns for f in audit.check(X, y, None, **more) if f.code == code]


def noise(rng, n=300):
    return pd.DataFrame(rng.normal(size=(n, 3)), columns=list("uvw"))


@pytest.mark.parametrize("name", ["iris", "penguins", "credit", "auto", "bikes", "vowels"])
def test_the_bundled_data_is_clean(name):
    data = getattr(datasets, name)()
    folds = splits.kfold(data.y, 5, groups=data.groups)
    folds = folds if data.time is None else splits.forward(data.y)
    assert not audit.check(data.X, data.y, folds, groups=data.groups, time=data.time)


def test_hypothyroid_has_repeated_records():
    data = datasets.hypothyroid()
    assert audit.check(data.X, data.y, splits.kfold(data.y)).codes == ("duplicate_rows",)


@pytest.mark.parametrize("partition", [splits.leave_one_out(8), LeaveOneOut(), KFold(8)])
def test_copies_explain_a_perfect_score(partition):
    X, y = np.repeat([[0], [1], [2], [3]], 2, axis=0), [0, 0, 1, 1, 0, 0, 1, 1]
    run = validation.evaluate(KNeighborsClassifier(1), X, y, partition)
    assert run.score("accuracy").mean == 1
    (finding,) = audit.check(X, y, partition, run=run)
    assert finding.code == "duplicate_rows"
    assert "8 of the 8 test rows" in finding.message
    grouped = splits.leave_one_out(y, groups=X[:, 0])
    assert validation.evaluate(KNeighborsClassifier(1), X, y, grouped).score("accuracy").mean == 0
    assert "duplicate_rows" not in audit.check(X, y, grouped).codes


def test_copies_are_found_behind_new_identifiers_and_missing_values():
    data = datasets.penguins()
    rows = np.r_[0:344, 0:40]
    X, y = data.X.iloc[rows].assign(id=range(384)), data.y.iloc[rows]
    assert audit.check(X, y, splits.kfold(y)).codes == ("identifier", "duplicate_rows")
    assert audit.check(X, y, splits.kfold(y, groups=rows)).codes == ("identifier",)


def test_resubstitution_tests_the_training_rows_and_the_bootstrap_does_not(rng):
    X, y = noise(rng), rng.normal(size=300)
    assert [f.lesson for f in audit.check(X, y, splits.resubstitution(y))] == ["02_resubstitution"]
    assert not audit.check(X, y, splits.bootstrap(y, 20))


@pytest.mark.parametrize("change", ["none", "gaps", "scaled", "slips"])
def test_the_two_counts_of_bikes_are_named(change, rng):
    data = datasets.bikes(include_counts=True)
    X = data.X.copy()
    if change == "gaps":
        X = X.mask(rng.random(X.shape) < 0.1)
    elif change == "scaled":
        X = X.assign(casual=X.casual / 7 + 1e6, registered=X.registered * -1e-9)
    elif change == "slips":
        X.loc[::100, "casual"] += 50
    assert named(X, data.y) == [("casual", "registered")]


def test_each_column_that_holds_a_class_is_named(rng):
    y = np.where(rng.random(300) < 0.2, "ill", "well")
    ill = y == "ill"
    X = noise(rng).assign(
        slips=np.where(ill ^ (np.arange(300) < 4), "B", "A"),
        ward=np.where(ill, rng.choice(list("abc"), 300), rng.choice(list("de"), 300)),
        treated=pd.Series(pd.date_range("2020-01-01", periods=300)).where(ill),
        bill=ill * rng.uniform(1, 9, 300),
        jittered=ill + rng.normal(0, 0.005, 300),
        far_apart=10 * ill + rng.normal(size=300),
    )
    assert named(X, y) == [("slips",), ("ward",), ("treated",), ("bill",), ("jittered",)]


def test_each_column_that_holds_a_quantity_is_named(rng):
    y = rng.integers(1, 50, 300) * 1.5
    X = noise(rng).assign(log=np.log(y), text=[f"${v}" for v in y], good=y + rng.normal(0, 3, 300))
    assert named(X, y) == [("log",), ("text",)]


def test_good_predictors_and_wide_noise_are_no_leak(rng):
    walk = rng.normal(1, 1, 5001).cumsum()
    assert not named(walk[:-1, None], walk[1:])
    X = noise(rng)
    assert not named(X, X @ [30, 50, 70] + rng.normal(size=300))
    assert not audit.check(rng.normal(size=(50, 5000)), np.arange(50) % 2, splits.kfold(50, 2))
    assert not named(rng.integers(2, size=(12, 1000)), np.arange(12) % 2)


def test_identifiers_are_told_from_amounts_dates_and_prose(rng):
    days = pd.date_range("2020-01-01", periods=300)
    X = noise(rng).assign(
        n=range(300),
        customerId=rng.integers(10**9, size=300),
        email=[f"p{i}@example.org" for i in range(300)],
        paid=rng.integers(10**9, size=300),
        when=days,
        written=days.strftime("%d/%m/%Y"),
        review=[f"I would give it {i} stars" for i in range(300)],
    )
    y = rng.normal(size=300)
    assert named(X, y, "identifier") == [("n",), ("customerId",), ("email",)]
    assert named(X, y, "identifier", time=days) == [("customerId",), ("email",)]


def test_groups_time_and_classes_are_checked_for_any_splitter(rng):
    X, y, groups = noise(rng), rng.normal(size=300), np.arange(300) % 10
    assert audit.check(X, y, KFold(), groups=groups).codes == ("shared_groups",)
    assert not audit.check(X, y, GroupKFold(), groups=groups)
    days = pd.date_range("2020-01-01", periods=300)
    for time in (days, days.strftime("%Y-%m-%d"), days.date, days.to_period("M"), range(300)):
        assert not audit.check(X, y, TimeSeriesSplit(), time=time)
        assert audit.check(X, y, TimeSeriesSplit(), time=time[::-1]).codes == ("shuffled_time",)
    iris = datasets.iris()
    (finding,) = audit.check(iris.X, iris.y, KFold(3))
    assert "'setosa' is missing from 1 of 3 training sets" in finding.message
    assert not audit.check(iris.X, iris.y, LeaveOneOut())
    assert audit.check(iris.X[:101], iris.y[:101], LeaveOneOut()).codes == ("missing_class",)


def test_a_useful_model_need_not_beat_the_majority(rng):
    y = np.arange(1000) < 50
    X, folds = rng.normal(size=(1000, 1)) + 0.8 * y[:, None], splits.kfold(y, 3)
    for model in (LogisticRegression(), LogisticRegression(class_weight="balanced")):
        run = validation.evaluate(model, X, y, folds)
        assert run.score("accuracy").pooled <= 0.95
        assert not audit.check(X, y, folds, run=run)
    (finding,) = audit.check(X, y, None, run=validation.evaluate(DummyClassifier(), X, y, folds))
    assert (finding.code, finding.lesson) == ("no_better_than_baseline", "18_imbalance_and_costs")
    assert "0.950 against 0.950" in finding.message


def test_a_regressor_is_compared_with_the_mean_of_its_training_rows(rng):
    X = noise(rng)
    y, folds = X.u + np.arange(300) / 100, splits.forward(300)
    assert not audit.check(X, y, folds, run=validation.evaluate(LinearRegression(), X, y, folds))
    run = validation.evaluate(DummyRegressor(), X, y, folds)
    rmse = f"{run.score('rmse').pooled:.3f}"
    assert f"{rmse} against {rmse}" in audit.check(X, y, folds, run=run)[0].message
    with pytest.raises(InputError, match="other rows"):
        audit.check(X, y + 1, folds, run=run)


def test_many_splits_take_little_memory(rng):
    n = 20_000
    X, y = rng.normal(size=(n, 2)), rng.integers(2, size=n)
    tracemalloc.start()
    found = audit.check(X, y, LeaveOneOut(), groups=np.arange(n) // 2, time=np.arange(n))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.codes == ("shared_groups", "shuffled_time")
    assert peak < 1000 * n
    assert "first 500 of 199,990,000" in audit.check(X, X[:, 0] ** 2, LeavePOut(2)).unchecked[0]


def test_odd_tables_are_read(rng):
    y = np.arange(40) % 2
    odd = pd.DataFrame(
        {
            "lists": [[i % 3] for i in range(40)],
            "mixed": [1, "a", None, 2.5, True] * 8,
            "empty": np.nan,
            "huge": [np.inf, 1e300, -1e300, 0, 1] * 8,
            "nullable": pd.array([1, None, 3, 4, 5] * 8, dtype="Int64"),
            "leak": pd.Categorical(y),
        }
    )
    assert named(odd, y) == [("leak",)]
    table = np.column_stack([rng.normal(size=40), y])
    for X in (table, table.tolist(), sparse.csr_array(table), table[:, :, None]):
        assert named(X, y) == [(1,)]
    assert not named(table, np.zeros(40))
    assert not named([[1.0]], [2.5])


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"y": [0, 1]}, "same rows"),
        ({"partition": 5}, "partition must give"),
        ({"partition": splits.leave_one_out(9)}, "made for 9 rows"),
        ({"partition": GroupKFold(2)}, "groups"),
        ({"time": ["May", "June", "July", "soon"]}, "to_datetime"),
        ({"time": [1, 2, None, 4]}, "time has a missing value"),
        ({"run": 0.9}, "validation.evaluate"),
        ({"X": np.empty((4, 0))}, "no columns"),
    ],
)
def test_bad_input_is_explained(wrong, words):
    with pytest.raises(InputError, match=words):
        audit.check(**{"X": np.eye(4), "y": [0, 1, 0, 1], "partition": None} | wrong)


def test_an_audit_prints_safely_and_cannot_be_changed(rng):
    X, y = noise(rng), rng.normal(size=300)
    found = audit.check(X.assign(**{"<b>$x$": y}), y, None)
    assert "'<b>$x$'" in repr(found)
    assert "&lt;b&gt;<span>$</span>x" in found._repr_html_()
    assert pickle.loads(pickle.dumps(found)) == found
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.findings = ()
    nothing = audit.check(X, y, None)
    for text in (repr(nothing), nothing._repr_html_()):
        assert all(words in text for words in ("nothing found", "cannot see", "no partition="))


def test_false_alarms_are_rare_and_planted_faults_are_found(monkeypatch):
    path = Path(__file__).parents[2] / "benchmarks" / "audit.py"
    spec = importlib.util.spec_from_file_location("audit_benchmark", path)
    benchmark = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, spec.name, benchmark)
    spec.loader.exec_module(benchmark)
    raised = benchmark.false_alarms(18)
    assert all(len(case.y) < 100 for case in raised.pop("no_better_than_baseline"))
    assert not any(raised.values())
    counts = benchmark.detections(3)
    assert {code for code, _ in counts} == set(benchmark.CODES)
    found, tried = np.sum(list(counts.values()), axis=0)
    assert found >= 0.9 * tried
    raised = benchmark.suspicions(2)
    assert {code for code, _, _ in raised} == set(benchmark.SUSPICIONS)
    due = [count for (_, _, faulty), count in raised.items() if faulty]
    assert sum(due) >= 0.8 * 2 * len(due)
    assert sum(raised.values()) - sum(due) <= 2
