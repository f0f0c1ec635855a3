"""Groups that the audit was not told of: a column whose value ties rows that are much alike."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from coursetools._results import Floats, Positions, counted
from coursetools.audit import _likeness
from coursetools.audit._data import Feature, Target, joint_codes
from coursetools.audit._findings import Finding, finding
from coursetools.audit._likeness import Intraclass, intraclass, ranks
from coursetools.audit._name_parts import parts
from coursetools.audit._sides import Sides

# The intraclass correlation that it takes: of the features alone, of the target alone, or of both.
# A category has few values with many rows each, so the more a column is like that, the higher.
_LEAST = {"small": (0.6, 0.75, 0.5), "large": (0.7, 0.98, 0.6), "few": (0.9, math.inf, 0.8)}
# No model has to recognise a group for an interval to be too narrow, so far less will do.
_LEAST_OF_PREDICTIONS = {"small": (0.3, 0.25, 1), "large": (0.5, 0.35, 1), "few": (0.9, 0.9, 1)}
_FEWEST_GROUPS, _MANY_GROUPS = 5, 10
_LEVEL = 1e-4
_NO_TREND = 0.5  # the von Neumann ratio above which numbers are names, and not measurements
_MOST_CANDIDATES, _SAMPLED_GROUPS, _SAMPLED_ROWS = 100, 300, 2000
_TOO_FEW_TO_TELL = 30  # rows
_NEARLY_ALL = 0.8
_NAMED_AS_A_GROUP = re.compile(
    r"(?i:(^|[\W_])(id|subject|patient|participant|person|speaker|user|student|customer|animal|"
    r"mouse|household|school|hospital|site|batch|session)$)|[a-z]I[dD]$"
)


@dataclass(frozen=True, eq=False)
class Suspect:
    """A column, or the part of it that `pattern` captures, that may name the groups."""

    column: Feature
    pattern: str | None
    of_features: float  # intraclass correlations; 0 where chance or a trend explains them
    of_target: float
    decisive: bool  # False where a category would look the same, and only its name says otherwise

    @property
    def description(self) -> str:
        """The evidence, as a sentence."""
        counts, what = self.column.counts, f"Column {self.column.name!r}"
        if self.pattern is not None:
            what = f"A part of column {self.column.name!r}, such as {self.column.levels[0]!r},"
        said = f"{what} has {counted(len(counts), 'value')}, each in about "
        said += counted(round(counts.mean()), "row")
        if not (correlation := max(self.of_features, self.of_target)):
            return f"{said}."
        return (
            f"{said}, and rows that share one are {'far ' if self.decisive else ''}more alike than "
            f"others (intraclass correlation {correlation:.2f})."
        )


@dataclass(frozen=True, eq=False)
class Search:
    """What the rows of a group would be alike in, and what is known to tie them already."""

    features: list[Feature]  # without identifiers, which are alike in any run of rows
    y: Target
    groups: Positions | None
    time: Positions | None
    sides: Sides | None
    of_predictions: bool

    def best(self, columns: list[Feature]) -> Suspect | None:
        """Return the likeliest groups among these columns and the parts of their names."""
        whole = [f for f in columns if not f.has_fractions and not f.is_time]
        end = _MOST_CANDIDATES // 2  # in a wide table, a name is text or stands near one end
        whole = [
            f for j, f in enumerate(whole) if f.numbers is None or not end <= j < len(whole) - end
        ]
        found = [self._suspect(f, None, ordered=f.numbers is not None) for f in whole]
        found += [self._suspect(part, at, ordered) for f in whole for at, part, ordered in parts(f)]
        suspects = [s for s in found if s is not None and self._is_divided(s.column)]
        suspects = [s for s in suspects if s.decisive] or suspects
        likeness = {s: s.of_features or s.of_target for s in suspects}
        close = [s for s in suspects if likeness[s] >= max(likeness.values()) - 0.1]
        return min(close, key=_preference, default=None)

    def _suspect(self, column: Feature, pattern: str | None, ordered: bool) -> Suspect | None:
        """Judge one column. If it is `ordered`, its values may measure something."""
        named = pattern is None and _is_named(column)
        counts, n = column.counts, len(self.y.codes)
        if len(counts) < (3 if named else _FEWEST_GROUPS) or counts[counts > 1].sum() < n / 2:
            return None
        if self.of_predictions and _likeness.holds_labels(column, self.y):
            return None
        rows = self._sample(column.codes, without_copies=ordered and not named)
        if len(rows) < 2 * _FEWEST_GROUPS:
            return None
        alike = self._correlations(column, rows, ordered and not (named and _in_blocks(column)))
        decisive = self._is_decisive(column, *alike)
        if decisive or (named and (max(alike) > 0.1 or n < _TOO_FEW_TO_TELL)):
            return Suspect(column, pattern, *alike, decisive)
        return None

    def _is_decisive(self, column: Feature, of_features: float, of_target: float) -> bool:
        """Whether the rows are more alike than those of a category would be."""
        if len(column.counts) < _MANY_GROUPS:
            size = "few"
        else:
            size = "small" if column.counts.mean() <= len(column.counts) else "large"
        features, target, both = (_LEAST_OF_PREDICTIONS if self.of_predictions else _LEAST)[size]
        several = self.of_predictions or len(_likeness.measurements(self.features, column)) > 1
        return (
            (several and of_features >= features)
            or of_target >= target
            or min(of_features, of_target) >= both
        )

    def _is_divided(self, column: Feature) -> bool:
        """Whether the split, as far as it is known, would put a value's rows on both sides."""
        codes, levels = column.codes, len(column.levels)
        if self.groups is not None:  # then only larger groups that hold these are of interest
            pairs = joint_codes([self.groups, codes], len(codes)).max() + 1
            if not 1.5 * levels <= pairs == self.groups.max() + 1:
                return False
        if self.time is not None:
            runs = np.count_nonzero(np.diff(codes[np.lexsort((codes, self.time))])) + 1
            if runs < 1.5 * levels:
                return False
        return self.sides is None or self.sides.divides(codes)

    def _sample(self, codes: Positions, *, without_copies: bool) -> Positions:
        """Choose rows from some of the groups. Of a known group, one row stands for all."""
        rng, usable = np.random.default_rng(0), codes > 0
        if self.groups is not None:
            usable &= _is_first(self.groups)
        elif without_copies and not self.of_predictions:  # copies share their measurements too
            usable &= self._originals
        usable &= (rng.permutation(codes.max() + 1) <= _SAMPLED_GROUPS)[codes]
        rows = np.flatnonzero(usable)
        return rng.choice(rows, min(len(rows), _SAMPLED_ROWS), replace=False)

    def _correlations(self, column: Feature, rows: Positions, ordered: bool) -> tuple[float, float]:
        """The intraclass correlations of the features, and of the target or the errors."""

        def credible(found: Intraclass, ordered: bool) -> float:
            trend = ordered and found.von_neumann < _NO_TREND
            return 0.0 if trend or found.p_value > _LEVEL else found.correlation

        codes, has_classes = column.codes[rows], self.y.labels is not None
        of_features, of_target = 0.0, [0.0]
        # Rows of one class are alike in any case, so they are compared only with each other.
        if others := _likeness.measurements(self.features, column):
            strata = self.y.codes[rows] if has_classes else None
            of_features = credible(intraclass(ranks(others, rows), codes, strata), ordered)
        if not has_classes or len(column.levels) > len(self.y.sizes):  # or it may be the class
            found = intraclass(ranks(self._outcome, rows), codes)
            # Subjects are often numbered class by class, which is a trend of a kind.
            numbered = has_classes and found.correlation > 0.99 and _in_blocks(column)
            of_target.append(credible(found, ordered and not numbered))
        if self._errors:
            of_target.append(credible(intraclass(ranks(self._errors, rows), codes), ordered))
        return of_features, max(of_target)

    @cached_property
    def _outcome(self) -> list[Floats]:
        return _likeness.outcome(self.y)

    @cached_property
    def _errors(self) -> list[Floats]:
        return _likeness.errors(self.features, self.y) if self.of_predictions else []

    @cached_property
    def _originals(self) -> NDArray[np.bool_]:
        return _is_first(joint_codes((f.codes for f in self.features), len(self.y.codes)))


