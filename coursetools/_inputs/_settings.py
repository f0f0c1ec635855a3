"""Settings: counts, shares, seeds, named choices, models and row positions."""

import math
from collections.abc import Collection, Mapping
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

from coursetools._errors import InputError
from coursetools._inputs._labels import listed
from coursetools._results import Positions, counted

_Kind = TypeVar("_Kind")


def whole(value: object, name: str, least: int, most: float = math.inf) -> int:
    """Return a whole number between `least` and `most`."""
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not (least <= int(value) <= most)
    ):
        span = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"{name} must be a whole number {span}, but it is {value!r}.")
    return int(value)


def seed(value: object) -> int:
    """Return a seed that both NumPy and scikit-learn accept."""
    return whole(value, "seed", 0, 2**32 - 1)


def real(value: object, name: str, above: float = -math.inf, below: float = math.inf) -> float:
    """Return a finite number strictly between `above` and `below`."""
    if isinstance(value, bool) or not isinstance(value, Real) or not above < float(value) < below:
        ends = {"above": above, "below": below}
        limits = [f" {side} {end:g}" for side, end in ends.items() if math.isfinite(end)]
        raise InputError(
            f"{name} must be a finite number{' and'.join(limits)}, but it is {value!r}."
        )
    return float(value)


def amount(value: object, name: str, below: float = math.inf) -> float:
    """Return a finite number that may be zero, but not less."""
    number = real(value, name, below=below)
    if number < 0:
        raise InputError(f"{name} must be 0 or more, but it is {value!r}.")
    return number


def level(value: object) -> float:
    """Return a confidence level, which is a share such as 0.95."""
    return real(value, "level, a share such as 0.95,", above=0, below=1)


def row_count(size: object, n: int, name: str) -> int:
    """Turn a share of `n` rows, or a count, into a count that leaves some rows over.

    A share is rounded up, but only after its floating-point error is gone: 0.07 of 100 is 7.
    """
    if isinstance(size, Integral) and not isinstance(size, bool) and int(size) >= 1:
        count = int(size)
    elif isinstance(size, Real) and 0 < float(size) < 1:
        share = float(str(size)) if isinstance(size, np.floating) else float(size)
        nearest = round(share * n)
        count = nearest if math.isclose(share * n, nearest, rel_tol=1e-12) else math.ceil(share * n)
    else:
        raise InputError(
            f"{name} is {size!r}. Pass a share between 0 and 1, such as 0.2, "
            "or a whole number of rows, such as 30."
        )
    if count >= n:
        raise InputError(
            f"{name}={size!r} asks for {counted(count, 'row')} of {n:,}, which leaves none to "
            "train on. Make it smaller."
        )
    return count


def choice(value: object, name: str, options: Collection[str]) -> str:
    """Return one of the named options."""
    if not isinstance(value, str) or value not in options:
        raise InputError(f"{name} is {value!r}. Choose one of {listed(list(options), most=30)}.")
    return value


def texts(value: object, name: str) -> tuple[str, ...]:
    """Return the strings of an option that takes one or several."""
    items = list(value) if isinstance(value, list | tuple | set) else [value]
    for item in items:
        if isinstance(item, bool) or not isinstance(item, str | int | float):
            raise InputError(f"{name} must be text or a list of texts, but it holds {item!r}.")
    return tuple(map(str, items))


def positions(rows: Any, n: int, name: str) -> Positions:
    """Return a non-empty array of positions among `n` rows, given as such or as a mask."""
    array = np.asarray(rows)
    if array.dtype == bool and array.shape == (n,):
        array = np.flatnonzero(array)
    if array.ndim != 1 or array.size == 0 or array.dtype.kind not in "iu":
        raise InputError(f"{name} must be a list of one or more row positions.")
    if array.min() < 0 or array.max() >= n:
        raise InputError(f"{name} must hold positions from 0 to {n - 1}, as there are {n} rows.")
    return array.astype(np.intp)


def instance(value: object, name: str, kind: type[_Kind], wanted: str) -> _Kind:
    """Return `value` if it is a `kind`, which the words `wanted` describe."""
    if not isinstance(value, kind):
        raise InputError(f"{name} is of type {type(value).__name__}. Pass {wanted}.")
    return value


def estimator(model: Any, name: str = "model") -> Any:
    """Return something that can be cloned, fitted and asked to predict."""
    if isinstance(model, type):
        raise InputError(f"{name} is a class. Call it to make a model: {model.__name__}().")
    if not all(hasattr(model, method) for method in ("fit", "predict", "get_params")):
        raise InputError(
            f"{name} is of type {type(model).__name__}. Pass a scikit-learn classifier, regressor "
            "or pipeline, which has fit, predict and get_params."
        )
    return model


def estimators(models: object) -> dict[str, Any]:
    """Return one or more models by name."""
    if not isinstance(models, Mapping) or not models:
        raise InputError(
            'models must be a dict of models by name, such as {"Bayes": GaussianNB()}.'
        )
    return {name: estimator(model, f"models[{name!r}]") for name, model in models.items()}
