"""The one place where labels, scores, tables and settings are checked."""

from coursetools._inputs._columns import (
    Column,
    Table,
    column,
    matrix,
    numbers,
    same_rows,
    table,
    take,
)
from coursetools._inputs._labels import (
    Label,
    Labels,
    groups,
    holds_classes,
    labels,
    listed,
    paired_labels,
    positive_label,
)
from coursetools._inputs._settings import choice, estimator, positions, real, row_count, seed, whole

__all__ = [
    "Column",
    "Label",
    "Labels",
    "Table",
    "choice",
    "column",
    "estimator",
    "groups",
    "holds_classes",
    "labels",
    "listed",
    "matrix",
    "numbers",
    "paired_labels",
    "positions",
    "positive_label",
    "real",
    "row_count",
    "same_rows",
    "seed",
    "table",
    "take",
    "whole",
]
