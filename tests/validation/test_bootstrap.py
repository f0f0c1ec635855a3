import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from coursetools import InputError, simulation, splits
from coursetools.validation import Bootstrap632, bootstrap_632


def test_it_follows_its_definition():
    data = simulation.TwoGaussians(prevalence=0.3).sample(40)
    X, y = data.X.to_numpy(), data.y.to_numpy()
    wrong = np.full((20, 40), np.nan)
    for i, (train, test) in enumerate(splits.bootstrap(y, 20, seed=3)):
        wrong[i, test] = GaussianNB().fit(X[train], y[train]).predict(X[test]) != y[test]
    own = GaussianNB().fit(X, y).predict(X)
    errors = bootstrap_632(GaussianNB(), X, y, rounds=20, seed=3)
    assert errors.resubstitution == np.mean(own != y)
    assert errors.out_of_bag == pytest.approx(np.nanmean(wrong, axis=0).mean())
    assert errors.no_information == pytest.approx(np.mean(own[:, None] != y))


@pytest.mark.parametrize(
    ("e", "b", "gamma", "e632", "plus"),
    [
        (0.1, 0.6, 0.25, 0.416, 0.4712),
        (0, 0.5, 0.5, 0.316, 0.5),
        (0.3, 0.2, 0.5, 0.2368, 0.2368),  # no overfitting
        (0.5, 0.6, 0.5, 0.5632, 0.5632),  # no better than chance even on its own rows
    ],
)
def test_the_blends(e, b, gamma, e632, plus):
    errors = Bootstrap632(e, b, gamma)
    assert (errors.e632, errors.e632_plus) == pytest.approx((e632, plus))


def test_it_stays_an_error_rate_when_every_neighbour_is_wrong():
    errors = bootstrap_632(KNeighborsClassifier(1), np.c_[:10], np.arange(10) % 2, rounds=50)
    assert errors.out_of_bag > errors.no_information
    assert errors.e632 < errors.e632_plus <= 1


def test_a_regressor_is_refused():
    with pytest.raises(InputError, match="must be a classifier"):
        bootstrap_632(LinearRegression(), np.c_[:10], np.arange(10))