def _is_first(codes: Positions) -> NDArray[np.bool_]:
    first = np.zeros(len(codes), dtype=bool)
    first[np.unique(codes, return_index=True)[1]] = True
    return first


def _in_blocks(column: Feature) -> bool:
    return bool(np.count_nonzero(np.diff(column.codes)) < len(column.levels))


def _is_named(column: Feature) -> bool:
    return bool(_NAMED_AS_A_GROUP.search(str(column.name)))


def _preference(suspect: Suspect) -> tuple[bool, int, bool]:
    """Names come first, and the largest groups. A number that two people share is only an age."""
    is_name = (
        suspect.column.numbers is None or suspect.pattern is not None or _is_named(suspect.column)
    )
    levels = len(suspect.column.levels)
    return not is_name, levels if is_name else -levels, suspect.pattern is not None


def possible_groups(suspect: Suspect, *, of_predictions: bool) -> Finding:
    """Word what a search found."""
    fix, effect = _advice(suspect, of_predictions)
    return finding(
        "possible_groups",
        suspect.description,
        fix,
        effect,
        "16_groups_and_time",
        [suspect.column.name],
        grave=suspect.decisive and not of_predictions,
        value=suspect.pattern,
    )


def tie_nothing(groups: Feature) -> bool:
    """Whether nearly every row is a group by itself."""
    return bool(np.count_nonzero(groups.counts == 1) >= _NEARLY_ALL * len(groups.cells))


def single_row_groups(groups: Feature, search: Search) -> Finding:
    """Word that, with the part of the groups' names that would tie rows, if one does."""
    n = len(groups.cells)
    evidence = f"Nearly every group has one row: {n:,} rows are in {len(groups.counts):,} groups."
    fix = "Group by what rows have in common, such as the person that they come from."
    if suspect := search.best([groups]):
        evidence, fix = f"{evidence} {suspect.description}", _advice(suspect, False)[0]
    return finding(
        "single_row_groups",
        evidence,
        fix,
        "The figures are those of independent rows, and say nothing about new groups.",
        "16_groups_and_time",
        [groups.name],
        grave=suspect is not None and not search.of_predictions,
        value=None if suspect is None else suspect.pattern,
    )


def _advice(suspect: Suspect, of_predictions: bool) -> tuple[str, str]:
    groups = f"X[{suspect.column.name!r}]"
    if suspect.pattern is not None:
        groups += f".str.extract({suspect.pattern!r})[0]"
    if of_predictions:
        effect = "The rows count as independent, so the intervals are too narrow."
        return f"Pass groups={groups} to the interval.", effect
    effect = "The score describes groups that the model has met, and may be far too good."
    return f"If the model must work on new ones, split with groups={groups}.", effect
