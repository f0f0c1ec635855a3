"""Run every check that the arguments allow."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from coursetools import _inputs
from coursetools._inputs import Column, Table
from coursetools.audit import _groups, _sides
from coursetools.audit._baseline import no_better_than_baseline
from coursetools.audit._copies import records
from coursetools.audit._data import Feature, coded, read_features, read_target
from coursetools.audit._findings import Audit, Finding
from coursetools.audit._identifiers import identifiers
from coursetools.audit._leaks import target_leak
from coursetools.audit._placeholders import placeholders
from coursetools.audit._quantity import possible_quantity
from coursetools.audit._time import possible_time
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
    check_dependence, check_identifiers, check_classes : Parts that need no partition.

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
    # A record that was entered twice has two identifiers.
    described = [feature for feature in features if feature not in named]
    findings += placeholders(described, _as_column(y, "y") if target.labels is None else None)
    if target.labels is not None:
        findings += possible_quantity(target.labels)
    unchecked = []
    if sides is None:
        unchecked.append("copies, classes, groups and time (no partition=)")
    else:
        findings += _sides.duplicate_rows(sides, records(described, target))
        if units is not None:
            findings += _sides.shared_groups(sides, units)
        if moments is not None:
            findings += _sides.shuffled_time(sides, moments)
        if target.labels is not None:
            findings += _sides.missing_class(sides, target.labels)
        search = _groups.Search(described, target, units, moments, sides, of_predictions=False)
        findings += _dependence(features, groups, search)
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


def check_dependence(
    X: Table,
    y: Column,
    *,
    groups: Column = None,
    time: Column = None,
    classes: bool | None = None,
    of_predictions: bool = False,
) -> Audit:
    """Look for groups or an order in time that a random split would ignore (lesson 16).

    Parameters
    ----------
    X : DataFrame or array-like
        Every column that you have, even those that the model is not given.
    y : array-like
        The targets.
    groups, time : array-like, optional
        What you allow for already.
    classes : bool, optional
        Whether `y` holds classes. By default, its values decide.
    of_predictions : bool
        Whether the rows are test rows, with the predictions or scores among the columns of `X`.
        Then the errors are compared too, and it takes less to make an interval too narrow.

    See Also
    --------
    check : This and the other checks, for a given partition.

    Examples
    --------
    >>> from coursetools import datasets
    >>> vowels = datasets.vowels()
    >>> [found] = check_dependence(vowels.X.assign(number=vowels.groups), vowels.y)
    >>> found.code, found.columns
    ('possible_groups', ('number',))
    """
    X = _inputs.table(X, "X")
    _inputs.same_rows(X=X, y=y, groups=groups, time=time)
    units = None if groups is None else _inputs.groups(groups)
    moments = None if time is None else _inputs.moments(time)
    features = read_features(X)
    named = dict(identifiers(features, moments))
    described = [feature for feature in features if feature not in named]
    search = _groups.Search(
        described, read_target(y, classes), units, moments, None, of_predictions
    )
    return Audit(tuple(_dependence(features, groups, search)))


def check_classes(y: Column) -> Audit:
    """Ask whether classes are really counts or ratings, which suit a regressor better.

    Examples
    --------
    >>> import numpy as np
    >>> check_classes(np.random.default_rng(0).poisson(4, 300)).codes
    ('possible_quantity',)
    """
    return Audit(tuple(possible_quantity(_inputs.labels(y, "y"))))


def _dependence(
    columns: list[Feature], groups: Column, search: _groups.Search
) -> Iterator[Finding]:
    if groups is not None and _groups.tie_nothing(given := _as_column(groups, "groups")):
        search = replace(search, groups=None)
        yield _groups.single_row_groups(given, search)
    units = search.groups
    if suspect := search.best(columns):
        yield _groups.possible_groups(suspect, of_predictions=search.of_predictions)
        units = suspect.column.codes if suspect.decisive else units
    if search.time is None:
        others = [f for f in columns if suspect is None or f.name != suspect.column.name]
        yield from possible_time(
            others, search.y, units, search.sides, of_predictions=search.of_predictions
        )


def _as_column(values: Column, role: str) -> Feature:
    series = _inputs.column(values, role)
    return coded(role if series.name is None else series.name, series)
