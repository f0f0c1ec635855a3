"""Any table, target and time, in the forms that the checks work on."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Labels, Table
from coursetools._results import Floats, Positions

_MOST_SPARSE_CELLS = 20_000_000


@dataclass(frozen=True, eq=False)
class Feature:
    """One column of X."""

    name: Hashable
    codes: Positions  # equal values share a code; 0 is for missing ones
    levels: NDArray[Any]  # the values of codes 1, 2, ...
    numbers: Floats | None  # None unless it holds numbers; NaN where missing or infinite

    @property
    def is_date(self) -> bool:
        """Whether it holds dates or durations."""
        return pd.api.types.infer_dtype(self.levels).startswith(("date", "time", "period"))


@dataclass(frozen=True, eq=False)
class Target:
    """What is predicted."""

    codes: Positions
    numbers: Floats  # the codes, if the classes are not numbers
    labels: Labels | None  # None for a quantity


def read_features(X: Table) -> list[Feature]:
    """Return the columns of `X` that vary."""
    if hasattr(X, "toarray"):
        if X.shape[0] * X.shape[1] > _MOST_SPARSE_CELLS:
            raise InputError(
                f"X is a sparse matrix of {X.shape[0]:,} by {X.shape[1]:,}, which is too large to "
                "audit. Pass the table or the texts that it was made from."
            )
        X = X.toarray()
    if isinstance(X, np.ndarray) and X.ndim > 2:
        X = X.reshape(len(X), -1)
    try:
        table = pd.DataFrame(X)
    except (TypeError, ValueError) as error:
        raise InputError(f"X must be a table ({error}). Pass a DataFrame or an array.") from None
    if not table.shape[1]:
        raise InputError("X has no columns. Pass the features that the model is given.")
    features = (_feature(name, values) for name, values in table.items())
    return [feature for feature in features if feature.codes.min() < feature.codes.max()]


def _feature(name: Hashable, values: "pd.Series[Any]") -> Feature:
    # Plain numbers go as an array, which is several times faster on a wide table.
    plain = isinstance(values.dtype, np.dtype) and values.dtype.kind in "biuf"
    found: Any
    try:
        codes, found = pd.factorize(values.to_numpy() if plain else values)
    except TypeError:  # lists or dicts in the cells
        codes, found = pd.factorize(values.map(repr))
    levels = found if plain else pd.Index(found.tolist(), tupleize_cols=False).to_numpy()
    numbers = None
    if levels.dtype.kind in "biufO":
        try:
            known = np.append(np.nan, levels.astype(np.float64))
            numbers = np.where(np.isfinite(known), known, np.nan)[codes + 1]
        except (TypeError, ValueError, OverflowError):
            pass  # text
    return Feature(name, codes + 1, levels, numbers)


def read_target(y: Column, classes: bool | None) -> Target:
    """Read `y` as classes or as a quantity. If `classes` is None, its values decide."""
    series = _inputs.column(y, "y")
    numeric = series.dtype.kind in "iuf"
    if classes is None:
        classes = _inputs.repeats_like_classes(series)
    if not classes:
        numbers = _inputs.numbers(series, "y")
        return Target(pd.factorize(numbers)[0], numbers, None)
    labels = _inputs.labels(series, "y")
    return Target(labels.codes, np.array(series if numeric else labels.codes, dtype=float), labels)


def joint_codes(columns: Iterable[Positions], n: int) -> Positions:
    """Number `n` rows from 0, so that two share a number when they agree in every column."""
    joint = np.zeros(n, dtype=np.intp)
    for codes in columns:
        joint, distinct = pd.factorize(joint * (int(codes.max()) + 1) + codes)
        if len(distinct) == n:
            break
    return joint
