import numpy as np
import pandas as pd
import pytest
from pytest import approx  # noqa: PT013
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut
from sklearn.naive_bayes import GaussianNB

from coursetools import InputError, metrics, splits, validation
from coursetools.simulation import ManyGaussians, NoisyLine, TwoGaussians, _methods, study

WORLD = ManyGaussians()


@pytest.mark.parametrize(
    ("model", "population", "n"),
    [
        (GaussianNB(), WORLD, 20),
        (GaussianNB(), TwoGaussians(1e9, 1e9 + 2, prevalence=0.2), 12),
        (LinearRegression(), NoisyLine(), 14),
    ],
)
def test_shortcuts_change_nothing(model, population, n):
    ways = ["resubstitution", "2 x hold-out", "3-fold", "leave-one-out", "4 × bootstrap"]
    ways += ["4 × .632+"] * isinstance(model, GaussianNB)
    quick, slow = (study(model, population, n, ways, trials=4, shortcuts=s) for s in (True, False))
    pd.testing.assert_frame_equal(quick.estimates, slow.estimates, rtol=1e-8)
    pd.testing.assert_series_equal(quick.truth, slow.truth, rtol=1e-8)


@pytest.mark.parametrize("n", [30, 210])
def test_a_trial_is_what_a_student_would_do_by_hand(n):
    def error(data, partition):
        return validation.evaluate(GaussianNB(), data.X, data.y, partition).confusion().error_rate

    ways = {
        "named": "leave-one-out",
        "partition": lambda data, seed: splits.leave_one_out(data.y),
        "splitter": lambda data, seed: LeaveOneOut(),
        "number": lambda data, seed: error(data, splits.leave_one_out(data.y)),
        "interval": lambda data, seed: metrics.proportion_interval(
            round(n * error(data, splits.leave_one_out(n))), n
        ),
        "truth": lambda data, seed: WORLD.true_error(GaussianNB().fit(data.X, data.y)),
    }
    found = study(GaussianNB(), WORLD, n, ways, trials=6)
    assert found.estimates.drop(columns="truth").std(axis=1).max() < 1e-12
    assert found.misses["truth"].abs().max() == 0
    table = found.table
    assert table["coverage"].dropna().nunique() == 1
    assert table["coverage"].isna().tolist() == [False, False, False, True, False, True]
    assert table["fits"]["named"] == n
    assert (table["rmse"] ** 2).tolist() == approx(
        (table["bias"] ** 2 + table["spread"] ** 2).tolist()
    )


def test_named_methods_behave_like_those_of_splits():
    theirs = {
        "hold-out": lambda data, seed: splits.holdout(data.y, seed=seed),
        "2-fold": lambda data, seed: splits.kfold(data.y, 2, seed=seed),
        "9 × bootstrap": lambda data, seed: splits.bootstrap(data.y, 9, seed=seed),
    }
    named, made = (study(GaussianNB(), WORLD, 30, w, trials=250) for w in (list(theirs), theirs))
    assert named.truth.equals(made.truth)
    gaps = named.estimates - made.estimates
    assert (gaps.mean().abs() < 3.5 * gaps.sem()).all()
    assert named.table["spread"].tolist() == approx(made.table["spread"].tolist(), rel=0.15)


@pytest.mark.parametrize(("name", "size"), [("3 × 4-fold", 5), ("3 × hold-out 0.25", 5)])
def test_named_splits_are_stratified_and_disjoint(name, size):
    strata = np.repeat([1, 0], [8, 12])
    block = _methods.named(name, 20)[0].draw(strata, np.random.default_rng(0))
    for i in range(len(block.sizes)):
        train, test = block._make(i)
        assert (len(test), strata[test].sum()) == (size, 2)
        assert sorted([*train, *test]) == list(range(20))
    assert len({tuple(block._make(i)[1]) for i in range(len(block.sizes))}) == len(block.sizes)


def test_least_squares_has_the_optimism_of_the_textbook():
    n, p = 30, 6  # five slopes and an intercept
    found = study(LinearRegression(), NoisyLine(), n, ["resubstitution"], trials=500)
    assert found.estimates.mean().item() == approx(1 - p / n, abs=0.035)
    assert found.truth.mean() == approx((1 + 1 / n) * (n - 2) / (n - p - 1), abs=0.035)


def test_labels_stay_text():
    found = study(GaussianNB(), WORLD, 20, {"<b>": "2-fold"}, trials=2)
    assert "&lt;b&gt;" in found._repr_html_()
    assert repr(found).startswith("2 samples of 20 rows")


def test_a_failure_names_its_trial():
    with pytest.raises(ZeroDivisionError) as caught:
        study(GaussianNB(), WORLD, 20, {"bad": lambda data, seed: 1 / 0})
    assert "trial 0" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((GaussianNB(), WORLD, 20, ["tenfold"]), "Use names such as"),
        ((GaussianNB(), WORLD, 5, ["10-fold"]), "n=5"),
        ((GaussianNB(), WORLD, 20, []), "empty"),
        ((GaussianNB(), WORLD, 20, {"a": lambda data, seed: "5-fold"}), "must return"),
        ((GaussianNB(), WORLD.sample(9), 20), "population"),
        ((GaussianNB(), NoisyLine(), 20), "needs a regressor"),
        ((LinearRegression(), WORLD, 20), "needs a classifier"),
        ((LinearRegression(), NoisyLine(), 20, [".632"]), "error rate"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        study(*arguments)


def test_a_function_needs_a_label():
    with pytest.raises(InputError, match="a dict that gives each name a function"):
        study(GaussianNB(), WORLD, 20, [lambda data, seed: 0.1], trials=1)
