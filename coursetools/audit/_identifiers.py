"""Columns that name a row and do not describe it."""

import re

import numpy as np

from coursetools._results import Positions
from coursetools.audit._data import Feature, joint_codes
from coursetools.audit._findings import Finding, finding

_FEWEST_VALUES = 20
_UNIQUE = 0.95  # the share of rows with a value of their own
_NAMED_AS_ID = re.compile(r"(?i:(^|[\W_])(id|uuid|key|no|nr|row)$|^id[\W_]|^unnamed: )|[a-z]I[dD]$")
_NAMED_AS_TIME = re.compile(r"(?i)(^|[\W_])(year|month|week|day|hour|date|time|age)s?($|[\W_])")


def identifiers(features: list[Feature], time: Positions | None) -> list[tuple[Feature, Finding]]:
    """Return each column that identifies the rows, with its finding."""
    if len(features) < 2:  # a lone column is the input itself, such as a text or the x of a curve
        return []
    candidates = [f for f in features if not f.has_fractions and len(f.levels) >= _FEWEST_VALUES]
    if not candidates:
        return []
    # Copies of a row repeat its identifier, so they count once.
    rows = joint_codes((feature.codes for feature in features), len(features[0].cells))
    found = []
    for feature in candidates:
        distinct = len(feature.levels)
        if distinct < rows.max() / 2:
            continue
        if distinct < _UNIQUE * np.count_nonzero(np.bincount(rows[feature.filled])):
            continue
        if reason := _reason(feature, time):
            named = finding(
                "identifier",
                f"Column {feature.name!r} looks like an identifier: {reason}.",
                "Drop it from X, unless it measures something.",
                "If the rows were numbered or named in an order that follows the target, the model "
                "learns that order, and the score is better than it will be on new rows.",
                "15_leakage",
                [feature.name],
            )
            found.append((feature, named))
    return found


def _reason(feature: Feature, time: Positions | None) -> str | None:
    name = str(feature.name)
    if feature.is_time or feature.is_prose:
        return None
    if feature.numbers is None:
        return "nearly every row has a text of its own"
    values = feature.numbers[~np.isnan(feature.numbers)]
    if not values.size:
        return None
    if _NAMED_AS_ID.search(name):
        return "it is named like one, and nearly every row has a number of its own"
    if np.ptp(values) >= 1.5 * len(feature.levels) or _NAMED_AS_TIME.search(name):
        return None
    if (
        time is not None
        and (np.diff(feature.numbers[np.lexsort((feature.numbers, time))]) >= 0).all()
    ):
        return None  # a clock, from which a model may learn a trend
    return f"it numbers the rows, from {values.min():.0f} to {values.max():.0f}"
