"""Read actual labels beside scores for one class."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Label
from coursetools._results import Floats


def column_for(label: Label, table: pd.DataFrame, name: str) -> pd.DataFrame:
    """Pick out a class's column by its name, never by its position."""
    names: list[Label] = list(table.columns)
    if names.count(label) != 1:
        raise InputError(
            f"{name} has the columns {_inputs.listed(names)}, and needs exactly one named "
            f"{label!r}. Name each column after the class that it scores."
        )
    return table.take([names.index(label)], axis=1)


def untied(scores: Floats, finer: NDArray[Any]) -> Floats:
    """Move equal scores apart by a float's least step, where `finer` tells them apart."""
    order = np.lexsort((finer, scores))
    ranked, finer = scores[order], finer[order]
    new = np.r_[False, (ranked[1:] != ranked[:-1]) | (finer[1:] != finer[:-1])].cumsum()
    steps = np.abs(ranked).view(np.int64) * np.sign(ranked).astype(np.int64)  # in the floats' order
    steps = np.maximum.accumulate(steps - new) + new
    moved = np.empty(len(scores))
    moved[order] = np.abs(steps).view(np.float64) * np.sign(steps)
    return moved


def ranking(scores: Column, name: str) -> Floats:
    """Read scores, keeping apart whole numbers that are too long for a float."""
    values = _inputs.numbers(scores, name, allow_infinite=True)
    floats = getattr(getattr(scores, "dtype", None), "kind", "") == "f"
    if floats or not 2**53 <= np.abs(values).max() < np.inf:
        return values
    exact = np.asarray(scores, dtype=object).ravel()
    return untied(values, np.unique(exact, return_inverse=True)[1])


def strays(probabilities: Floats) -> NDArray[np.bool_]:
    """Flag what lies outside 0 to 1 by more than a sum of probabilities may, by rounding."""
    return (probabilities < -1e-9) | (probabilities > 1 + 1e-9)


def scored(
    actual: Column, scores: Column, positive: Label | None, name: str = "scores"
) -> tuple[NDArray[np.bool_], Floats, Label]:
    """Return whether each row is positive, its score, and the positive class."""
    truth = _inputs.labels(actual, "actual")
    label = _inputs.positive_label(positive, truth.classes)
    if isinstance(scores, pd.DataFrame) and scores.shape[1] > 1:
        scores = column_for(label, scores, name)
    values = ranking(scores, name)
    _inputs.same_rows(**{"actual": actual, name: scores})
    return truth.equal_to(label), values, label
