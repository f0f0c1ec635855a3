"""Partitions from splits that were made elsewhere."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Table
from coursetools.splits._partition import Partition, stored
from coursetools.splits._rows import read_rows


def from_splitter(
    splitter: Any,
    y: Column,
    *,
    X: Table = None,
    groups: Column = None,
    max_splits: int | None = None,
) -> Partition:
    """Record the splits of a scikit-learn splitter, to print them, draw them or use them again.

    Lesson 04 uses it. See `Partition`, and scikit-learn's guide to cross-validation.

    Parameters
    ----------
    splitter : scikit-learn splitter, Partition, or list of (train, test) positions
        A partition is returned as it is, if it was made for this many rows.
    y : array-like or int
        The targets, or the number of rows.
    X, groups : array-like, optional
        For a splitter that needs them.
    max_splits : int, optional
        Stop a scikit-learn splitter after this many splits.

    Examples
    --------
    >>> from sklearn.model_selection import KFold
    >>> from_splitter(KFold(3), 6).test(0)
    array([0, 1])
    """
    n = read_rows(y, groups).n
    most = None if max_splits is None else _inputs.whole(max_splits, "max_splits", 1)
    X = np.zeros((n, 1)) if X is None else X
    targets = None if isinstance(y, Number) else y
    _inputs.same_rows(X=X, y=range(n) if targets is None else y, groups=groups)
    if isinstance(splitter, Partition):
        splitter.split(X)  # refuses data of another length
        return splitter
    kind = "custom"
    if hasattr(splitter, "get_n_splits") and not isinstance(splitter, type):
        kind = type(splitter).__name__
        try:
            splitter = list(islice(splitter.split(X, targets, groups), most))
        except ValueError as error:
            needs_groups = groups is None and "groups" in str(error)
            fix = " Pass groups=, with a group for each row." if needs_groups else ""
            raise InputError(f"partition cannot split these rows: {error}{fix}") from error
    listed = isinstance(splitter, Iterable) and not isinstance(splitter, str)
    pairs = list(splitter) if listed else []
    if not pairs or not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise InputError(
            "partition must give at least one pair of training and test rows. Pass the result of "
            "splits.kfold(y), splits.holdout(y) or the like, or a scikit-learn splitter."
        )
    checked = [
        (
            _inputs.positions(train, n, f"The training set of split {i}"),
            _inputs.positions(test, n, f"The test set of split {i}"),
        )
        for i, (train, test) in enumerate(pairs)
    ]
    return Partition(kind, n, len(checked), partial(stored, checked), stratified=None)
