"""Any table, target and time, in the forms that the checks work on."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Labels, Table
from coursetools._results import Floats, Positions

_MOST_SPARSE_CELLS = 20_000_000
_MOST_WORDS = 3  # longer text is prose, which a model can learn from
_DATE = re.compile(r"\d{1,4}([-/.])(\d{1,2}|[A-Za-z]{3})\1\d{1,4}\b(?![-/.]\w)|\d{1,2}:\d\d")


@dataclass(frozen=True, eq=False)
class Feature:
    """One column of X. Few checks need all of a column of measurements, so each part is lazy."""

    name: Hashable
    cells: NDArray[Any]  # plain numbers, or the codes of anything else
    words: NDArray[Any] | None = None  # the values of those codes

    @cached_property
    def _tally(self) -> tuple[NDArray[Any], Positions]:
        if self.words is not None:
            return self.words, np.bincount(self.cells)[1:]
        ordered = np.sort(self.cells)[: np.count_nonzero(self.filled)]  # NaN sorts last
        ends = np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True)[: len(ordered)])
        return ordered[ends], ends - np.append(-1, ends)[:-1]

    @property
    def levels(self) -> NDArray[Any]:
        """The distinct values. Plain numbers are in order."""
        return self._tally[0]

    @property
    def counts(self) -> Positions:
        """How many rows have each level."""
        return self._tally[1]

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        """Whether each row has a value."""
        return ~np.isnan(self.cells) if self.words is None else self.cells > 0

    @cached_property
    def codes(self) -> Positions:
        """Each row's level, counted from 1; 0 where it is missing."""
        if self.words is not None:
            return self.cells
        rows, codes = np.flatnonzero(self.filled), np.zeros(len(self.cells), dtype=np.intp)
        codes[rows[np.argsort(self.cells[rows])]] = np.repeat(
            np.arange(len(self.counts)) + 1, self.counts
        )
        return codes

    @cached_property
    def numbers(self) -> Floats | None:
        """None unless it holds numbers; NaN where they are missing or infinite."""
        if self.words is None:
            values = self.cells.astype(np.float64, copy=False)
        elif self.words.dtype.kind not in "biufO":
            return None
        else:
            try:
                values = np.append(np.nan, self.words.astype(np.float64))[self.cells]
            except (TypeError, ValueError, OverflowError):
                return None  # text
        infinite = np.isinf(values)
        return np.where(infinite, np.nan, values) if infinite.any() else values

    @cached_property
    def has_fractions(self) -> bool:
        """Whether it holds a number that is not whole."""
        return self.numbers is not None and bool((np.floor(self.numbers) < self.numbers).any())

    @cached_property
    def is_time(self) -> bool:
        """Whether it holds dates, times or durations, even as text."""
        if self.words is None:
            return False
        typed = pd.api.types.infer_dtype(self.words).startswith(("date", "time", "period"))
        return typed or all(_DATE.match(str(word)) for word in self.words[:200])

    @property
    def is_prose(self) -> bool:
        """Whether it holds sentences, as against names."""
        return self.words is not None and bool(
            np.median([len(str(text).split()) for text in self.words[:200]]) > _MOST_WORDS
        )

    @property
    def varies(self) -> bool:
        """Whether any two rows differ."""
        first, last = self.cells[0], self.cells[-1]
        return bool(first < last or first > last) or len(self.levels) + (not self.filled.all()) > 1


@dataclass(frozen=True, eq=False)
class Target:
    """What is predicted."""

    codes: Positions
    numbers: Floats  # the codes, if the classes are not numbers
    labels: Labels | None  # None for a quantity

    @cached_property
    def sizes(self) -> Positions:
        """How many rows have each code."""
        return np.bincount(self.codes)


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
    # Columns of one type of number leave pandas together, which is far faster on a wide table.
    arrays: dict[int, NDArray[Any]] = {}
    types = table.dtypes.to_numpy()
    for dtype in set(types):
        if isinstance(dtype, np.dtype) and dtype.kind in "biuf":
            places = [j for j, other in enumerate(types) if other == dtype]
            block = np.ascontiguousarray(table.iloc[:, places].to_numpy().T)
            arrays.update(zip(places, block, strict=True))
    features = (
        Feature(name, arrays[j]) if j in arrays else coded(name, table.iloc[:, j])
        for j, name in enumerate(table.columns.tolist())
    )
    return [feature for feature in features if feature.varies]


def coded(name: Hashable, values: "pd.Series[Any]") -> Feature:
    """Read a column of any type."""
    try:
        codes, found = pd.factorize(values)
    except TypeError:  # lists or dicts in the cells
        codes, found = pd.factorize(values.map(repr))
    if found.dtype.kind not in "mM":
        found = pd.Index(found.tolist(), tupleize_cols=False)
    return Feature(name, codes + 1, found.to_numpy())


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
