"""Fit a model on each training set of a partition, and score it on each test set."""

from coursetools.validation._bootstrap import Bootstrap632, bootstrap_632
from coursetools.validation._evaluate import evaluate
from coursetools.validation._evaluation import Evaluation
from coursetools.validation._score import Score

__all__ = ["Bootstrap632", "Evaluation", "Score", "bootstrap_632", "evaluate"]
