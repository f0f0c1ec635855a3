"""Fit and predict on one split. This is the work that is sent to other processes."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from coursetools import _inputs
from coursetools._results import Floats, Positions
from coursetools.splits import Split

# These predict their likeliest class, and would do all the work again to say so.
_VOTERS = {"RandomForestClassifier", "KNeighborsClassifier"}


@dataclass(frozen=True, eq=False)
class Job:
    """What every split of an evaluation shares."""

    model: Any
    X: _inputs.Table
    y: NDArray[Any]
    classes: tuple[_inputs.Label, ...] | None  # None for a numeric target
    groups: NDArray[Any] | None


@dataclass(frozen=True, eq=False)
class Outcome:
    """What the models of some splits said about their test rows. Classes are given by number."""

    rows: Positions
    predicted: NDArray[Any]
    probabilities: Floats | None = None
    decisions: Floats | None = None


def joined(outcomes: Sequence[Outcome]) -> Outcome:
    """Put outcomes end to end. A kind of score is kept only if all of them have it."""
    if len(outcomes) == 1:
        return outcomes[0]
    fields = zip(*(vars(outcome).values() for outcome in outcomes), strict=True)
    parts: Any = [None if any(x is None for x in xs) else np.concatenate(xs) for xs in fields]
    return Outcome(*parts)


def run_split(job: Job, numbered: tuple[int, Split], *, scores: bool = True) -> Outcome:
    """Fit a fresh copy of the model on a split's training rows, and record its test answers."""
    i, (train, test) = numbered
    try:
        return _run(job, train, test, scores)
    except Exception as error:
        error.add_note(
            f"This happened in split {i} (counting from 0), "
            f"which trains on {len(train)} rows and tests on {len(test)}."
        )
        raise


def _run(job: Job, train: Positions, test: Positions, scores: bool) -> Outcome:
    model = clone(job.model)
    X_train, X_test = _inputs.take(job.X, train), _inputs.take(job.X, test)
    if is_pairwise(model):
        X_train, X_test = (_inputs.take(part.T, train).T for part in (X_train, X_test))
    extras = {} if job.groups is None else dict.fromkeys(_group_arguments(model), job.groups[train])
    model.fit(X_train, job.y[train], **extras)

    name, probabilities, decisions = "the model's prediction", None, None
    if scores and job.classes is not None:
        probabilities = _by_class(model, "predict_proba", X_test, job.classes, unseen=0)
        decisions = _by_class(model, "decision_function", X_test, job.classes, unseen=-np.inf)
    last = model[-1] if type(model) is Pipeline else model
    if (
        probabilities is not None
        and type(last).__name__ in _VOTERS
        and last.__module__.startswith("sklearn.")
    ):
        known = _numbered(model.classes_, job.classes or (), "classes_")
        return Outcome(test, known[probabilities[:, known].argmax(axis=1)], probabilities)
    predicted = model.predict(X_test)
    _inputs.same_rows(**{"the test set": test, name: predicted})
    if job.classes is None:
        return Outcome(test, _inputs.numbers(predicted, name))
    return Outcome(test, _numbered(predicted, job.classes, name), probabilities, decisions)


def is_pairwise(model: Any) -> bool:
    """Whether X holds distances or a kernel, so that its columns are rows too."""
    return hasattr(model, "__sklearn_tags__") and bool(get_tags(model).input_tags.pairwise)


def _numbered(labels: Any, classes: tuple[_inputs.Label, ...], name: str) -> Positions:
    """Turn labels into class numbers, by a plain look-up unless something is amiss."""
    if type(labels) is np.ndarray and labels.dtype.kind == "U" and labels.ndim == 1:
        position = {label: i for i, label in enumerate(classes)}
        with contextlib.suppress(KeyError):
            return np.array([position[label] for label in labels.tolist()], dtype=np.intp)
    return _inputs.labels(labels, name).coded_as(classes, name)


def _group_arguments(model: Any) -> list[str]:
    """Name the arguments of ``model.fit`` through which a search inside it takes the groups."""
    if isinstance(model, Pipeline):
        return [f"{name}__{arg}" for name, step in model.steps for arg in _group_arguments(step)]
    is_search = all(hasattr(model, name) for name in ("estimator", "cv", "refit"))
    return ["groups"] if is_search or has_fit_parameter(model, "groups") else []


def _by_class(
    model: Any, method: str, X: _inputs.Table, classes: tuple[_inputs.Label, ...], unseen: float
) -> Floats | None:
    """Call a scoring method, and give its result a column for every class, trained on or not."""
    if not (hasattr(model, method) and hasattr(model, "classes_")):
        return None
    known = _numbered(model.classes_, classes, "classes_")
    if method == "decision_function" and len(known) > 2 and _scores_pairs(model):
        return None
    scores = np.asarray(getattr(model, method)(X), dtype=np.float64)
    if scores.ndim == 1:  # two classes share one score, which favours the second
        scores = np.column_stack([-scores, scores])
    if scores.shape[1] != len(known):
        return None
    table = np.full((len(scores), len(classes)), unseen, dtype=np.float64)
    table[:, known] = scores
    return table


def _scores_pairs(model: Any) -> bool:
    """Whether an SVC scores pairs of classes. With three classes, the shape would not show it."""
    settings = getattr(model, "best_estimator_", model).get_params()
    return any(k.endswith("decision_function_shape") and v == "ovo" for k, v in settings.items())
