import numpy as np
import pytest
from scipy.stats import norm
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ShuffleSplit
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from coursetools import InputError, criteria, datasets, simulation, splits
from coursetools.criteria import _cost

IRIS = datasets.iris()
BAYES = {"Bayes": GaussianNB()}


class Costly(ClassifierMixin, BaseEstimator):
    """Moves a pretend clock 2 ms a row to train and 1 ms to predict, and borrows 8 MB to train."""

    clock = 0

    def fit(self, X, y):
        Costly.clock += 0.002 * len(X) * np.ones(1_000_000)[0]
        return self

    def predict(self, X):
        Costly.clock += 0.001 * len(X)


def test_costs_are_put_down_to_the_right_step(monkeypatch):
    monkeypatch.setattr(_cost, "perf_counter", lambda: Costly.clock)
    models = {"costly": Costly(), "free": DummyClassifier()}
    costs = criteria.efficiency(models, IRIS.X, IRIS.y)
    assert costs.loc["costly"].tolist() == pytest.approx([300, 150, 8000, 0], abs=10)
    growth = criteria.scalability(models, IRIS.X, IRIS.y, sizes=[10, 100])
    np.testing.assert_allclose(growth["train (ms)"], [[20, 0], [200, 0]])
    np.testing.assert_allclose(growth["predict (ms)"], [[150, 0], [150, 0]])


def test_models_meet_the_same_splits_and_the_same_damage():
    twins = {"a": GaussianNB(), "b": GaussianNB()}
    scores = criteria.accuracy(twins, IRIS.X, IRIS.y, ShuffleSplit(5))
    assert scores.loc["a"].equals(scores.loc["b"].rename("a"))
    damaged = criteria.robustness(twins, IRIS.X, IRIS.y, ShuffleSplit(2), levels=[1, 2])
    assert damaged["a"].tolist() == damaged["b"].tolist()


@pytest.mark.parametrize(
    ("damage", "levels", "expected"),
    [
        # The feature's SD is √2, so noise of one SD triples the variance within a class.
        ("noise", [0, 1], [norm.cdf(1), norm.cdf(1 / np.sqrt(3))]),
        ("missing", [0.5, 1], [(norm.cdf(1) + 0.5) / 2, 0.5]),
        ("labels", [0, 1], [norm.cdf(1), norm.sf(1)]),
    ],
)
def test_damage_has_its_known_effect(damage, levels, expected):
    data = simulation.TwoGaussians().sample(60_000)
    split = splits.holdout(data.y)
    table = criteria.robustness(BAYES, data.X, data.y, split, damage=damage, levels=levels)
    assert table["Bayes"].tolist() == pytest.approx(expected, abs=0.015)


def test_stored_numbers_are_counted():
    models = {
        "stump": DecisionTreeClassifier(max_depth=1),
        "neighbours": KNeighborsClassifier(),
        "linear": LogisticRegression(max_iter=500),
        "unknown": DummyClassifier(),
    }
    sizes = criteria.complexity(models, IRIS.X, IRIS.y)
    np.testing.assert_array_equal(sizes["numbers stored"], [4, 750, 15, np.nan])
    assert sizes["saved size (kB)"].idxmax() == "neighbours"


@pytest.mark.parametrize(
    ("models", "options", "message"),
    [
        (GaussianNB(), {}, "dict of models"),
        ({"Bayes": GaussianNB}, {}, "is a class"),
        (BAYES, {"damage": "fire"}, "Choose one of"),
        (BAYES, {"damage": "missing", "levels": [20]}, "cannot be over 1"),
    ],
)
def test_bad_input_is_refused(models, options, message):
    with pytest.raises(InputError, match=message):
        criteria.robustness(models, IRIS.X, IRIS.y, splits.holdout(IRIS.y), **options)
