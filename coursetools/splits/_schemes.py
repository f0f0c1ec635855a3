"""The splitting methods."""

from functools import partial

import numpy as np

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column
from coursetools._results import Positions, frozen
from coursetools.splits import _draws
from coursetools.splits._partition import Partition, Split, ThreeWaySplit, stored
from coursetools.splits._rows import read_moments, read_rows, require_a_past


def holdout(
    y: Column,
    test_size: float = 1 / 3,
    *,
    repeats: int = 1,
    stratify: bool | None = None,
    groups: Column = None,
    seed: int = 0,
) -> Partition:
    """Set some rows aside at random for testing, and train on the rest.

    Parameters
    ----------
    y : array-like or int
        The targets, or the number of rows.
    test_size : float or int
        A share of all the rows (rounded up), or a number of rows.
    repeats : int
        How many independent splits to draw. Their test sets may overlap.
    stratify : bool or None
        Whether each part keeps the class shares. None means yes if `y` holds classes: text,
        booleans, categories, or at most 20 distinct whole numbers. True on any other numbers
        uses up to ten quantile bins.
    groups : array-like, optional
        A group for each row. No group is divided, and sizes and shares are as near as that allows.
    seed : int
        The same seed gives the same rows, and those of ``train_test_split(random_state=seed)``.

    Examples
    --------
    >>> holdout(150)
    Hold-out partition, not stratified
      NumObservations: 150
          NumTestSets: 1
            TrainSize: 100
             TestSize: 50
    """
    rows = read_rows(y, groups, stratify)
    repeats, seed = _inputs.whole(repeats, "repeats", 1), _inputs.seed(seed)
    rows.require(2, "A hold-out")
    n_test = _inputs.row_count(test_size, rows.n, "test_size")
    if rows.grouped:
        parts = _draws.parts_of_groups(rows, [rows.n - n_test, n_test], repeats, seed)
        drawn = [_one_part(part, 1) for part in parts]
    else:
        strata = rows.strata(min(n_test, rows.n - n_test))
        drawn = _draws.holdouts(rows, strata, n_test, repeats, seed)
    rows.warn_of_absent_classes([part for split in drawn for part in split])
    return Partition(
        "hold-out" if repeats == 1 else "repeated hold-out",
        rows.n,
        repeats,
        partial(stored, drawn),
        stratified=rows.stratified,
        grouped=rows.grouped,
    )


def kfold(
    y: Column,
    k: int = 10,
    *,
    repeats: int = 1,
    stratify: bool | None = None,
    groups: Column = None,
    seed: int = 0,
) -> Partition:
    """Shuffle the rows, cut them into `k` folds, and hold each fold out in turn.

    Parameters
    ----------
    y : array-like or int
        The targets, or the number of rows.
    k : int
        The number of folds.
    repeats : int
        How many times to reshuffle and start again, which gives ``k * repeats`` splits.
    stratify, groups, seed
        As for `holdout`.

    Warns
    -----
    EvaluationWarning
        If it stratifies and a class has fewer rows than there are folds.

    Examples
    --------
    >>> kfold(["left"] * 15 + ["right"] * 15, k=5)
    5-fold cross-validation partition, stratified
      NumObservations: 30
          NumTestSets: 5
            TrainSize: 24 24 24 24 24
             TestSize: 6 6 6 6 6
    """
    rows = read_rows(y, groups, stratify)
    k, repeats = _inputs.whole(k, "k", 2), _inputs.whole(repeats, "repeats", 1)
    rows.require(k, f"k={k}")
    rows.warn_of_small_classes(k)
    return Partition(
        f"{repeats} × " * (repeats > 1) + f"{k}-fold cross-validation",
        rows.n,
        k * repeats,
        partial(_fold, _draws.folds(rows, k, repeats, _inputs.seed(seed)), k),
        stratified=rows.stratified,
        grouped=rows.grouped,
    )


def leave_one_out(y: Column, *, groups: Column = None) -> Partition:
    """Hold out each row in turn, or each group if there are `groups`.

    Examples
    --------
    >>> [test.tolist() for train, test in leave_one_out(3)]
    [[0], [1], [2]]
    >>> [test.tolist() for train, test in leave_one_out(3, groups=["ann", "bo", "ann"])]
    [[0, 2], [1]]
    """
    rows = read_rows(y, groups)
    rows.require(2, "Leave-one-out")
    sizes = np.bincount(rows.units)
    return Partition(
        "leave-one-group-out" if rows.grouped else "leave-one-out",
        rows.n,
        len(sizes),
        partial(_one_part, rows.units),
        grouped=rows.grouped,
        _known_sizes=(rows.n - sizes, sizes),
    )


def bootstrap(y: Column, rounds: int = 200, *, groups: Column = None, seed: int = 0) -> Partition:
    """Train on n rows drawn with replacement, and test on the rows never drawn.

    With `groups`, whole groups are drawn. A draw that happens to leave nothing to test, which is
    likely only with a handful of rows, is drawn again.

    Examples
    --------
    >>> draw = bootstrap(8, rounds=1)
    >>> draw.train(0), draw.test(0)
    (array([0, 0, 0, 2, 2, 4, 5, 6]), array([1, 3, 7]))
    """
    rows = read_rows(y, groups)
    rows.require(2, "The bootstrap")
    return Partition(
        "bootstrap",
        rows.n,
        _inputs.whole(rounds, "rounds", 1),
        partial(_bootstrap_round, rows.units, _inputs.seed(seed)),
        grouped=rows.grouped,
    )


