"""Pictures of splits, scores and models, all in one style.

Each function takes a result and ``ax=None``, and returns the Axes. The colours are safe for
colour-blind readers, and train, validation and test have the same ones everywhere. Labels are drawn
as they are written, never as Matplotlib markup.
"""

from coursetools._style import panels, use_style
from coursetools.plotting._binary import cells, outcomes, relevance
from coursetools.plotting._confusion import confusion
from coursetools.plotting._data import classes, images, naive_bayes
from coursetools.plotting._decisions import calibration, costs, precision_recall
from coursetools.plotting._diagrams import learning_process, workflow
from coursetools.plotting._procedures import decision_chart, leak, nested
from coursetools.plotting._regression import fit, residuals
from coursetools.plotting._splits import class_counts, partition
from coursetools.plotting._tables import bars, curves, estimates, split_scores
from coursetools.plotting._thresholds import densities, roc, scores, tradeoff
from coursetools.plotting._uncertainty import intervals, permutations, study

__all__ = [
    "bars",
    "calibration",
    "cells",
    "class_counts",
    "classes",
    "confusion",
    "costs",
    "curves",
    "decision_chart",
    "densities",
    "estimates",
    "fit",
    "images",
    "intervals",
    "leak",
    "learning_process",
    "naive_bayes",
    "nested",
    "outcomes",
    "panels",
    "partition",
    "permutations",
    "precision_recall",
    "relevance",
    "residuals",
    "roc",
    "scores",
    "split_scores",
    "study",
    "tradeoff",
    "use_style",
    "workflow",
]
