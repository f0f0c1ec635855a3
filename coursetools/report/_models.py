"""The standard models, and the preparation that is fitted with each inside every split."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn import dummy, ensemble, linear_model, naive_bayes, neighbors, tree
from sklearn.base import BaseEstimator, TransformerMixin, clone, is_classifier, is_regressor
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._results import Floats, counted
from coursetools.report._plan import LARGE

BASELINE = "baseline"
MOST_CATEGORIES = 50
_MOST_DENSE_CELLS = 30_000_000
_ROWS_A_TREE = 5000
_TREES = ("tree", "forest", "boosting")
_OTHER_NAMES = {"knn": "neighbours", "neighbors": "neighbours"}


class _FillWithMedian(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """What ``SimpleImputer`` does in the listing, with no work on columns that have no gaps."""

    def __init__(self, gaps: tuple[int, ...]) -> None:
        self.gaps = gaps

    def fit(self, X: Floats, y: object = None) -> Self:
        known = (X[:, i][~np.isnan(X[:, i])] for i in self.gaps)
        self.medians_ = np.zeros(X.shape[1])
        self.medians_[list(self.gaps)] = [np.median(x) if len(x) else 0 for x in known]
        return self

    def transform(self, X: Floats) -> Floats:
        return np.where(np.isnan(X), self.medians_, X)


@dataclass(frozen=True, eq=False)
class Entrant:
    """A model, and how its columns are prepared."""

    estimator: Any
    description: str
    encoder: Any = None  # None if it is given the columns as they are
    standard: bool = False

    def pipeline(self, numbers: Floats) -> Any:
        """Return the estimator behind its preparation, for a table that starts with `numbers`."""
        if self.encoder is None:
            return self.estimator
        fill = _FillWithMedian(tuple(np.flatnonzero(np.isnan(numbers).any(axis=0)).tolist()))
        scale = make_pipeline(fill, StandardScaler(copy=False))
        columns = [("numbers", scale, slice(numbers.shape[1]))]
        return make_pipeline(ColumnTransformer(columns, remainder=self.encoder), self.estimator)


def _standard(classes: int, rows: int, seed: int) -> dict[str, tuple[Any, str]]:
    """Return the models for so many `classes` (0 for a quantity), on at least `rows` to train."""
    near = min(5, max(1, rows // 3))
    forest: dict[str, Any] = {"random_state": seed}
    if rows > _ROWS_A_TREE:
        forest["max_samples"] = _ROWS_A_TREE
    if classes > 20:  # every node holds a number for each class
        forest["max_leaf_nodes"] = 200_000 // classes
    boosting = {"min_samples_leaf": min(20, max(1, rows // 20)), "early_stopping": False}
    one_tree = {"max_depth": 8, "random_state": seed}
    caps = {"max_samples": "each on {:,} rows", "max_leaf_nodes": "with {:,} leaves at most"}
    capped = ", ".join(words.format(forest[key]) for key, words in caps.items() if key in forest)
    words = {
        "neighbours": counted(near, "nearest neighbour"),
        "tree": "a decision tree of depth 8 at most",
        "forest": "a random forest of 100 trees" + (f" ({capped})" if capped else ""),
        "boosting": "100 rounds of gradient-boosted trees",
    }
    if classes:
        made = {
            BASELINE: dummy.DummyClassifier(),
            "logistic": linear_model.LogisticRegression(max_iter=1000),
            "bayes": naive_bayes.GaussianNB(),
            "neighbours": neighbors.KNeighborsClassifier(near),
            "tree": tree.DecisionTreeClassifier(**one_tree),
            "forest": ensemble.RandomForestClassifier(**forest),
            "boosting": ensemble.HistGradientBoostingClassifier(**boosting, random_state=seed),
        }
        words |= {"logistic": "logistic regression", "bayes": "Gaussian naive Bayes"}
        words[BASELINE] = "always the commonest class of the training rows"
    else:
        made = {
            BASELINE: dummy.DummyRegressor(),
            "linear": linear_model.Ridge(),
            "neighbours": neighbors.KNeighborsRegressor(near),
            "tree": tree.DecisionTreeRegressor(**one_tree),
            "forest": ensemble.RandomForestRegressor(max_features=0.33, **forest),
            "boosting": ensemble.HistGradientBoostingRegressor(**boosting, random_state=seed),
        }
        words |= {"linear": "ridge regression", BASELINE: "always the mean of the training rows"}
    return {name: (model, words[name]) for name, model in made.items()}


def _usual(classes: int, rows: int) -> list[str]:
    """Name the default models. Neighbours take time in the square of the rows."""
    third = ["neighbours"] if rows < LARGE else ["boosting"] if classes <= 3 else []
    return ["logistic" if classes else "linear", *third, "forest"]


def _by_name(models: Any) -> dict[str, Any]:
    """Read a name, an estimator, or a list or dict of either."""
    if isinstance(models, Mapping):
        named = {str(name): model for name, model in models.items()}
    else:
        named = {}
        for model in models if isinstance(models, list | tuple) else [models]:
            if isinstance(model, str):
                named[_OTHER_NAMES.get(model.lower(), model.lower())] = model
            else:
                name = type(model[-1] if hasattr(model, "steps") else model).__name__
                named[f"{name} {len(named) + 1}" if name in named else name] = model
    if not named:
        raise InputError("models is empty. Name a model, or leave it out for the standard ones.")
    return named


def _seeded(model: Any, name: str, classes: int, seed: int) -> Any:
    """Return a copy of the student's model in which nothing is left to chance."""
    model = clone(_inputs.estimator(model, f"models[{name!r}]"))
    if hasattr(model, "__sklearn_tags__") and (is_regressor if classes else is_classifier)(model):
        task, other = ("classification", "regression")[:: 1 if classes else -1]
        raise InputError(
            f"models[{name!r}] is for {other}, but the task is {task}. Pass another model, or "
            f'task="{other}".'
        )
    settings = model.get_params()
    unset = [k for k, v in settings.items() if k.split("__")[-1] == "random_state" and v is None]
    return model.set_params(**dict.fromkeys(unset, seed))


