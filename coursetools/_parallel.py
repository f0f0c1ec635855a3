"""Many small pieces of work, in batches, on whichever back end joblib is set to."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from joblib import effective_n_jobs, parallel_config
from sklearn.utils.parallel import Parallel, delayed
from threadpoolctl import ThreadpoolController

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._progress import progress

_Shared = TypeVar("_Shared")
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_BATCHES_A_WORKER = 4  # enough to even out the load; each costs a cluster several milliseconds
_LARGEST_BATCH = 100  # a batch of splits holds all their row positions


def workers(n_jobs: int | None) -> int:
    """Check `n_jobs`, and return how many workers it means here."""
    if n_jobs is not None and _inputs.whole(n_jobs, "n_jobs", -1024) == 0:
        raise InputError("n_jobs is 0. Pass a number of cores, or -1 for all of them.")
    return int(effective_n_jobs(n_jobs))


def each(
    work: Callable[[_Shared, _Item], _Result],
    shared: _Shared,
    items: Iterable[_Item],
    total: int,
    unit: str,
    n_jobs: int | None,
) -> list[_Result]:
    """Return ``work(shared, item)`` for each of `total` items, in order, with a progress bar."""
    # The bar counts items as they are handed out, which works with every back end.
    waiting, many = iter(progress(items, total, unit)), workers(n_jobs)
    if many == 1:
        return _batch(work, shared, waiting)
    size = min(math.ceil(total / (_BATCHES_A_WORKER * many)), _LARGEST_BATCH)
    batches = iter(lambda: list(itertools.islice(waiting, size)), [])
    done = Parallel(n_jobs=n_jobs, batch_size=1)(delayed(_away)(work, shared, b) for b in batches)
    return [result for batch in done for result in batch]


@functools.cache
def _openmp() -> Any:
    return ThreadpoolController().select(user_api="openmp")


def _away(
    work: Callable[[_Shared, _Item], _Result], shared: _Shared, items: list[_Item]
) -> list[_Result]:
    """Run a batch on a worker. Left to Dask, a forest would send each tree off as a task."""
    # OpenMP's limit belongs to a thread, so a worker that is one does not inherit it.
    with parallel_config(backend="threading", n_jobs=1), _openmp().limit(limits=1):
        return _batch(work, shared, items)


def _batch(
    work: Callable[[_Shared, _Item], _Result], shared: _Shared, items: Iterable[_Item]
) -> list[_Result]:
    return [work(shared, item) for item in items]
