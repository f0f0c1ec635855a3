"""The size of a fitted model."""

import math
import pickle
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline

from coursetools import _inputs


def _numbers_stored(model: Any) -> float:
    if isinstance(model, Pipeline):
        return _numbers_stored(model[-1])
    if isinstance(model, GaussianNB):
        return int(model.theta_.size + model.var_.size + model.class_prior_.size)
    if isinstance(model, KNeighborsClassifier):
        return int(model.n_samples_fit_ * (model.n_features_in_ + 1))
    if hasattr(model, "tree_"):  # a feature and a threshold at each fork, an answer at each leaf
        return int(2 * model.tree_.node_count - model.tree_.n_leaves)
    if hasattr(model, "coefs_"):
        return sum(map(np.size, [*model.coefs_, *model.intercepts_]))
    if hasattr(model, "coef_") and hasattr(model, "intercept_"):
        return np.size(model.coef_) + np.size(model.intercept_)
    return math.nan


def complexity(models: Mapping[str, Any], X: _inputs.Table, y: _inputs.Column) -> pd.DataFrame:
    """Fit each model on all the rows, and measure how much it has to keep.

    Lesson 13 teaches it. See `efficiency`, and Hastie, Tibshirani and Friedman (2009), chapter 7.

    Returns
    -------
    DataFrame
        A row for each model. "numbers stored" counts what prediction needs, for Gaussian naive
        Bayes, nearest neighbours, trees, linear models and neural networks (in a pipeline, the last
        step), and is NaN for others. "saved size (kB)" is the size of the pickled model.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from coursetools import datasets
    >>> iris = datasets.iris()
    >>> complexity({"Bayes": GaussianNB()}, iris.X, iris.y)["numbers stored"].tolist()
    [27]
    """
    models = _inputs.estimators(models)
    _inputs.same_rows(X=X, y=y)
    fitted = [clone(model).fit(X, _inputs.column(y, "y").to_numpy()) for model in models.values()]
    rows = [(_numbers_stored(model), len(pickle.dumps(model)) / 1000) for model in fitted]
    return pd.DataFrame(rows, list(models), ["numbers stored", "saved size (kB)"])
