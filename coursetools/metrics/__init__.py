"""Measures of how well predictions match what actually happened.

A ratio whose denominator is zero is NaN, never 0, and prints as "undefined" with the reason.
"""

from coursetools.metrics._binary import BinaryCounts
from coursetools.metrics._confusion import ConfusionMatrix, confusion
from coursetools.metrics._regression import RegressionErrors, regression
from coursetools.metrics._roc import RocCurve, roc

__all__ = [
    "BinaryCounts",
    "ConfusionMatrix",
    "RegressionErrors",
    "RocCurve",
    "confusion",
    "regression",
    "roc",
]