def resubstitution(y: Column) -> Partition:
    """Train on all the rows and test on the very same rows, which flatters the model.

    Examples
    --------
    >>> list(resubstitution(3))
    [(array([0, 1, 2]), array([0, 1, 2]))]
    """
    everything = np.arange(read_rows(y).n)
    return Partition(
        "resubstitution", len(everything), 1, partial(stored, [(everything, everything)])
    )


def forward(y: Column, k: int = 5, *, gap: int = 0, time: Column = None) -> Partition:
    """Train on the past and test on what follows, as ``TimeSeriesSplit`` does.

    Parameters
    ----------
    y : array-like or int
        The targets, or the number of rows.
    k : int
        The number of test sets. Of n moments, each has ``n // (k + 1)``, and the last ends with
        the data.
    gap : int
        How many moments to leave unused between each training set and its test set.
    time : array-like, optional
        Each row's time, in any order: numbers, dates, or text such as "2024-03-31". Rows of equal
        time are one moment, which is never divided. By default each row is a moment, in order.

    Examples
    --------
    >>> for train, test in forward(9, k=2, gap=1):
    ...     print(train, test)
    [0 1] [3 4 5]
    [0 1 2 3 4] [6 7 8]
    >>> forward(5, k=1, time=[2024, 2023, 2024, 2023, 2024]).test(0)
    array([0, 2, 4])
    """
    moments = read_moments(y, time)
    k, gap = _inputs.whole(k, "k", 1), _inputs.whole(gap, "gap", 0)
    n = int(moments.max()) + 1
    size = n // (k + 1)
    first = n - k * size
    require_a_past(n, k, first, gap, timed=time is not None)
    return Partition("forward", len(moments), k, partial(_forward_step, moments, first, size, gap))


def train_validation_test(
    y: Column,
    validation_size: float = 0.2,
    test_size: float = 0.2,
    *,
    stratify: bool | None = None,
    groups: Column = None,
    seed: int = 0,
) -> ThreeWaySplit:
    """Divide the rows in three: to fit on, to choose settings on, and to test on once.

    Parameters
    ----------
    y : array-like or int
        The targets, or the number of rows.
    validation_size, test_size : float or int
        Each is a share of *all* the rows (rounded up), or a number of rows.
    stratify, groups, seed
        As for `holdout`.

    Examples
    --------
    >>> train_validation_test(150)
    Train-validation-test partition, not stratified
      NumObservations: 150
            TrainSize: 90
       ValidationSize: 30
             TestSize: 30
    """
    rows, seed = read_rows(y, groups, stratify), _inputs.seed(seed)
    rows.require(3, "A split in three")
    n_validation = _inputs.row_count(validation_size, rows.n, "validation_size")
    n_test = _inputs.row_count(test_size, rows.n, "test_size")
    n_train = rows.n - n_validation - n_test
    if n_train < 1:
        raise InputError(
            f"validation_size and test_size together ask for {n_validation + n_test:,} of the "
            f"{rows.n:,} rows, which leaves none to train on. Make them smaller."
        )
    if rows.grouped:
        [part] = _draws.parts_of_groups(rows, [n_train, n_validation, n_test], 1, seed)
        train, validation, test = (np.flatnonzero(part == i) for i in range(3))
    else:
        strata = rows.strata(min(n_train, n_validation, n_test))
        [(rest, test)] = _draws.holdouts(rows, strata, n_test, 1, seed)
        [(fitted, held)] = _draws.holdouts(rows, strata[rest], n_validation, 1, seed)
        train, validation = rest[fitted], rest[held]
    rows.warn_of_absent_classes([train, validation, test])
    return ThreeWaySplit(
        frozen(train), frozen(validation), frozen(test), rows.stratified, rows.grouped
    )


# What a partition calls for its split i. They are top-level functions so that it can be pickled.


def _one_part(part: Positions, i: int) -> Split:
    held = part == i
    return (~held).nonzero()[0], held.nonzero()[0]


def _fold(folds: list[Positions], k: int, i: int) -> Split:
    return _one_part(folds[i // k], i % k)


def _bootstrap_round(units: Positions, seed: int, i: int) -> Split:
    rng, n_units = np.random.default_rng([seed, i]), int(units.max()) + 1
    while True:
        copies = np.bincount(rng.integers(n_units, size=n_units), minlength=n_units)[units]
        if not copies.all():
            return np.repeat(np.arange(len(units)), copies), np.flatnonzero(copies == 0)


def _forward_step(moments: Positions, first: int, size: int, gap: int, i: int) -> Split:
    start = first + i * size
    tested = (start <= moments) & (moments < start + size)
    return np.flatnonzero(moments < start - gap), np.flatnonzero(tested)
