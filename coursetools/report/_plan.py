"""Choose how to split the rows, and say why."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from coursetools import splits
from coursetools._errors import EvaluationWarning, InputError
from coursetools._results import Positions, counted
from coursetools.splits import Partition

FEWEST_ROWS = 6
_MEDIUM = 5000  # rows; a fifth less to train on then matters little
LARGE = 20_000  # rows; a fifth of them pins an accuracy down to about a point


@dataclass(frozen=True, eq=False)
class Plan:
    """A partition that tests no row twice."""

    partition: Partition
    name: str
    why: str
    code: str  # Python that makes `folds`
    periods: Positions | None = None  # of all the rows


def choose(
    y: "pd.Series[Any]",
    classes: bool,
    groups: Positions | None,
    moments: Positions | None,
    seed: int,
) -> Plan:
    """Return the partition that suits these rows. `moments` number their times from 0."""
    if groups is not None and not groups.max():
        raise InputError(
            "Every row is in the same group, so no group is left to test on. Choose another "
            "column for the groups, or leave them out."
        )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", EvaluationWarning)  # the audit reports small classes
        if moments is not None:
            return _in_time(y, classes, groups, moments, seed)
        plan = _at_random(y, classes, groups, seed)
    if classes and any(y.iloc[train].nunique() < 2 for train, _ in plan.partition):
        raise InputError(
            "With some groups held out, the rest hold only one class, and no model can learn from "
            "that. Each class needs rows in at least two groups. Add groups, or check that the "
            "groups are not the classes themselves."
        )
    return plan


def _at_random(y: "pd.Series[Any]", classes: bool, groups: Positions | None, seed: int) -> Plan:
    n, kind = len(y), "stratified " if classes else ""
    units = pd.Series(np.arange(n) if groups is None else groups)
    smallest = int(units.groupby(pd.factorize(y)[0]).nunique().min()) if classes else n
    settings = f"stratify={classes}, {'' if groups is None else 'groups=groups, '}seed={seed}"
    if groups is None and n >= LARGE and smallest >= 500:
        return Plan(
            splits.holdout(y, 0.2, stratify=classes, seed=seed),
            f"a {kind}hold-out of one fifth",
            f"With {n:,} rows, one test set is large enough, and each model is fitted only once.",
            f"folds = splits.holdout(y, 0.2, {settings})",
        )
    # Fewer folds for a small class, so that most of them can test it.
    k = 3 if n >= LARGE else min(5 if n >= _MEDIUM else 10, max(smallest, 5), n // 2)
    why = f"With {n:,} rows, one test set would be noisy, so every row is tested once."
    if groups is not None:
        k = min(k, int(groups.max()) + 1)
        why = (
            f"Each of the {groups.max() + 1:,} groups stays on one side of every split, so the "
            "figures are for groups that the model has never met."
        )
    elif n >= LARGE:
        why = f"The smallest class has only {smallest:,} rows, so every row is tested once."
    return Plan(
        splits.kfold(y, k, stratify=classes, groups=groups, seed=seed),
        f"{kind}{k}-fold cross-validation" + ("" if groups is None else " by group"),
        why,
        f"folds = splits.kfold(y, {k}, {settings})",
    )


def _in_time(
    y: "pd.Series[Any]", classes: bool, groups: Positions | None, moments: Positions, seed: int
) -> Plan:
    distinct = int(moments.max()) + 1
    if distinct < 2:
        raise InputError(
            "Every row has the same time, so there is no past to train on. Choose another column "
            "for the time, or leave it out."
        )
    k, periods = min(5, distinct - 1), np.zeros(len(y), dtype=np.intp)
    pairs = list(splits.forward(len(y), k, time=moments))
    for i, (_, test) in enumerate(pairs):
        periods[test] = i
    code = [
        f"folds, periods = splits.forward(len(y), {k}, time=time), np.zeros(len(y), dtype=int)",
        "for i, (past, coming) in enumerate(folds):",
        "    periods[coming] = i",
    ]
    name = f"forward validation over {counted(k, 'period')}"
    why = "Each model trains on the past and is tested on the period that follows, as in use."
    if groups is not None:
        parts = min(2 if len(y) >= LARGE else 3, int(groups.max()) + 1)
        apart = list(splits.kfold(len(y), parts, groups=groups, seed=seed))
        pairs = [
            (np.intersect1d(past, known), np.intersect1d(coming, new))
            for past, coming in pairs
            for known, new in apart
        ]
        code += [
            "folds = [",
            "    (np.intersect1d(past, known), np.intersect1d(coming, new))",
            "    for past, coming in folds",
            f"    for known, new in splits.kfold(len(y), {parts}, groups=groups, seed={seed})",
            "]",
        ]
        name += f", crossed with {parts} folds of groups"
        why += (
            " It is also tested only on groups that it has never met. To forecast for groups that "
            "you already know, leave out the groups."
        )
    usable = [(a, b) for a, b in pairs if len(b) and y.iloc[a].nunique() > classes]
    if not usable:
        raise InputError(
            "No period can be predicted from the rows before it, as those are too few or all of "
            "one class. Add rows, or check the column of times."
        )
    if len(usable) < len(pairs):
        code.append(
            f"folds = [(a, b) for a, b in folds if len(b) and y.iloc[a].nunique() > {int(classes)}]"
        )
        why += (
            f" {len(pairs) - len(usable)} of the {len(pairs)} splits had nothing to test, or too "
            "little to learn from, and could not be used."
        )
    untested = len(y) - sum(len(test) for _, test in usable)
    why += f" That leaves {counted(untested, 'early row')} untested."
    partition = replace(splits.from_splitter(usable, len(y)), kind="forward")
    return Plan(partition, name, why, "\n".join(code), periods)
