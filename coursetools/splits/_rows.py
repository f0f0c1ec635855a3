"""What a split needs to know about the rows: how many, their strata and their groups."""

from dataclasses import dataclass
from numbers import Number

import numpy as np

from coursetools import _inputs
from coursetools._errors import InputError, warn
from coursetools._results import Positions, counted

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

    def require(self, least: int, purpose: str) -> None:
        """Refuse to go on with fewer than `least` rows, or groups if there are any."""
        have = int(self.units.max()) + 1
        if have < least:
            unit = "group" if self.grouped else "row"
            raise InputError(
                f"{purpose} needs at least {least} {unit}s, but "
                f"{'groups' if self.grouped else 'y'} has {counted(have, unit)}. "
                "Ask for fewer parts, or use more data."
            )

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


def read_moments(y: _inputs.Column, time: _inputs.Column) -> Positions:
    """Number each row's moment from 0, earliest first. With no times, each row is a moment."""
    n = read_rows(y).n
    _inputs.same_rows(y=range(n) if isinstance(y, Number) else y, time=time)
    return np.arange(n) if time is None else _inputs.moments(time)


def require_a_past(n: int, k: int, first: int, gap: int, *, timed: bool) -> None:
    """Refuse `k` forward splits of `n` moments if the `first` test set has nothing before it."""
    name, unit = ("time", "distinct time") if timed else ("y", "row")
    if n <= k:
        raise InputError(
            f"k={k} needs at least {k + 1} {unit}s, but {name} has {counted(n, unit)}. "
            "Ask for fewer parts, or use more data."
        )
    if gap >= first:
        raise InputError(
            f"gap={gap} leaves nothing to train on, as the first test set has only "
            f"{counted(first, unit)} before it. Make gap or k smaller."
        )
