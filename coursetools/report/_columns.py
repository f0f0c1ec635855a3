"""Which columns the models are given, and why the others are left out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._quoting import folded, named, option, options, shown, suggestion
from coursetools._results import Positions, counted
from coursetools.audit._data import read_features
from coursetools.audit._identifiers import identifiers
from coursetools.report._remarks import Remarks
from coursetools.report._target import refuse_huge

MISSING = "(missing)"
_NAMED_AS_A_GROUP = re.compile(
    r"(?i:(^|[\W_])(id|subject|patient|participant|person|speaker|user|student|customer|animal|"
    r"mouse|household|school|hospital|site|batch|session)$)|[a-z]I[dD]$"
)
_REASONS = {
    "asked": "as you asked",
    "empty": "no values",
    "constant": "the same value in every row",
    "date": "dates, which never come round again",
    "identifier": "an identifier, which names a row and does not describe it",
    "text": "free text or names, too varied to be categories",
}


@dataclass(frozen=True, eq=False)
class Features:
    """The columns, by what is done with them."""

    numbers: list[str]
    words: list[str]
    dropped: dict[str, str]  # a name, and a key of _REASONS

    def table(self, X: pd.DataFrame) -> pd.DataFrame:
        """Return the columns that are used, in the two types that the preparation takes."""
        words = X[self.words].astype("string").fillna(MISSING).astype(object)
        return X[self.numbers].astype(float).join(words)


def _resolved(wanted: str | Sequence[str], X: pd.DataFrame, argument: str) -> list[str]:
    names, found = list(X.columns), []
    for name in _inputs.texts(wanted, argument):
        alike = [name] if name in names else [own for own in names if folded(own) == folded(name)]
        if len(alike) != 1:
            raise InputError(
                f"{argument} is {shown(name)}, which is not one of the features."
                f"{suggestion(name, names)} They are {named(names, 30)}."
            )
        found += alike
    return found


def _is_number(column: "pd.Series[Any]") -> bool:
    return column.dtype.kind in "biuf"


def _unusable(column: "pd.Series[Any]") -> str | None:
    filled = column.dropna()
    if filled.empty:
        return "empty"
    if pd.api.types.infer_dtype(filled).startswith(("date", "time", "period")):
        return "date"
    values = filled if _is_number(column) else filled.astype(str)
    distinct = values.nunique()
    # A tick in some rows and a blank in the others is a category. A number gets filled in.
    if distinct == 1 and (len(filled) == len(column) or _is_number(column)):
        return "constant"
    varied = distinct == len(filled) > 2 or distinct > max(10, len(filled) / 2)
    return "text" if varied and not _is_number(column) else None


def choose(
    X: pd.DataFrame,
    drop: str | Sequence[str],
    keep: str | Sequence[str],
    moments: Positions | None,
    remarks: Remarks,
) -> Features:
    """Sort the columns. This looks at no target, so it can come before the split."""
    dropped = dict.fromkeys(_resolved(drop, X, "drop"), "asked")
    kept = _resolved(keep, X, "keep")
    rest = [name for name in X.columns if name not in dropped]
    dropped |= {name: why for name in rest if (why := _unusable(X[name]))}
    for feature, finding in identifiers(read_features(X[rest]), moments) if rest else ():
        if feature.name not in kept:
            dropped[str(feature.name)] = "identifier"
            message = f"{finding.evidence} It was left out."
            effect = "A model that saw it could learn the order of the rows, and look too good."
            remarks.find("identifier", message, effect, finding.lesson, finding.columns)
    for name in kept:
        if (why := dropped.pop(name, "text")) != "text":
            fix = " Give the month or the weekday a column of its own." * (why == "date")
            raise InputError(f"keep is {shown(name)}, but that is left out: {_REASONS[why]}.{fix}")
    used = [name for name in X.columns if name not in dropped]
    reasons = _reasons(dropped, timed=moments is not None)
    if not used:
        raise InputError(" ".join(["No column is left to predict from.", *reasons]))
    numbers = [name for name in used if _is_number(X[name])]
    for name in numbers:
        refuse_huge(X[name].to_numpy(dtype=np.float64, na_value=np.nan), f"Column {shown(name)}")
    words = [name for name in used if not _is_number(X[name])]
    remarks.notes += reasons
    return Features(numbers, words, dropped)


def _reasons(dropped: dict[str, str], *, timed: bool) -> list[str]:
    by_reason = defaultdict(list)
    for name, why in dropped.items():
        by_reason[why].append(name)
    notes = []
    for why, names in by_reason.items():
        notes.append(f"Left out the column{'s' * (len(names) > 1)} {named(names)}: ")
        notes[-1] += f"{_REASONS[why]}."
        if why in {"identifier", "text"}:
            notes[-1] += f" To overrule that, pass {options('keep', names)}."
        elif why == "date" and not timed:
            notes[-1] += f" If you will predict later rows, pass {option('time', names[0])}."
    return notes


def suspect_dependence(
    X: pd.DataFrame,
    y: "pd.Series[Any]",
    has_classes: bool,
    groups: "pd.Series[Any] | None",
    moments: Positions | None,
    remarks: Remarks,
) -> None:
    """Point out a column that is named like a person or a batch, and whose values repeat."""
    if groups is not None or moments is not None:
        return
    for name in filter(_NAMED_AS_A_GROUP.search, X.columns):
        column = X[name].dropna()
        distinct = column.astype(str).nunique()
        whole = column.dtype.kind != "f" or (column == column.round()).all()
        if whole and 3 <= distinct <= len(column) / 1.5:
            remarks.find(
                "possible_groups",
                f"Column {shown(name)} has {counted(distinct, 'value')}, each in about "
                f"{counted(round(len(column) / distinct), 'row')}, and they were split at random. "
                f"If the model must work on new ones, pass {option('groups', name)}.",
                "The score describes groups that the model has met, and may be far too good.",
                "16_groups_and_time",
                [name],
            )
