"""The time and memory that a model takes."""

import tracemalloc
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from coursetools import _inputs
from coursetools._inputs import Column, Table

_TIMES = ["train (ms)", "predict (ms)"]


def _fit_and_predict(model: Any, X: Table, y: Column, X_new: Table) -> list[Callable[[], object]]:
    """Return the two things to measure, in order: training a copy, and predicting with it."""
    copy = clone(model)
    return [partial(copy.fit, X, y), partial(copy.predict, X_new)]


def _milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return 1000 * (perf_counter() - start)


def _best_times(model: Any, X: Table, y: Column, X_new: Table, repeats: int) -> list[float]:
    """Keep the best of several tries: whatever else the machine does can only slow one down."""
    with threadpool_limits(1):  # only some models can use more cores, which would favour them
        runs = (_fit_and_predict(model, X, y, X_new) for _ in range(repeats))
        tries = [[_milliseconds(fit), _milliseconds(predict)] for fit, predict in runs]
    return list(np.min(tries, axis=0))


def _peak_kilobytes(work: Callable[[], object]) -> float:
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        tracemalloc.reset_peak()
        before, _ = tracemalloc.get_traced_memory()
        work()
        return (tracemalloc.get_traced_memory()[1] - before) / 1000
    finally:
        if not was_tracing:
            tracemalloc.stop()


def efficiency(models: Mapping[str, Any], X: Table, y: Column, *, repeats: int = 3) -> pd.DataFrame:
    """Measure the time and memory to train on all the rows, and to predict them all.

    Time is the best of `repeats` tries on one thread. Memory is the peak that Python and NumPy
    allocate, in a separate run. It leaves out the data, and what compiled code allocates for
    itself, such as a tree's nodes.

    Lesson 13 teaches it. See `scalability`, and Han, Kamber and Pei (2011), chapter 8.

    Returns
    -------
    DataFrame
        A row for each model: "train (ms)", "predict (ms)", "train (kB)" and "predict (kB)".

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> efficiency({"Bayes": GaussianNB()}, [[1], [2], [4], [5]], [0, 0, 1, 1]).shape
    (1, 4)
    """
    models, repeats = _inputs.estimators(models), _inputs.whole(repeats, "repeats", 1)
    _inputs.same_rows(X=X, y=y)
    y = _inputs.column(y, "y").to_numpy()
    rows = []
    for model in models.values():
        train_ms, predict_ms = _best_times(model, X, y, X, repeats)
        fit, predict = _fit_and_predict(model, X, y, X)
        rows.append([train_ms, predict_ms, _peak_kilobytes(fit), _peak_kilobytes(predict)])
    return pd.DataFrame(rows, list(models), [*_TIMES, "train (kB)", "predict (kB)"])


def scalability(
    models: Mapping[str, Any],
    X: Table,
    y: Column,
    *,
    sizes: Sequence[int] | None = None,
    repeats: int = 3,
    seed: int = 0,
) -> pd.DataFrame:
    """Time training on more and more rows, and predicting the same rows (up to 1,000) after each.

    Lesson 13 teaches it. See `efficiency`, and Han, Kamber and Pei (2011), chapter 8.

    Parameters
    ----------
    sizes : sequence of int, optional
        How many rows to train on, drawn at random. By default an eighth, a quarter, half and all.
    repeats : int
        Each time is the best of this many tries.

    Returns
    -------
    DataFrame
        A row for each size. ``["train (ms)"]`` and ``["predict (ms)"]`` each give a column a model.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from coursetools import datasets
    >>> iris = datasets.iris()
    >>> scalability({"Bayes": GaussianNB()}, iris.X, iris.y)["train (ms)"].index.tolist()
    [18, 37, 75, 150]
    """
    models, repeats = _inputs.estimators(models), _inputs.whole(repeats, "repeats", 1)
    X, n = _inputs.table(X, "X"), _inputs.same_rows(X=X, y=y)
    y, counts = _inputs.column(y, "y").to_numpy(), _sizes(sizes, n)

    shuffled = np.random.default_rng(_inputs.seed(seed)).permutation(n)
    X_new = _inputs.take(X, shuffled[:1000])
    rows = []
    for count in counts:
        X_train, y_train = _inputs.take(X, shuffled[:count]), y[shuffled[:count]]
        times = [_best_times(model, X_train, y_train, X_new, repeats) for model in models.values()]
        rows.append(np.ravel(times, order="F"))  # all the training times, then all the others
    return pd.DataFrame(rows, counts, pd.MultiIndex.from_product([_TIMES, list(models)]))


def _sizes(sizes: Sequence[int] | None, n: int) -> "pd.Index[int]":
    if sizes is None:
        sizes = sorted({max(1, n // part) for part in (8, 4, 2, 1)})
    counts = [_inputs.whole(size, "each of sizes", 1, n) for size in _inputs.column(sizes, "sizes")]
    return pd.Index(counts, name="training rows")
