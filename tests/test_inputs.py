"""Every form of the same column gives the same result, and bad ones are refused everywhere."""

import numpy as np
import pandas as pd
import pytest

from coursetools import InputError, metrics

ACTUAL, PREDICTED = [1, 1, 0, 0, 1], [1, 0, 0, 1, 1]
FORMS = [
    list,
    tuple,
    np.array,
    pd.Series,
    pd.Index,
    pd.Categorical,
    pd.DataFrame,
    lambda v: np.array(v)[:, None],
    lambda v: np.array(v, dtype=bool),
    lambda v: np.array(v, dtype=np.float32),
    lambda v: np.array(v, dtype=np.uint8),
    lambda v: np.array(v, dtype=object),
    lambda v: pd.Series(v, dtype="Int64"),
    lambda v: pd.Series(v, dtype="boolean"),
    lambda v: pd.Series(v, index=list("vwxyz")),
    lambda v: [True if i == 0 else float(x) for i, x in enumerate(v)],
]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_result(form):
    for actual, predicted in [(form(ACTUAL), PREDICTED), (form(ACTUAL), form(PREDICTED))]:
        assert metrics.confusion(actual, predicted).counts.tolist() == [[1, 1], [1, 2]]
        assert metrics.roc(actual, predicted).auc == pytest.approx(7 / 12)
        assert metrics.regression(actual, predicted).mae == 0.4


@pytest.mark.parametrize("measure", [metrics.confusion, metrics.roc, metrics.regression])
@pytest.mark.parametrize(
    ("actual", "other", "message"),
    [
        ([], [], "actual is empty"),
        ([0, 1, 1], [0, 1], "actual has 3 rows but .* has 2"),
        ([0, 1, 1], [0, np.nan, 1], "missing value in row 1"),
        ([0, 1, None], [0, 1, 1], "actual has a missing value in row 2"),
        (pd.array([0, 1, pd.NA]), [0, 1, 1], "actual has a missing value in row 2"),
        (np.ma.array([0, 1, 1], mask=[1, 0, 0]), [0, 1, 1], "missing value in row 0"),
        ([[0, 1], [1, 0]], [0, 1], "single column"),
        ({0, 1}, [0, 1], "one entry for each row"),
        ("01", [0, 1], "one entry for each row"),
        (pd.Series([0, 0, 1, 1], [3, 2, 1, 0]), pd.Series([0, 0, 1, 1]), r"indexes.*to_numpy"),
    ],
)
def test_bad_columns_are_refused(measure, actual, other, message):
    with pytest.raises(InputError, match=message):
        measure(actual, other)


@pytest.mark.parametrize(
    ("actual", "predicted", "message"),
    [
        (["a", float("nan"), "b"], ["a", "a", "b"], "missing value in row 1"),
        (["a", " ", "b"], ["a", "a", "b"], "missing value in row 1"),
        (["1", 1], [1, 1], "different types"),
        (["1", "0"], [1, 0], "different types"),
        ([0, 1], [0.2, 0.9], "looks like a score"),
        (range(1001), range(1001), "limit is 1,000 classes"),
    ],
)
def test_bad_labels_are_refused(actual, predicted, message):
    with pytest.raises(InputError, match=message):
        metrics.confusion(actual, predicted)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metrics.confusion([0, 1, 2], [0, 1, 2], labels=[0, 1]), "holds 2"),
        (lambda: metrics.confusion([0, 1], [0, 1], labels=[0, 1, 1]), "more than once"),
        (lambda: metrics.confusion([0, 1], [0, 1]).cost([[0, 1]]), r"shape \(1, 2\)"),
        (lambda: metrics.roc([0, 1], ["0.1", "0.9"]), "must hold numbers"),
        (lambda: metrics.regression([1, np.inf], [1, 2]), "infinite in row 1"),
    ],
)
def test_bad_settings_are_refused(call, message):
    with pytest.raises(ValueError, match=message) as caught:
        call()
    assert caught.type is InputError