def _picks_columns(model: Any) -> bool:
    return any(isinstance(part, ColumnTransformer) for part in model.get_params().values())


def choose(
    models: Any, widths: list[int], classes: int, rows: int, train: int, seed: int, prepare: bool
) -> dict[str, Entrant]:
    """Return the baseline, and then the models that were asked for.

    `widths` counts each text column's categories, and `train` the smallest training set's rows.
    """
    standard = _standard(classes, train, seed)
    asked = _by_name(_usual(classes, rows) if models is None else models)
    if str(asked.get(BASELINE, BASELINE)).lower() != BASELINE:
        raise InputError(
            f"models has one called {BASELINE!r}, which is the name of the constant guess that is "
            "always added. Give yours another name."
        )
    most = MOST_CATEGORIES
    while most > 2 and rows * sum(min(width, most) for width in widths) > _MOST_DENSE_CELLS:
        most -= 1
    unseen = {"handle_unknown": "infrequent_if_exist"}
    dense = OneHotEncoder(max_categories=most, sparse_output=False, **unseen)
    sparse = OneHotEncoder(max_categories=MOST_CATEGORIES, **unseen)
    coded = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    entrants = {}
    for name, model in {BASELINE: BASELINE, **asked}.items():
        if isinstance(model, str):
            key = _OTHER_NAMES.get(model.lower(), model.lower())
            estimator, words = standard[_inputs.choice(key, "model", standard)]
            encoder = coded if key in _TREES else dense
            if key in {"logistic", "linear"} and most < MOST_CATEGORIES:
                encoder = sparse
            entrants[name] = Entrant(estimator, words, None if key == BASELINE else encoder, True)
        else:
            copy = _seeded(model, name, classes, seed)
            raw = not prepare or _picks_columns(copy)
            words = type(copy).__name__ + (", given the columns as they are" if raw else "")
            entrants[name] = Entrant(copy, words, None if raw else dense)
    if len(entrants) < 2:
        raise InputError("The baseline is always there. Name a model to compare with it.")
    return entrants
