"""Whether a model's predictions beat a guess that ignores the features."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from coursetools._errors import InputError
from coursetools._inputs import Labels
from coursetools._results import Floats, Positions, number
from coursetools.audit._data import Target
from coursetools.audit._findings import Finding, finding
from coursetools.audit._sides import Sides
from coursetools.validation import Evaluation

# Standard errors by which a model must lead. A useless classifier scores around chance, but a
# useless regressor scores below the mean, so it needs less of a margin.
_CLEAR_OF_CHANCE, _CLEAR_OF_THE_MEAN = 2, 1
_FEWEST_TO_RANK = 5
_FIX = "Look for better features, more rows or another model, and report the baseline's score too."


def no_better_than_baseline(run: Evaluation, y: Target, sides: Sides | None) -> Iterator[Finding]:
    """Find a model that is not clearly ahead of the baseline."""
    made = run.predictions
    rows = made["row"].to_numpy()
    truth = y.numbers if y.labels is None else y.labels.values
    if rows.max() >= len(truth) or (truth[rows] != made["actual"].to_numpy()).any():
        raise InputError("run was made from other rows than y. Pass the X and y that it was given.")
    if y.labels is None:
        message = _against_the_mean(made, y.numbers, sides)
    else:
        scores = run.probabilities
        message = _against_chance(made, y.labels, run.decision_scores if scores is None else scores)
    if message:
        rare = y.labels is not None and y.sizes.max() >= 0.8 * len(truth)
        yield finding(
            "no_better_than_baseline",
            message,
            _FIX,
            "The score may look respectable, but it does not show that the model learnt anything.",
            "18_imbalance_and_costs" if rare else "01_training_and_testing",
        )


def _against_chance(made: pd.DataFrame, y: Labels, scores: pd.DataFrame | None) -> str | None:
    """Go by the recalls and the ranking, since accuracy hides what is done for a rare class."""
    rows, k = made["row"].to_numpy(), len(y.classes)
    actual = y.codes[rows]
    predicted = pd.Index(y.classes).get_indexer(pd.Index(made["predicted"]))
    tests = np.bincount(actual, minlength=k)
    tested = tests > 0
    sizes = np.bincount(y.codes[np.unique(rows)], minlength=k)[tested]  # a retest is no new row

    def by_class(values: Floats) -> Floats:
        return np.asarray(np.bincount(actual, values, minlength=k)[tested] / tests[tested])

    recalls = by_class(actual == predicted)
    chance = (np.bincount(predicted, minlength=k) / len(rows))[tested]
    lead = (recalls - chance).sum() - 0.5 / sizes.min()  # less half a row, as counts are whole
    if lead > _CLEAR_OF_CHANCE * np.sqrt((chance * (1 - chance) / sizes).sum()):
        return None
    if scores is not None:
        split = made["split"].to_numpy()
        if len(rows) < _FEWEST_TO_RANK * (split.max() + 1):
            split = np.zeros_like(split)
        ranks = scores.reindex(columns=y.classes).groupby(split).rank().to_numpy()
        place = (ranks[np.arange(len(rows)), actual] - 0.5) / np.bincount(split)[split] - 0.5
        if by_class(place).sum() > _CLEAR_OF_CHANCE * np.sqrt((1 / (12 * sizes)).sum()):
            return None
    return (
        "The model is not clearly better than always guessing the commonest class: its balanced "
        f"accuracy is {recalls.mean():.3f} against {1 / len(sizes):.3f}, and its accuracy "
        f"{np.mean(actual == predicted):.3f} against {tests.max() / len(rows):.3f}."
    )


def _against_the_mean(made: pd.DataFrame, y: Floats, sides: Sides | None) -> str | None:
    rows, split = made["row"].to_numpy(), made["split"].to_numpy()
    model = (y[rows] - made["predicted"].to_numpy()) ** 2
    baseline = (y[rows] - _training_means(rows, split, y, sides)[split]) ** 2
    gains = pd.Series(baseline - model).groupby(rows).mean().to_numpy()
    margin = _CLEAR_OF_THE_MEAN * gains.std() / np.sqrt(len(gains))
    if gains.mean() > max(margin, 1e-9 * baseline.mean()):
        return None
    return (
        "The model is not clearly better than always guessing the mean: its RMSE is "
        f"{number(np.sqrt(model.mean()))} against {number(np.sqrt(baseline.mean()))}."
    )


def _training_means(rows: Positions, split: Positions, y: Floats, sides: Sides | None) -> Floats:
    """The mean of each training set. Where that is not known, of the rows that it did not test."""
    sizes = np.bincount(split)
    others = len(y) - sizes
    rest = (y.sum() - np.bincount(split, y[rows])) / np.maximum(others, 1)
    means: Floats = np.where(others > 0, rest, y.mean())
    for i, ((train, test), end) in enumerate(zip(sides or (), np.cumsum(sizes), strict=False)):
        if np.array_equal(test, rows[end - sizes[i] : end]):
            means[i] = y[train].mean()
    return means
