"""What a split needs to know about the rows: how many, their strata and their groups."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Number
from typing import Any, NamedTuple, Self

import numpy as np

from coursetools import _inputs
from coursetools._errors import InputError, warn
from coursetools._results import Positions, counted
from coursetools.splits._partition import Partition, Split

_MOST_BINS = 10


@dataclass(frozen=True, eq=False)
class Rows:
    """The checked arguments of a split."""

    n: int
    groups: Positions | None
    classes: _inputs.Labels | None = None  # set when stratifying by class
    ranks: Positions | None = None  # set when stratifying by a numeric target

    @property
    def stratified(self) -> bool:
        """Whether there is anything to stratify by."""
        return self.classes is not None or self.ranks is not None

    @property
    def grouped(self) -> bool:
        """Whether there are groups to keep whole."""
        return self.groups is not None

    @property
    def units(self) -> Positions:
        """For each row, the number of the piece that cannot be divided: its group, or itself."""
        return np.arange(self.n) if self.groups is None else self.groups

    @property
    def n_units(self) -> int:
        """The number of groups, or of rows if there are none."""
        return self.n if self.groups is None else int(self.groups.max()) + 1

    def at_least(self, least: int, purpose: str) -> Self:
        """Refuse to go on with fewer than `least` rows, or groups if there are any."""
        name, unit = ("groups", "group") if self.grouped else ("y", "row")
        _require(least, purpose, name, self.n_units, unit)
        return self

    def three_sizes(self, validation_size: float, test_size: float) -> tuple[int, int, int]:
        """Return the numbers of rows to train, validate and test on."""
        n_validation = _inputs.row_count(validation_size, self.n, "validation_size")
        n_test = _inputs.row_count(test_size, self.n, "test_size")
        if n_validation + n_test >= self.n:
            raise InputError(
                f"validation_size and test_size together ask for {n_validation + n_test:,} of the "
                f"{self.n:,} rows, which leaves none to train on. Make them smaller."
            )
        return self.n - n_validation - n_test, n_validation, n_test

    def partition(self, kind: str, n: int, split: Callable[[int], Split], **more: Any) -> Partition:
        """Return the partition of these rows into ``split(0)`` to ``split(n - 1)``."""
        stratified, grouped = self.stratified, self.grouped
        return Partition(kind, self.n, n, split, stratified=stratified, grouped=grouped, **more)

    def strata(self, smallest_part: int) -> Positions:
        """Number each row's stratum. There are no more quantile bins than the part has rows."""
        if self.classes is not None:
            # By value, as scikit-learn does, whatever order a categorical has.
            return np.unique(self.classes.values, return_inverse=True)[1]
        if self.ranks is not None:
            return self.ranks * min(_MOST_BINS, smallest_part) // self.n
        return np.zeros(self.n, dtype=np.intp)

    def warn_of_small_classes(self, k: int) -> None:
        """Name the classes that cannot appear in each of `k` folds."""
        if self.classes is None:
            return
        sizes = zip(self.classes.classes, np.bincount(self.classes.codes), strict=True)
        small = [label for label, size in sizes if size < k]
        if small:
            warn(
                f"There are fewer rows of class {_inputs.listed(small)} than the {k} folds, so "
                "some folds test none of them. They are spread as evenly as they go. Use fewer "
                "folds, or score all the predictions together with .pooled."
            )

    def warn_of_absent_classes(self, parts: list[Positions]) -> None:
        """Name the classes that stratifying could not put in every part."""
        if self.classes is None:
            return
        codes, classes = self.classes.codes, self.classes.classes
        least = np.min([np.bincount(codes[p], minlength=len(classes)) for p in parts], axis=0)
        absent = [label for label, count in zip(classes, least, strict=True) if not count]
        if absent:
            warn(
                f"Class {_inputs.listed(absent)} has too few {'groups' if self.grouped else 'rows'}"
                " to appear in every part of this split, so it is either never learnt or never "
                "tested. Make the parts more equal in size, or collect more of that class."
            )


def read_rows(y: _inputs.Column, groups: _inputs.Column = None, stratify: object = False) -> Rows:
    """Check the arguments that every split shares."""
    if stratify is not None and not isinstance(stratify, bool | np.bool_):
        raise InputError(
            "stratify must be True, False or None. The classes come from the first argument."
        )
    codes = None if groups is None else _inputs.groups(groups)
    if isinstance(y, Number):
        n = _inputs.whole(y, "y, as a number of rows,", 1)
        _inputs.same_rows(y=range(n), groups=groups)
        if stratify:
            raise InputError(
                "stratify=True needs the targets, but y is only a number of rows. "
                "Pass the targets as the first argument."
            )
        return Rows(n, codes)
    target = _inputs.column(y, "y")
    n = _inputs.same_rows(y=y, groups=groups)
    if (stratify is None or stratify) and _inputs.holds_classes(target):
        return Rows(n, codes, classes=_inputs.labels(target, "y"))
    if stratify:
        order = np.argsort(_inputs.numbers(target, "y"), kind="stable")
        return Rows(n, codes, ranks=np.argsort(order))
    return Rows(n, codes)


class Moments(NamedTuple):
    """The `n` distinct times of some rows, numbered from 0."""

    n: int
    n_rows: int
    of_row: Positions | None  # None if each row is a moment

    def rows(self, start: int, stop: int) -> Positions:
        """Return the rows of the moments from `start` up to, but not including, `stop`."""
        if self.of_row is None:
            return np.arange(start, stop)
        return np.flatnonzero((start <= self.of_row) & (self.of_row < stop))


def read_moments(y: _inputs.Column, time: _inputs.Column, k: int, gap: int) -> Moments:
    """Check the times, and that there are enough of them for `k` forward splits."""
    n = n_rows = read_rows(y).n
    of_row, name, unit = None, "y", "row"
    if time is not None:
        _inputs.same_rows(y=range(n) if isinstance(y, Number) else y, time=time)
        of_row = _inputs.moments(time)
        n, name, unit = int(of_row.max()) + 1, "time", "distinct time"
    _require(k + 1, f"k={k}", name, n, unit)
    if gap >= (before := n - k * (n // (k + 1))):
        raise InputError(
            f"gap={gap} leaves nothing to train on, as the first test set has only "
            f"{counted(before, unit)} before it. Make gap or k smaller."
        )
    return Moments(n, n_rows, of_row)


def _require(least: int, purpose: str, name: str, n: int, unit: str) -> None:
    if n < least:
        raise InputError(
            f"{purpose} needs at least {least} {unit}s, but {name} has {counted(n, unit)}. "
            "Ask for fewer parts, or use more data."
        )
