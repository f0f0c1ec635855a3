"""One trial of a study: draw a sample, and ask every method and the population for the error."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone

from coursetools._errors import InputError
from coursetools._results import Floats, Positions
from coursetools.datasets import Dataset
from coursetools.metrics import Interval
from coursetools.metrics._intervals import wilson, z_for
from coursetools.simulation._methods import RESUBSTITUTION, Scheme
from coursetools.simulation._population import Draw, Population
from coursetools.splits import from_splitter
from coursetools.validation import _running
from coursetools.validation._blocks import Block, stacked
from coursetools.validation._bootstrap import blend
from coursetools.validation._fitting import Job
from coursetools.validation._naive_bayes import NaiveBayes, with_powers

Method = tuple[Scheme, str | None] | Callable[[Dataset, int], Any]
# The tested rows, the predictions for them, and the sizes of the test sets.
_Tested = tuple[Positions, NDArray[Any], Positions]


class _Verdict(NamedTuple):
    estimate: float
    low: float = math.nan
    high: float = math.nan
    fits: float = math.nan
    rows: int = 0  # behind an error rate, whose interval `gathered` fills in


@dataclass(frozen=True, eq=False)
class Plan:
    """What the trials of a study share."""

    model: Any
    population: Population
    n: int
    methods: dict[str, Method]
    seed: int
    shortcuts: bool

    @cached_property
    def schemes(self) -> list[Scheme]:
        """The splits that the named methods need, each once."""
        named = [method for method in self.methods.values() if isinstance(method, tuple)]
        extra = [RESUBSTITUTION for _, blended in named if blended]
        return list(dict.fromkeys([scheme for scheme, _ in named] + extra))

    @cached_property
    def powers(self) -> tuple[Floats, Floats]:
        """The population's probes, in the form that naive Bayes's closed form takes."""
        powers = np.ascontiguousarray(with_powers(self.population._probes).T)
        return powers, np.abs(powers).max(axis=1)


def trial(plan: Plan, i: int) -> tuple[float, list[_Verdict]]:
    """Return the true error of the model of sample `i`, and each method's verdict on it."""
    try:
        return _trial(plan, np.random.default_rng([plan.seed, i]))
    except Exception as error:
        error.add_note(f"This happened in trial {i} of the study (counting from 0).")
        raise


def _trial(plan: Plan, rng: np.random.Generator) -> tuple[float, list[_Verdict]]:
    draw, seed = plan.population._draw(plan.n, rng), int(rng.integers(2**32))
    job = Job(plan.model, draw.X, draw.y, (0, 1) if plan.population._has_classes else None, None)
    form = _running.closed_form(job, draw.y) if plan.shortcuts else None
    strata = draw.y if job.classes else np.zeros(plan.n, dtype=np.intp)
    tested = _test(job, form, {scheme: scheme.draw(strata, rng) for scheme in plan.schemes})

    verdicts = []
    for name, method in plan.methods.items():
        if not isinstance(method, tuple):
            verdicts.append(
                _ask(name, method(plan.population._dataset(draw), seed), plan, job, draw)
            )
        elif method[1] is None:
            verdicts.append(_verdict(job, *tested[method[0]]))
        else:
            rows, predicted, sizes = tested[method[0]]
            errors = blend(draw.y, tested[RESUBSTITUTION][1], rows, predicted)
            estimate = errors.e632 if method[1] == ".632" else errors.e632_plus
            verdicts.append(_Verdict(estimate, fits=len(sizes) + 1, rows=plan.n))

    answers = form.says_second(*plan.powers) if isinstance(form, NaiveBayes) else None
    if answers is None:
        return plan.population.true_error(clone(plan.model).fit(draw.X, draw.y)), verdicts
    return plan.population._error_of(answers), verdicts


def _test(
    job: Job, form: _running.ClosedForm | None, blocks: dict[Scheme, Block]
) -> dict[Scheme, _Tested]:
    """Run every scheme, with all those that can be stacked in one call of the closed form."""
    tested = {}
    for written_out in (True, False):
        alike = {s: b for s, b in blocks.items() if (b.copies is not None) == written_out}
        if alike:
            outcome, _ = _running.predict(job, form, stacked(list(alike.values())), 1, scores=False)
            start = 0
            for scheme, block in alike.items():
                end = start + len(block.rows)
                tested[scheme], start = (block.rows, outcome.predicted[start:end], block.sizes), end
    return tested


def gathered(results: list[tuple[float, list[_Verdict]]]) -> tuple[Floats, Floats]:
    """Return the truths, and for each trial and method the estimate, its ends, and the fits."""
    truth, verdicts = (np.array(part, dtype=np.float64) for part in zip(*results, strict=True))
    rates = verdicts[..., 4] > 0
    ends = wilson(verdicts[rates, 0].clip(0, 1), verdicts[rates, 4])
    verdicts[rates, 1], verdicts[rates, 2] = ends
    return truth, verdicts[..., :4]


def _verdict(job: Job, rows: Positions, predicted: NDArray[Any], sizes: Positions) -> _Verdict:
    """Pool the errors. The interval counts each tested row once, however often it was tested."""
    loss = predicted != job.y[rows] if job.classes else (predicted - job.y[rows]) ** 2
    estimate = float(np.add.reduce(loss)) / len(rows)
    distinct = int(np.count_nonzero(np.bincount(rows)))
    if job.classes:
        return _Verdict(estimate, fits=len(sizes), rows=distinct)
    half_width = z_for(0.95) * float(loss.std()) / math.sqrt(max(distinct - 1, 1))
    return _Verdict(estimate, estimate - half_width, estimate + half_width, len(sizes))


def _ask(name: str, answer: Any, plan: Plan, job: Job, draw: Draw) -> _Verdict:
    """Turn what a user's method returned into a verdict."""
    if isinstance(answer, Interval):
        return _Verdict(answer.estimate, answer.low, answer.high)
    if isinstance(answer, Real):
        return _Verdict(float(answer))
    if not hasattr(answer, "get_n_splits"):
        raise InputError(
            f"methods[{name!r}] returned a value of type {type(answer).__name__}. It must return a "
            "partition, a scikit-learn splitter, an estimate of the error, or an Interval."
        )
    partition = from_splitter(answer, draw.y, X=draw.X, groups=draw.groups)
    outcome, sizes = _running.run(
        job, draw.y, partition, n_jobs=1, shortcuts=plan.shortcuts, scores=False
    )
    return _verdict(job, outcome.rows, outcome.predicted, sizes)
