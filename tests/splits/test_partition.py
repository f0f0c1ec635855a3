import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB

from coursetools import EvaluationWarning, InputError, datasets, splits, validation

MAKERS = [splits.holdout, splits.kfold, splits.bootstrap, splits.forward]
MAKERS += [splits.leave_one_out, splits.resubstitution]


@pytest.mark.parametrize(
    ("share", "n", "rows"),
    [(0.07, 100, 7), (1 - 0.7, 10, 3), (np.float32(0.07), 100, 7), (0.071, 100, 8), (1, 10, 1)],
)
def test_a_share_is_rounded_up_only_after_float_error_is_gone(share, n, rows):
    assert splits.holdout(n, share).test_sizes.tolist() == [rows]
    assert len(splits.train_validation_test(n, share, share).validation) == rows


@pytest.mark.parametrize(
    ("y", "stratified"),
    [
        (["a", "b"] * 30, True),
        ([True, False] * 30, True),
        ([0.0, 1.0] * 30, True),
        (pd.Categorical([0.5, 1.5] * 30), True),
        (list(range(20)) * 3, True),
        (list(range(21)) * 3, False),
        ([0.5, 1.5] * 30, False),
        (60, False),
    ],
)
def test_it_stratifies_when_the_target_holds_classes(y, stratified):
    assert splits.kfold(y, 2).stratified is stratified


@pytest.mark.parametrize(
    "written", [int, float, "2024-03-{:02}".format, lambda day: pd.Timestamp(2024, 3, day)]
)
def test_forward_keeps_each_moment_whole(written):
    days = [10, 2, 9, 2, 10, 9, 9, 2, 2]
    steps = splits.forward(9, 2, time=[written(day) for day in days])
    assert steps.kind == "forward"
    assert [(train.tolist(), test.tolist()) for train, test in steps] == [
        ([1, 3, 7, 8], [2, 5, 6]),
        ([1, 2, 3, 5, 6, 7, 8], [0, 4]),
    ]


def test_small_classes_are_named():
    y = ["common"] * 20 + ["rare"]
    with pytest.warns(EvaluationWarning, match="class 'rare' than the 5 folds") as caught:
        splits.kfold(y, 5)
    assert caught[0].filename == __file__
    with pytest.warns(EvaluationWarning, match="'rare' has too few rows"):
        splits.holdout(y)


@pytest.mark.parametrize("make", MAKERS)
def test_a_partition_cannot_be_changed_through_what_it_gives(make):
    partition = make(20)
    before = pickle.loads(pickle.dumps(partition))
    for train, test in partition:
        train[:], test[:] = 0, 0
    assert np.array_equal(partition.train(0), before.train(0))
    assert np.array_equal(partition.test(0), before.test(0))
    assert partition.test_sizes.tolist() == [len(test) for _, test in partition]
    assert partition.train_sizes.tolist() == [len(train) for train, _ in partition]


def test_it_works_as_cv_and_refuses_other_rows():
    iris = datasets.iris()
    folds = splits.kfold(iris.y, seed=1)
    assert cross_val_score(GaussianNB(), iris.X, iris.y, cv=folds).mean() == pytest.approx(0.96)
    nested = GridSearchCV(GaussianNB(), {"var_smoothing": [1e-9]}, cv=folds)
    with pytest.raises(InputError, match=r"inner loop.*scikit-learn splitter"):
        validation.evaluate(nested, iris.X, iris.y, folds)


def test_leave_one_out_keeps_no_table_of_all_its_splits():
    tracemalloc.start()
    printed = repr(splits.leave_one_out(20_000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "NumTestSets: 20000" in printed
    assert peak < 20_000**2 / 50


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: splits.kfold(5, k=6), "needs at least 6 rows"),
        (lambda: splits.kfold(10, k=1), "k must be a whole number of at least 2"),
        (lambda: splits.kfold(10, k=2.5), "k must be a whole number"),
        (lambda: splits.kfold(6, 3, groups=[0, 0, 0, 1, 1, 1]), "at least 3 groups"),
        (lambda: splits.kfold(6, 2, groups=[0, 1]), "6 rows but groups has 2"),
        (lambda: splits.kfold(10, stratify=True), "needs the targets"),
        (lambda: splits.kfold([0, 1] * 9, stratify=[0, 1] * 9), "True, False or None"),
        (lambda: splits.kfold(["a", None, "b"], 2), "missing value in row 1"),
        (lambda: splits.kfold([]), "y is empty"),
        (lambda: splits.kfold(10, seed=None), "seed must be"),
        (lambda: splits.holdout(10, 1.0), "share between 0 and 1"),
        (lambda: splits.holdout(10, 10), "leaves none to train on"),
        (lambda: splits.holdout(10).test(1), "from 0 to 0"),
        (lambda: splits.train_validation_test(10, 0.5, 0.5), "leaves none to train on"),
        (lambda: splits.forward(12, 3, gap=3), "leaves nothing to train on"),
        (lambda: splits.forward(3, 3), "at least 4 rows, but y has 3"),
        (lambda: splits.forward(4, 2, time=[1, 1, 2, 2]), "time has 2 distinct times"),
        (lambda: splits.forward(4, 1, gap=1, time=[1, 1, 2, 2]), "only 1 distinct time before"),
        (lambda: splits.forward(4, 1, time=[1, 2, 3]), "4 rows but time has 3"),
        (lambda: splits.forward(3, 1, time=[1, None, 3]), "time has a missing value in row 1"),
        (lambda: splits.forward(2, 1, time=["1/2/24", "2/1/24"]), "pandas.to_datetime"),
        (lambda: splits.forward(pd.Series([0, 1], [1, 0]), 1, time=pd.Series([1, 2])), "indexes"),
        (lambda: splits.bootstrap(1), "at least 2 rows"),
        (lambda: splits.from_splitter(5, 10), "at least one pair"),
        (lambda: splits.from_splitter([([0], [10])], 10), "positions from 0 to 9"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
