"""Run every model over the partition, on as many cores as is worthwhile."""

import contextlib
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import parallel_config
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from coursetools import _parallel, validation
from coursetools.report._columns import Features
from coursetools.report._models import Entrant
from coursetools.report._plan import Plan
from coursetools.validation import Evaluation

_WORTH_THREADS = 50_000  # cells; with fewer, the time goes on Python, which threads cannot share


@contextlib.contextmanager
def _convergence() -> Iterator[list[bool]]:
    """Yield a list that is filled if a model stops short of converging. Other warnings go on."""
    stalled: list[bool] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes is greater")
        yield stalled
    for each in {str(w.message): w for w in caught}.values():
        if issubclass(each.category, ConvergenceWarning):
            stalled.append(True)
        else:
            warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)


def _fit(shared: dict[str, Any], job: tuple[Any, Any]) -> Evaluation:
    return validation.evaluate(*job, **shared)


def _fit_and_watch(shared: dict[str, Any], job: tuple[Any, Any]) -> tuple[Evaluation, bool]:
    with _convergence() as stalled:
        run = _fit(shared, job)
    return run, bool(stalled)


def fit_all(
    entrants: Mapping[str, Entrant],
    features: Features,
    X: pd.DataFrame,
    plan: Plan,
    n_jobs: int | None,
    **shared: Any,
) -> tuple[dict[str, Evaluation], list[str]]:
    """Return each model's evaluation, and the names of those that did not converge."""
    table = features.table(X)
    # Sorted codes for the categories give the encoders the same result, far sooner than text.
    codes = [pd.factorize(table[name], sort=True)[0] for name in features.words]
    array = np.column_stack([table[features.numbers].to_numpy(dtype=float), *codes])
    numbers = array[:, : len(features.numbers)]
    jobs = [
        (each.pipeline(numbers), array if each.standard or each.encoder else X)
        for each in entrants.values()
    ]
    ours = all(entrant.standard for entrant in entrants.values())
    if ours and n_jobs is None and array.size >= _WORTH_THREADS:
        n_jobs = -1
    one_split = len(plan.partition) == 1  # then the models run side by side, and not the splits
    shared |= {"partition": plan.partition, "periods": plan.periods}
    shared["n_jobs"], n_jobs = (1, n_jobs) if one_split else (n_jobs, 1)
    if not ours:  # nothing says that someone's own model is safe in threads
        watched = _parallel.each(_fit_and_watch, shared, jobs, len(jobs), "model", n_jobs)
        done = dict(zip(entrants, watched, strict=True))
        return {name: run for name, (run, _) in done.items()}, [n for n in done if done[n][1]]
    # One thread for each fit, so that sums are taken in the same order whatever `n_jobs` is.
    with _convergence() as stalled, threadpool_limits(1), parallel_config(prefer="threads"):
        runs = _parallel.each(_fit, shared, jobs, len(jobs), "model", n_jobs)
    iterative = [name for name, e in entrants.items() if hasattr(e.estimator, "solver")]
    return dict(zip(entrants, runs, strict=True)), iterative if stalled else []
