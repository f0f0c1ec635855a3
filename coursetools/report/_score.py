"""Measure predictions that were made elsewhere."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Label
from coursetools._quoting import option
from coursetools._results import Positions, frozen, number
from coursetools.metrics._names import in_words
from coursetools.report import _listing, _target, _wording
from coursetools.report._intervals import Dependence
from coursetools.report._remarks import Remarks
from coursetools.report._report import Report
from coursetools.report._tested import Tested

_PERIODS = 8
_NAME = "predictions"


def score(
    actual: Column,
    predicted: Column = None,
    scores: Column = None,
    *,
    positive: Label | None = None,
    task: str | None = None,
    groups: Column = None,
    time: Column = None,
) -> Report:
    """Report on one model's predictions for rows that it was not trained on, each given once.

    Parameters
    ----------
    actual : array-like
        Each row's class, or its numeric target.
    predicted, scores : array-like, optional
        The predicted classes or numbers, and scores that are higher for the positive class. Pass
        either or both. Scores that all lie from 0 to 1 are also judged as probabilities.
    positive : label, optional
        The class of interest. Scores need it, unless the labels are 0/1 or False/True.
    task : {"classification", "regression"}, optional
        By default, the values decide.
    groups, time : array-like, optional
        What ties rows together, and when each was observed. The intervals allow for them.

    Examples
    --------
    >>> score(["cat"] * 60 + ["dog"] * 40, ["cat"] * 70 + ["dog"] * 30).metrics["accuracy"]
    0.900 (95% Wilson interval 0.826 to 0.945)
    """
    if predicted is None and scores is None:
        raise InputError("There is nothing to measure. Pass predicted, scores or both.")
    given = {"predicted": predicted, "scores": scores, "groups": groups, "time": time}
    truth = _inputs.column(actual, "actual")
    n, remarks = _inputs.same_rows(actual=actual, **given), Remarks()
    guess = None if predicted is None else _inputs.column(predicted, "predicted")
    target = "actual" if truth.name is None else str(truth.name)
    codes = None if groups is None else _inputs.groups(groups)
    ties = Dependence(codes, None if time is None else _periods(_inputs.moments(time)))
    one_set = np.zeros(n, dtype=np.intp)
    task = _task(truth, guess, scores is not None, repr(target), task, remarks)
    if task == "classification":
        tested = _of_classes(truth, guess, scores, positive, ties, remarks)
    elif guess is None or scores is not None or positive is not None:
        raise InputError(
            f"Scores and a positive class need classes, but {target!r} holds a quantity. Pass the "
            f"predicted numbers as predicted, or pass {option('task', 'classification')}."
        )
    else:
        pair = _target.quantities(truth, "actual"), _target.quantities(guess, "predicted")
        tested = Tested(frozen(pair[0]), frozen(pair[1]), one_set, ties)
    _against_chance(tested, remarks)
    remarks.few(n, None if codes is None else int(codes.max()) + 1)
    remarks.notes.append(
        "Each row is taken to be there once, and to have played no part in training or tuning. "
        "Predictions alone cannot show that."
    )
    if not ties.units:
        remarks.notes.append(
            "The rows are taken to be independent. If they are not, name the groups (--groups) "
            "or the time (--time), or the intervals will be too narrow."
        )
    present = [name for name, column in given.items() if column is not None]
    return Report(
        target=target,
        task=task,
        rows=n,
        metric=tested.headline,
        best=_NAME,
        findings=remarks.worst_first,
        notes=tuple(remarks.notes),
        _methods=_wording.of_predictions(target, tested),
        _tested={_NAME: tested},
        _code=_listing.of_predictions(tested, task, present),
    )


def _periods(moments: Positions) -> Positions:
    """Cut time into periods of about equally many rows, and divide no moment."""
    sizes = np.bincount(moments)
    return np.asarray(((sizes.cumsum() - sizes) * _PERIODS // len(moments))[moments])


def _task(
    actual: "pd.Series[Any]",
    predicted: "pd.Series[Any] | None",
    scored: bool,
    name: str,
    task: str | None,
    remarks: Remarks,
) -> str:
    fractions = predicted is not None and _target.has_fractions(predicted)
    if task is None and _inputs.holds_classes(actual):
        if fractions and actual.dtype.kind in "iuf" and actual.nunique() > 2:
            remarks.notes.append("This is regression, because the predictions have fractions.")
            return "regression"
        among = predicted is not None and not actual.is_unique and predicted.isin(actual).all()
        if (scored or among) and actual.dtype.kind in "iuf" and not fractions:
            remarks.notes.append(
                f"This is classification, because {name} holds only a few whole numbers. If they "
                f"are amounts, pass {option('task', 'regression')}."
            )
            return "classification"
    task = _target.choose_task(actual, name, task, remarks)
    if task == "classification" and fractions:
        raise InputError(
            f"{name} holds classes, but the predictions have fractions, like scores. Pass them as "
            f"the scores (--score), or pass {option('task', 'regression')}."
        )
    return task


def _of_classes(
    actual: "pd.Series[Any]",
    predicted: "pd.Series[Any] | None",
    scores: Column,
    positive: Label | None,
    ties: Dependence,
    remarks: Remarks,
) -> Tested:
    truth, guess = _inputs.labels(actual, "actual"), None
    occurring = truth.classes
    if predicted is not None:
        said = _inputs.labels(predicted, "predicted").classes
        strange = [label for label in said if label not in occurring]
        if len(strange) == len(said) and len(occurring) > 1:
            raise InputError(
                f"The actual labels ({_inputs.listed(occurring, 5)}) and the predicted ones "
                f"({_inputs.listed(said, 5)}) have none in common. Spell the classes alike in "
                "both. If the predictions are scores, pass them as such (--score)."
            )
        truth, guess = _inputs.paired_labels(actual, predicted)
        if strange and len(occurring) > 1:
            remarks.find(
                "unknown_class",
                f"No row is actually {_inputs.listed(strange, 5)}, but some were predicted so. "
                "Check that both columns spell and number the classes alike.",
                "Every such prediction counts as an error.",
                "10_confusion_matrix",
            )
    if len(occurring) == 1:
        remarks.find(
            "single_class",
            f"Every row is actually {occurring[0]!r}. Test on rows of every class.",
            "A model that always gives that answer would look perfect.",
            "09_binary_metrics",
        )
    label = _target.choose_positive(truth.classes, positive, remarks, needed=scores is not None)
    codes, one_set = None if guess is None else guess.codes, np.zeros(len(actual), dtype=np.intp)
    tested = Tested(truth.codes, codes, one_set, ties, truth.classes, label)
    if scores is None:
        return tested
    values = _inputs.numbers(scores, "scores", allow_infinite=True)
    if probabilities := bool(values.min() >= 0 and values.max() <= 1):
        remarks.notes.append(
            f"The scores lie from 0 to 1, so they are also judged as probabilities of {label!r}. "
            "If they are not, ignore the Brier score and the reliability diagram."
        )
    return replace(tested, scores=frozen(values), are_probabilities=probabilities)


def _against_chance(tested: Tested, remarks: Remarks) -> None:
    found, classes = tested.metrics, len(np.unique(tested.actual))
    if "auc" in found and found["auc"].high < 0.5:
        remarks.find(
            "reversed_scores",
            f"Rows of {tested.positive!r} tend to score lower than the others. The scores may "
            "belong to another class: check the positive class, and which column you saved.",
            "The AUC is below that of guessing. It was not flipped to look better.",
            "11_roc",
        )
        return
    guessing = {"r2": 0, "auc": 0.5, "balanced_accuracy": 1 / classes}
    known = [name for name in guessing if name in found and not np.isnan(found[name].low)]
    if classes > 1 and known and all(found[name].low <= guessing[name] for name in known):
        name = known[0]
        remarks.find(
            "no_better_than_baseline",
            f"The predictions are not clearly better than a constant guess: their "
            f"{in_words(name)} is {_wording.with_interval(found[name])}, against "
            f"{number(guessing[name])}.",
            "The score may look respectable, but it does not show that the model learnt anything.",
            "01_training_and_testing",
        )
