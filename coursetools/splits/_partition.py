"""The results of splitting."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from joblib import wrap_non_picklable_objects

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._results import Positions, frozen

Split = tuple[Positions, Positions]
"""The positions of the rows that train, and of those that test."""

_SIZES_SHOWN = 10


def stored(splits: list[Split], i: int) -> Split:
    """Return a copy of split `i`, so that what a caller does to it cannot change the partition."""
    return splits[i][0].copy(), splits[i][1].copy()


def _printed(kind: str, stratified: bool | None, grouped: bool, fields: dict[str, object]) -> str:
    title = f"{kind[0].upper()}{kind[1:]} partition"
    title += {True: ", stratified", False: ", not stratified", None: ""}[stratified]
    lines = [f"{name:>17}: {value}" for name, value in fields.items()]
    return "\n".join([title + (", groups kept whole" if grouped else ""), *lines])


@dataclass(frozen=True, eq=False, repr=False)
class Partition:
    """One or more splits of the same rows into a training set and a test set.

    The functions of `coursetools.splits` make these. Iterating gives a ``(train, test)`` pair of
    row positions for each split, and scikit-learn accepts a partition as ``cv=``.

    Attributes
    ----------
    kind : str
        The method, in words.
    n_observations : int
        The number of rows that it was made for.
    stratified, grouped : bool
        Whether it keeps class shares (None if it was made elsewhere), and groups whole.

    Examples
    --------
    >>> from coursetools import splits
    >>> folds = splits.kfold(6, k=3)
    >>> len(folds), folds.test(0), folds.train(0)
    (3, array([2, 5]), array([0, 1, 3, 4]))
    """

    kind: str
    n_observations: int
    _n_splits: int
    # Splits are made when asked for, so that n leave-one-out splits need not hold n² positions.
    _make: Callable[[int], Split]
    stratified: bool | None = field(default=False, kw_only=True)
    grouped: bool = field(default=False, kw_only=True)
    _known_sizes: tuple[Positions, Positions] | None = field(default=None, kw_only=True)

    def __getstate__(self) -> dict[str, object]:
        # Plain pickle cannot save a function that is defined inside another.
        return {**vars(self), "_make": wrap_non_picklable_objects(self._make, keep_wrapper=False)}

    def __len__(self) -> int:
        return self._n_splits

    def __iter__(self) -> Iterator[Split]:
        return map(self._make, range(len(self)))

    def train(self, i: int = 0) -> Positions:
        """Return the positions of the rows that train in split `i`, counting from 0."""
        return self._make(_inputs.whole(i, "The number of the split", 0, len(self) - 1))[0]

    def test(self, i: int = 0) -> Positions:
        """Return the positions of the rows that test in split `i`, counting from 0."""
        return self._make(_inputs.whole(i, "The number of the split", 0, len(self) - 1))[1]

    @cached_property
    def _sizes(self) -> Positions:
        return np.array(self._known_sizes or np.transpose([tuple(map(len, s)) for s in self]))

    @property
    def train_sizes(self) -> Positions:
        """The size of each training set. A row that is drawn twice counts twice."""
        return frozen(self._sizes[0])

    @property
    def test_sizes(self) -> Positions:
        """The size of each test set."""
        return frozen(self._sizes[1])

    def split(
        self, X: _inputs.Table, y: _inputs.Column = None, groups: _inputs.Column = None
    ) -> Iterator[Split]:
        """Iterate over the splits for scikit-learn, after checking the number of rows."""
        n = _inputs.same_rows(X=X) if X is not None else _inputs.same_rows(y=y)
        if n != self.n_observations:
            raise InputError(
                f"This partition was made for {self.n_observations:,} rows, but the data has "
                f"{n:,}. Make the partition from the same rows. The inner loop of a nested search "
                "sees only some of the rows, so it needs a scikit-learn splitter, such as "
                "StratifiedKFold."
            )
        return iter(self)

    def get_n_splits(
        self, X: _inputs.Table = None, y: _inputs.Column = None, groups: _inputs.Column = None
    ) -> int:
        """Return the number of splits, for scikit-learn."""
        return len(self)

    def __repr__(self) -> str:
        def first(sizes: Positions) -> str:
            shown = " ".join(map(str, sizes[:_SIZES_SHOWN]))
            return f"{shown} ..." if len(sizes) > _SIZES_SHOWN else shown

        fields = {
            "NumObservations": self.n_observations,
            "NumTestSets": len(self),
            "TrainSize": first(self.train_sizes),
            "TestSize": first(self.test_sizes),
        }
        return _printed(self.kind, self.stratified, self.grouped, fields)


@dataclass(frozen=True, eq=False, repr=False)
class ThreeWaySplit:
    """Rows to fit on, rows to choose settings on, and rows to test on once.

    Attributes
    ----------
    train, validation, test : ndarray of int
        Row positions.
    stratified, grouped : bool
        Whether it keeps class shares, and whether it keeps groups whole.
    """

    train: Positions
    validation: Positions
    test: Positions
    stratified: bool = False
    grouped: bool = False

    @property
    def n_observations(self) -> int:
        """The number of rows in all three parts."""
        return len(self.train) + len(self.validation) + len(self.test)

    def __repr__(self) -> str:
        fields: dict[str, object] = {
            "NumObservations": self.n_observations,
            "TrainSize": len(self.train),
            "ValidationSize": len(self.validation),
            "TestSize": len(self.test),
        }
        return _printed("train-validation-test", self.stratified, self.grouped, fields)
