"""A table of features with its target."""

import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from coursetools import _inputs
from coursetools._results import counted, summary


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Features, the target to predict from them, and where they came from.

    A list or an array that is given as `y`, `groups` or `time` becomes a Series.

    Attributes
    ----------
    X : DataFrame
        The features, a row for each example.
    y : Series
        The target. Classes are given by name.
    groups : Series or None
        The group of each row, such as the speaker of each recording.
    time : Series or None
        When each row was observed. The rows are in this order.
    about : str
        What the data is, who made it, and its licence.
    notes : tuple of str
        What was assumed in reading it from a file, and which rows were left out.
    """

    X: pd.DataFrame
    y: "pd.Series[Any]"
    groups: "pd.Series[Any] | None" = None
    time: "pd.Series[Any] | None" = None
    about: str = ""
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _inputs.same_rows(X=self.X, y=self.y, groups=self.groups, time=self.time)
        given = {name: getattr(self, name) for name in ("X", "y", "groups", "time")}
        indexes = (x.index for x in given.values() if isinstance(x, pd.DataFrame | pd.Series))
        index = next(indexes, None)
        for name in ("y", "groups", "time"):
            if not isinstance(given[name], pd.Series) and np.ndim(given[name]) == 1:
                object.__setattr__(self, name, pd.Series(given[name], index, name=name, copy=True))

    def __repr__(self) -> str:
        X = pd.DataFrame(self.X, copy=False)
        lines = {
            "X": textwrap.shorten(", ".join(map(str, X.columns)), 80, placeholder=" ..."),
            "y": str(self.y.name),
        }
        if _inputs.holds_classes(self.y):
            lines["y"] += f" ({counted(self.y.nunique(), 'class')})"
        if self.groups is not None:
            lines["groups"] = f"{self.groups.name} ({counted(self.groups.nunique(), 'group')})"
        if self.time is not None:
            lines["time"] = f"{self.time.iloc[0]} to {self.time.iloc[-1]}"
        rows, features = X.shape
        text = summary(f"Dataset of {counted(rows, 'row')}, {counted(features, 'feature')}", lines)
        return "\n".join([text, *(f"Note: {note}" for note in self.notes)])
