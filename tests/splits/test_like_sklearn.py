"""The same seed gives scikit-learn's rows."""

import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection as sk

from coursetools import splits

pytestmark = pytest.mark.parametrize("seed", range(10))


@pytest.fixture
def y(seed):
    rng = np.random.default_rng(seed)
    names = np.array(["pear", "apple", "fig", "date"])[: rng.integers(2, 5)]
    return rng.permutation(np.repeat(names, rng.integers(8, 40, len(names))))


def rows(pairs):
    return [(train.tolist(), test.tolist()) for train, test in pairs]


def test_folds(y, seed):
    for ours, theirs in [
        ({"stratify": False}, sk.KFold(7, shuffle=True, random_state=seed)),
        ({}, sk.StratifiedKFold(7, shuffle=True, random_state=seed)),
        (
            {"stratify": False, "repeats": 3},
            sk.RepeatedKFold(n_splits=7, n_repeats=3, random_state=seed),
        ),
        ({"repeats": 3}, sk.RepeatedStratifiedKFold(n_splits=7, n_repeats=3, random_state=seed)),
    ]:
        assert rows(splits.kfold(y, 7, seed=seed, **ours)) == rows(theirs.split(y, y))


@pytest.mark.parametrize("size", [0.25, 1 / 3, 9])
@pytest.mark.parametrize("stratify", [True, False])
def test_holdout_whatever_the_order_of_categories(y, seed, size, stratify):
    strata = y if stratify else None
    theirs = sk.train_test_split(
        np.arange(len(y)), test_size=size, stratify=strata, random_state=seed
    )
    backwards = pd.Categorical(y, sorted(set(y), reverse=True), ordered=True)
    for target in (y, backwards):
        assert rows(splits.holdout(target, size, stratify=stratify, seed=seed)) == rows([theirs])


def test_forward(y, seed):
    k, gap = 2 + seed % 3, seed % 2
    assert rows(splits.forward(y, k, gap=gap)) == rows(sk.TimeSeriesSplit(k, gap=gap).split(y))


def test_a_splitter_is_recorded_as_it_is(y, seed):
    groups, splitter = np.arange(len(y)) % 5, sk.GroupShuffleSplit(3, random_state=seed)
    recorded = splits.from_splitter(splitter, y, groups=groups)
    assert rows(recorded) == rows(splitter.split(y, y, groups))
    assert repr(recorded).startswith("GroupShuffleSplit partition\n")
    first = splits.from_splitter(splitter, y, groups=groups, max_splits=2)
    assert rows(first) == rows(recorded)[:2]
