"""Get every split's predictions: by a closed form where one is exact, or else by refitting."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB

from coursetools import _parallel
from coursetools._inputs import Table
from coursetools._results import Floats, Positions
from coursetools.splits import Partition, Split
from coursetools.validation._blocks import Block, blocks
from coursetools.validation._fitting import Job, Outcome, joined, run_split
from coursetools.validation._least_squares import LeastSquares
from coursetools.validation._naive_bayes import NaiveBayes

ClosedForm = NaiveBayes | LeastSquares


def run(
    job: Job,
    actual: NDArray[Any],
    partition: Partition,
    *,
    n_jobs: int | None = None,
    shortcuts: bool = True,
    scores: bool = True,
) -> tuple[Outcome, Positions]:
    """Return all the predictions, and the test sets' sizes. `scores` asks for probabilities too."""
    _parallel.workers(n_jobs)
    return predict(job, closed_form(job, actual) if shortcuts else None, partition, n_jobs, scores)


def predict(
    job: Job, form: ClosedForm | None, splits: Partition | Block, n_jobs: int | None, scores: bool
) -> tuple[Outcome, Positions]:
    """Refit the model on every split for which the closed form, if any, cannot be trusted."""

    def refit(numbered: Iterable[tuple[int, Split]], total: int) -> list[Outcome]:
        work = partial(run_split, scores=scores)
        if isinstance(splits, Block):  # of one trial in a study, which has the workers and the bar
            return [work(job, split) for split in numbered]
        return _parallel.each(work, job, numbered, total, "split", n_jobs)

    if form is None:
        done = refit(enumerate(splits), len(splits))
        return joined(done), np.array([len(outcome.rows) for outcome in done])
    some = [splits] if isinstance(splits, Block) else blocks(splits, form.width, form.depth)
    answers = [(*form.predict(block, scores=scores), block.sizes) for block in some]
    outcomes, *rest = zip(*answers, strict=True)
    outcome, (trusted, sizes) = joined(outcomes), map(np.concatenate, rest)
    doubtful = np.flatnonzero(~trusted).tolist()
    if doubtful:
        refitted = joined(refit(((i, splits._make(i)) for i in doubtful), len(doubtful)))
        replaced = ~trusted.repeat(sizes)
        outcome.predicted[replaced] = refitted.predicted
        if outcome.probabilities is not None:
            outcome.probabilities[replaced] = refitted.probabilities
    return outcome, sizes


def closed_form(job: Job, actual: NDArray[Any]) -> ClosedForm | None:
    """Return the model's closed form, if it has one for these very settings and this table."""
    model = job.model
    # Not isinstance: a subclass may do anything. A setting that we do not know rules it out too.
    if type(model) not in {GaussianNB, LinearRegression} or (X := _plain_numbers(job.X)) is None:
        return None
    settings = {name: value for name, value in vars(model).items() if not name.endswith("_")}
    if type(model) is GaussianNB:
        smoothing = settings.pop("var_smoothing")
        usual = list(settings) == ["priors"] and model.priors is None and _is_amount(smoothing)
        if usual and job.classes is not None:
            return NaiveBayes(X, actual, len(job.classes), smoothing)
        return None
    intercept, tolerance = settings.pop("fit_intercept"), settings.pop("tol", 0)
    usual = settings == {"copy_X": True, "n_jobs": None, "positive": False}
    tame = max(np.abs(X).max(), np.abs(actual).max()) < 1e150 and len(X) > X.shape[1] + 1
    if usual and tame and isinstance(intercept, bool) and _is_amount(tolerance):
        return LeastSquares(X, actual, intercept, tolerance)
    return None


def _is_amount(setting: object) -> bool:
    return isinstance(setting, int | float) and 0 <= setting < math.inf


def _plain_numbers(X: Table) -> Floats | None:
    """Return the table as finite doubles, if that is how scikit-learn would take it."""
    if isinstance(X, pd.DataFrame):
        named = {type(name) is str for name in X.columns}
        types = set(X.dtypes) if len(named) == 1 and X.columns.is_unique else {None}
    else:
        types = {X.dtype if type(X) is np.ndarray else None}
    # Narrower numbers may make scikit-learn work in single precision.
    if not all(isinstance(t, np.dtype) and t in (np.float64, np.int64, np.bool_) for t in types):
        return None
    values = np.ascontiguousarray(X, dtype=np.float64)
    usable = X.ndim == 2 and values.size and np.isfinite(values).all()
    return values if usable else None
