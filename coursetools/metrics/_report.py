"""The table of each class's precision, recall, specificity and F1."""

import html
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from coursetools.metrics._catalogue import METRICS
from coursetools.metrics._counts import Counts


class _Report(pd.DataFrame):
    """A DataFrame that prints three decimals, and "undefined" with a reason in place of NaN."""

    @property
    def _constructor(self) -> type["_Report"]:
        return _Report

    def _notes(self) -> list[str]:
        return list(self.attrs.get("undefined", [])) if self.isna().to_numpy().any() else []

    def __repr__(self) -> str:
        table = self.to_string(na_rep="undefined", float_format="{:.3f}".format)
        return "\n".join([table, *self._notes()])

    def _repr_html_(self) -> str:
        table = self.to_html(na_rep="undefined", float_format="{:.3f}".format, border=0)
        return table + "".join(f"<p>{html.escape(note)}</p>" for note in self._notes())


def report(counts: Counts) -> pd.DataFrame:
    """Lay out a row for each class, then the macro and weighted averages."""
    columns: dict[str, list[Any]] = {}
    notes = []
    for name in ("precision", "recall", "specificity", "f1"):
        metric = METRICS[name]
        top, bottom = (part[:, 0] for part in metric.formula(counts))
        means = [replace(metric, average=how)._of_counts(counts) for how in ("macro", "weighted")]
        each = top / np.where(bottom == 0, np.nan, bottom)
        columns[name] = [*each, *(mean.each[0] for mean in means)]
        if means[0].reason:
            what = "its averages are" if means[1].reason else "its macro average are"
            notes.append(f"{name} and {what} undefined: {means[0].reason}.")
        elif not bottom.all():
            notes.append(f"{name} is undefined for a class with no rows, which has no weight.")
    support = counts.actual[:, 0].astype(int).tolist()
    columns["support"] = [*support, sum(support), sum(support)]
    names = pd.Index([*counts.classes, "macro avg", "weighted avg"], dtype=object)
    table = _Report(columns, index=names)
    table.attrs["undefined"] = notes
    return table
