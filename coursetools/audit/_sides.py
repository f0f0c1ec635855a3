"""Faults of a partition: what lies on both sides of a split, and what is missing from one."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from sklearn.model_selection import LeaveOneOut

from coursetools import _inputs
from coursetools._inputs import Column, Labels, Table
from coursetools._results import Positions, counted
from coursetools.audit._findings import Finding, finding
from coursetools.splits import Partition, from_splitter

# Reading a split takes time in proportion to the rows, so only so many splits are read.
_FEWEST_SPLITS, _MOST_POSITIONS = 100, 10_000_000
_NEGLIGIBLE = 0.02  # a share of the tests that moves an accuracy by a point at most


@dataclass(frozen=True, eq=False)
class Sides:
    """The first `read` of a partition's `total` splits. Leave-one-out is never spelt out."""

    n: int
    total: int
    read: int
    partition: Partition | None  # None for leave-one-out

    def __iter__(self) -> Iterator[tuple[Positions, Positions]]:
        return islice(self.partition or (), self.read)

    def shared(self, units: Positions) -> tuple[int, int]:
        """Count the tests of a row whose unit is also in training, and all the tests."""
        if self.partition is None:
            return int(np.count_nonzero(np.bincount(units)[units] > 1)), self.n
        shared = tests = 0
        for train, test in self:
            trained = np.zeros(units.max() + 1, dtype=bool)
            trained[units[train]] = True
            shared, tests = shared + int(trained[units[test]].sum()), tests + len(test)
        return shared, tests

    def early(self, time: Positions) -> tuple[int, int]:
        """Count the tests of a row that is earlier than a training row, and all the tests."""
        if self.partition is None:
            return int((time < time.max()).sum()), self.n
        counts = [((time[test] < time[train].max()).sum(), len(test)) for train, test in self]
        early, tests = np.sum(counts, axis=0)
        return int(early), int(tests)

    def divides(self, units: Positions) -> bool:
        """Whether a good share of the test rows have their unit in training too."""
        shared, tests = self.shared(units)
        return shared >= tests / 4

    def can_move_the_score(self, share: float) -> bool:
        """Whether answers given away for this share of the tests outweigh a standard error."""
        return bool(share >= max(_NEGLIGIBLE, self.n**-0.5))


class _FirstSplits:
    """A scikit-learn splitter that stops early."""

    def __init__(self, splitter: Any, most: int) -> None:
        self.get_n_splits = splitter.get_n_splits
        self.split = lambda *arguments: islice(splitter.split(*arguments), most)


def read_sides(partition: Any, X: Table, y: Column, groups: Column) -> Sides:
    """Check `partition` against the data."""
    n = len(y)
    most = max(_FEWEST_SPLITS, _MOST_POSITIONS // n)
    if type(partition) is LeaveOneOut:
        return Sides(n, n, n, None)
    total = None
    if hasattr(partition, "get_n_splits") and not isinstance(partition, Partition | type):
        with warnings.catch_warnings():  # that a splitter ignores the groups is a finding
            warnings.filterwarnings("ignore", "The groups parameter is ignored")
            first = from_splitter(_FirstSplits(partition, most), y, X=X, groups=groups)
            partition, total = first, partition.get_n_splits(X, y, groups)
    made = from_splitter(partition, n)
    if made.kind.startswith("leave-one") and len(made) == n:
        return Sides(n, n, n, None)
    return Sides(n, total or len(made), min(most, len(made)), made)


def _share(part: int, whole: int) -> str:
    return f"{part:,} of the {counted(whole, 'test row')}"


def duplicate_rows(sides: Sides, records: Positions | None) -> Iterator[Finding]:
    """Find test rows that the model has been trained on, themselves or as copies."""
    same, tests = sides.shared(np.arange(sides.n))
    if same:
        yield finding(
            "duplicate_rows",
            f"The training set holds {_share(same, tests)}.",
            "Test on rows that were held out, as splits.kfold(y) does.",
            "The score is too good, because it rewards remembering the training rows.",
            "02_resubstitution",
            grave=sides.can_move_the_score(same / tests),
        )
    if records is not None and (copied := sides.shared(records)[0] - same):
        grave = sides.can_move_the_score(copied / tests)
        yield finding(
            "duplicate_rows",
            f"The training set holds a copy of {_share(copied, tests)}, and chance does not "
            "explain so many.",
            "Drop the copies before splitting, or keep them together with groups=. If you "
            "oversample, do it inside each training set.",
            "The score is too good, because a model can remember a row and be tested on its copy."
            if grave
            else "A model can remember a row and be tested on its copy, but so few change little.",
            "15_leakage",
            grave=grave,
        )


def shared_groups(sides: Sides, groups: Positions) -> Iterator[Finding]:
    """Find groups with rows on both sides."""
    shared, tests = sides.shared(groups)
    if shared:
        yield finding(
            "shared_groups",
            f"For {_share(shared, tests)}, the training set holds a row of the same group.",
            "Keep each group whole, as splits.kfold(y, groups=groups) does.",
            "The score describes groups that the model has met, and is too good for new ones.",
            "16_groups_and_time",
            grave=sides.can_move_the_score(shared / tests),
        )


def shuffled_time(sides: Sides, time: Positions) -> Iterator[Finding]:
    """Find test rows that are earlier than a training row."""
    early, tests = sides.early(time)
    if early:
        yield finding(
            "shuffled_time",
            f"For {_share(early, tests)}, the training set holds a row from a later time.",
            "Sort the rows by time, and train only on the past, as splits.forward(y) does.",
            "The score is too good for a forecast, because the model has seen what came next.",
            "16_groups_and_time",
            grave=sides.can_move_the_score(early / tests),
        )


def missing_class(sides: Sides, labels: Labels) -> Iterator[Finding]:
    """Find classes that a training set lacks, or a test set that has room for them."""
    k = len(labels.classes)
    # For each class, how many training sets lack it, and how many test sets.
    unlearnt, untested = np.zeros((2, k), dtype=int)
    if sides.partition is None:
        unlearnt += np.bincount(labels.codes) == 1
    for train, test in sides:
        unlearnt += np.bincount(labels.codes[train], minlength=k) == 0
        untested += (np.bincount(labels.codes[test], minlength=k) == 0) & (len(test) >= k)
    places, effects = [], []
    for side, counts, effect in (
        (
            "training",
            unlearnt,
            "A model cannot predict a class it never saw, so the score suffers.",
        ),
        ("test", untested, "Recall and AUC are undefined on a test set that lacks the class."),
    ):
        if counts.any():
            worst = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
            others = [labels.classes[i] for i in worst[1:]]
            places.append(
                f"Class {labels.classes[worst[0]]!r} is missing from {counts.max():,} of "
                f"{counted(sides.read, f'{side} set')}"
                + (f", and some lack {_inputs.listed(others, most=5)}." if others else ".")
            )
            effects.append(effect)
    if places:
        fix = (
            "Stratify, as splits.kfold(y) does. If a class is too small for that, use fewer folds."
        )
        yield finding(
            "missing_class", " ".join(places), fix, " ".join(effects), "04_stratification"
        )
