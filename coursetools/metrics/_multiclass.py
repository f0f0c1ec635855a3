"""The area under the ROC curve, for more than two classes."""

import itertools
from typing import Any

import numpy as np
import pandas as pd

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._results import Undefined, average
from coursetools.metrics._catalogue import METRICS
from coursetools.metrics._scores import column_for, ranking


def multiclass_auc(
    actual: _inputs.Column, probabilities: pd.DataFrame, *, method: str = "one-vs-rest"
) -> float:
    """Average the AUC over the classes, or over the pairs of classes. See `roc`, and lesson 11.

    Parameters
    ----------
    actual : array-like
        A class label for each row.
    probabilities : DataFrame
        A column of scores for each class, named after it. Their order does not matter.
    method : {"one-vs-rest", "hand-till"}
        Each class against all the others, or each against each (Hand and Till, 2001). Only the
        second stays the same when a class becomes more common.

    Examples
    --------
    >>> table = pd.DataFrame({"c": [0.1, 0.2, 0.7], "a": [0.6, 0.3, 0.1], "b": [0.3, 0.5, 0.2]})
    >>> multiclass_auc(["a", "b", "c"], table)
    1.0
    """
    _inputs.choice(method, "method", ("one-vs-rest", "hand-till"))
    truth = _inputs.labels(actual, "actual")
    if not isinstance(probabilities, pd.DataFrame):
        raise InputError(
            "probabilities must be a DataFrame whose columns are the labels, so that they cannot "
            "be mixed up. Pass pd.DataFrame(model.predict_proba(X), columns=model.classes_)."
        )
    _inputs.same_rows(actual=actual, probabilities=probabilities)
    name = "probabilities"
    columns = [ranking(column_for(label, probabilities, name), name) for label in truth.classes]
    if absent := [label for label in probabilities.columns if label not in truth.classes]:
        return Undefined(f"no row is actually {_inputs.listed(absent)}")
    classes = range(len(columns))
    members = [np.flatnonzero(truth.codes == i) for i in classes]

    def auc(i: int, rivals: Any) -> float:
        sides = np.sort(columns[i][members[i]]), np.sort(columns[i][rivals])
        return METRICS["auc"]._of_sorted(*sides, truth.classes[i])  # type: ignore[no-any-return]

    if method == "one-vs-rest" or len(columns) == 1:
        return average(auc(i, truth.codes != i) for i in classes)
    return average(auc(i, members[j]) for i, j in itertools.permutations(classes, 2))
