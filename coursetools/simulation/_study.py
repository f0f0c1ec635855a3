"""Score evaluation methods against the truth."""

from collections.abc import Iterable, Mapping
from typing import Any

from sklearn.base import is_classifier, is_regressor

from coursetools import _inputs, _parallel
from coursetools._errors import InputError
from coursetools.simulation import _methods
from coursetools.simulation._population import Population
from coursetools.simulation._results import Study
from coursetools.simulation._trial import Method, Plan, gathered, trial


def study(
    model: Any,
    population: Population,
    n: int,
    methods: Iterable[str] | Mapping[str, Any] | None = None,
    *,
    trials: int = 1000,
    seed: int = 0,
    n_jobs: int | None = None,
    shortcuts: bool = True,
) -> Study:
    """Draw many samples, and compare what each method says of the model with its true error.

    The truth of a trial is the error rate (for a regressor, the MSE) that the model fitted on the
    whole sample has on the population. A method's estimate pools the errors of all its splits. Its
    95% interval is Wilson's (for an MSE, the normal one), with each tested row counted once.

    Lesson 14 teaches it. See `Study`, `coursetools.plotting.study`, and Morris, White and Crowther
    (2019).

    Parameters
    ----------
    model : scikit-learn estimator
        It is cloned for each fit, and given arrays.
    population : Population
        Such as `TwoGaussians`.
    n : int
        The number of rows in a sample.
    methods : list of names, or dict, optional
        The names are "resubstitution", "hold-out" (of a third), "hold-out 0.2", "5-fold" (or any
        other number), "leave-one-out", "bootstrap", ".632" and ".632+". A prefix, as in
        "10 × 5-fold" or "200 x bootstrap", sets the repeats; the bootstrap has 50 by default.
        Hold-outs and folds are stratified, and know nothing of groups or time. In a dict, a label
        stands for a name, or for a function of ``(data, seed)`` that returns a partition, an
        estimate of the error, or an `Interval`. By default there is one method of each kind.
    trials, seed : int
        How many samples to draw. A seed gives the same samples whatever the model and the methods.
    n_jobs, shortcuts
        As for `coursetools.validation.evaluate`.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from coursetools.simulation import ManyGaussians
    >>> found = study(GaussianNB(), ManyGaussians(), 30, ["resubstitution", "5-fold"], trials=200)
    >>> bias = found.table["bias"]
    >>> bool(bias["resubstitution"] < -0.05 < bias["5-fold"])
    True
    """
    _check_pair(model, population)
    n, trials = _inputs.whole(n, "n", 2), _inputs.whole(trials, "trials", 1)
    chosen = _read(methods, n, population._has_classes)
    plan = Plan(model, population, n, chosen, _inputs.seed(seed), shortcuts)
    # A trial draws n rows, asks each method for the error, and asks the population for the truth.
    truth, estimates = gathered(_parallel.each(trial, plan, range(trials), trials, "trial", n_jobs))
    return Study(n, tuple(chosen), truth, estimates)


def _check_pair(model: Any, population: Population) -> None:
    _inputs.estimator(model)
    if not isinstance(population, Population):
        raise InputError("population must be one such as simulation.TwoGaussians().")
    classes = population._has_classes
    if hasattr(model, "__sklearn_tags__") and (is_regressor if classes else is_classifier)(model):
        wanted = "classifier" if classes else "regressor"
        raise InputError(f"{type(population).__name__} needs a {wanted}, which model is not.")


def _read(methods: Any, n: int, classes: bool) -> dict[str, Method]:
    if methods is None:
        methods = [name for name in _methods.USUAL if classes or name not in _methods.BLENDS]
    if isinstance(methods, str) or not isinstance(methods, Iterable):
        methods = [methods]
    read: dict[str, Method]
    if isinstance(methods, Mapping):
        read = {k: how if callable(how) else _methods.named(how, n) for k, how in methods.items()}
    else:
        read = {str(name): _methods.named(name, n) for name in methods}
    if not read:
        raise InputError("methods is empty. Name at least one, such as '10-fold'.")
    if not classes and any(isinstance(how, tuple) and how[1] for how in read.values()):
        raise InputError(".632 and .632+ estimate an error rate, so they need a classifier.")
    return read
