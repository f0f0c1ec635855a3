"""Run every check that the arguments allow."""

from typing import Any

from coursetools import _inputs
from coursetools._inputs import Column, Table
from coursetools.audit import _sides
from coursetools.audit._baseline import no_better_than_baseline
from coursetools.audit._copies import records
from coursetools.audit._data import read_features, read_target
from coursetools.audit._findings import Audit
from coursetools.audit._identifiers import identifiers
from coursetools.audit._leaks import target_leak
from coursetools.validation import Evaluation


def check(
    X: Table,
    y: Column,
    partition: Any,
    *,
    groups: Column = None,
    time: Column = None,
    run: Evaluation | None = None,
) -> Audit:
    """Look for faults that would make an evaluation on these rows mislead. No model is fitted.

    Lesson 15 explains leaks and copies, and lesson 16 groups and time.

    Parameters
    ----------
    X : DataFrame or array-like
        The features. Text, dates and missing values are welcome.
    y : array-like
        The targets.
    partition : Partition, scikit-learn splitter or None
        Which rows train and test. With None, only the columns and the `run` are checked.
    groups : array-like, optional
        What ties rows together, to check that no group is on both sides of a split.
    time : array-like, optional
        When each row was observed, to check that no model is trained on the future.
    run : Evaluation, optional
        The result of `validation.evaluate` on these rows, to compare with a baseline.

    See Also
    --------
    check_identifiers : One part, alone.

    References
    ----------
    Kaufman, Rosset and Perlich (2011), "Leakage in data mining", KDD.

    Examples
    --------
    >>> from coursetools import datasets, splits
    >>> bikes = datasets.bikes(include_counts=True)
    >>> found = check(bikes.X, bikes.y, splits.kfold(bikes.y), time=bikes.time)
    >>> found.codes
    ('target_leak', 'shuffled_time')
    >>> found.findings[0].columns
    ('casual', 'registered')
    """
    X = _inputs.table(X, "X")
    if run is not None:
        _inputs.instance(run, "run", Evaluation, "the result of validation.evaluate")
    target = read_target(y, None if run is None else run._classes is not None)
    _inputs.same_rows(X=X, y=y, groups=groups, time=time)
    units = None if groups is None else _inputs.groups(groups)
    moments = None if time is None else _inputs.moments(time)
    sides = None
    if partition is not None:
        values = target.numbers if target.labels is None else target.labels.values
        sides = _sides.read_sides(partition, X, values, units)

    features = read_features(X)
    findings = list(target_leak(features, target, units))
    leaks = {name for finding in findings for name in finding.columns}
    named = {f: finding for f, finding in identifiers(features, moments) if f.name not in leaks}
    findings += named.values()
    unchecked = []
    if sides is None:
        unchecked.append("copies, classes, groups and time (no partition=)")
    else:
        # A record that was entered twice has two identifiers.
        described = [feature for feature in features if feature not in named]
        findings += _sides.duplicate_rows(sides, records(described, target))
        if units is not None:
            findings += _sides.shared_groups(sides, units)
        if moments is not None:
            findings += _sides.shuffled_time(sides, moments)
        if target.labels is not None:
            findings += _sides.missing_class(sides, target.labels)
        if sides.read < sides.total:
            unchecked.append(f"splits after the first {sides.read:,} of {sides.total:,}")
        if groups is None:
            unchecked.append("groups (no groups=)")
        if time is None:
            unchecked.append("time order (no time=)")
    if run is None:
        unchecked.append("the baseline (no run=)")
    else:
        findings += no_better_than_baseline(run, target, sides)
    return Audit(tuple(findings), tuple(unchecked))


def check_identifiers(X: Table, *, time: Column = None) -> Audit:
    """Find the columns that name the rows. This part of `check` needs no target (lesson 15).

    Examples
    --------
    >>> check_identifiers([[i, i % 3] for i in range(30)])[0].columns
    (0,)
    """
    X = _inputs.table(X, "X")
    _inputs.same_rows(X=X, time=time)
    moments = None if time is None else _inputs.moments(time)
    return Audit(tuple(finding for _, finding in identifiers(read_features(X), moments)))
