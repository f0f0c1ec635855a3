"""Each kind of split keeps its promises on random inputs."""

import itertools
import warnings

import numpy as np
import pytest

from coursetools import EvaluationWarning, splits

pytestmark = pytest.mark.parametrize("seed", range(25))


@pytest.fixture(autouse=True)
def _allow_small_classes():
    with warnings.catch_warnings(action="ignore", category=EvaluationWarning):
        yield


@pytest.fixture
def rng(seed):
    return np.random.default_rng(seed)


@pytest.fixture
def y(rng):
    """Between 12 and 150 labels of up to six classes, often with some very small ones."""
    k = rng.integers(2, 7)
    return rng.choice(k, size=rng.integers(12, 150), p=rng.dirichlet(np.full(k, 0.7)))


@pytest.fixture
def groups(rng, y):
    k = rng.integers(6, 12)
    return rng.permutation(np.r_[np.arange(k), rng.integers(k, size=len(y) - k)])


def is_division(parts, n):
    return all(map(len, parts)) and sorted(np.concatenate(parts)) == list(range(n))


def furthest_from_share(y, rows, share):
    return np.abs(np.bincount(y[rows], minlength=y.max() + 1) - np.bincount(y) * share).max()


def divides_a_group(parts, groups):
    return any(set(groups[a]) & set(groups[b]) for a, b in itertools.combinations(parts, 2))


@pytest.mark.parametrize("stratify", [True, False])
def test_kfold(y, rng, seed, stratify):
    k = int(rng.integers(2, 11))
    folds = list(splits.kfold(y, k, repeats=2, stratify=stratify, seed=seed))
    assert len(folds) == 2 * k
    assert all(is_division(split, len(y)) for split in folds)
    for repeat in (folds[:k], folds[k:]):
        tests = [test for _, test in repeat]
        assert is_division(tests, len(y))
        assert np.ptp(list(map(len, tests))) <= 1
        assert not stratify or all(furthest_from_share(y, test, 1 / k) < 1 for test in tests)


@pytest.mark.parametrize("stratify", [True, False])
def test_holdout(y, rng, seed, stratify):
    size = int(rng.integers(1, len(y)))
    for train, test in splits.holdout(y, size, repeats=3, stratify=stratify, seed=seed):
        assert is_division([train, test], len(y))
        assert len(test) == size
        assert not stratify or furthest_from_share(y, test, size / len(y)) <= 1


def test_three_way_split(y, seed):
    parts = splits.train_validation_test(y, 0.25, 0.125, seed=seed)
    assert is_division([parts.train, parts.validation, parts.test], len(y))
    assert (len(parts.validation), len(parts.test)) == (-(-len(y) // 4), -(-len(y) // 8))
    assert furthest_from_share(y, parts.test, len(parts.test) / len(y)) <= 1
    assert furthest_from_share(y, parts.validation, len(parts.validation) / len(y)) < 2


def test_leave_one_out_and_resubstitution(y):
    each = list(splits.leave_one_out(y))
    assert [test.tolist() for _, test in each] == [[row] for row in range(len(y))]
    assert all(is_division(split, len(y)) for split in each)
    [(train, test)] = splits.resubstitution(y)
    assert train.tolist() == test.tolist() == list(range(len(y)))


def test_bootstrap(y, seed):
    rounds = splits.bootstrap(y, 200, seed=seed)
    for train, test in rounds:
        assert len(train) == len(y)
        assert is_division([np.unique(train), test], len(y))
    assert rounds.test_sizes.mean() / len(y) == pytest.approx((1 - 1 / len(y)) ** len(y), abs=0.025)


def test_forward_never_trains_on_the_future(y, rng):
    k, gap = int(rng.integers(1, 5)), int(rng.integers(0, 2))
    steps = list(splits.forward(y, k, gap=gap))
    for train, test in steps:
        assert train.tolist() == list(range(test.min() - gap))
    tested = np.concatenate([test for _, test in steps])
    assert tested.tolist() == list(range(len(y) - k * (len(y) // (k + 1)), len(y)))


def test_forward_in_time_splits_the_moments_as_it_would_rows(y, groups, seed):
    k, gap = 1 + seed % 2, seed // 2 % 2
    by_moment = splits.forward(int(groups.max()) + 1, k, gap=gap)
    for moments, rows in zip(by_moment, splits.forward(y, k, gap=gap, time=groups**2), strict=True):
        for wanted, found in zip(moments, rows, strict=True):
            assert found.tolist() == np.flatnonzero(np.isin(groups, wanted)).tolist()


def test_no_group_is_divided(y, groups, seed):
    three = splits.train_validation_test(y, groups=groups, seed=seed)
    folds = splits.kfold(y, 4, groups=groups, seed=seed)
    each = splits.leave_one_out(y, groups=groups)
    holdouts = splits.holdout(y, repeats=2, groups=groups, seed=seed)
    for parts in [(three.train, three.validation, three.test), *folds, *each, *holdouts]:
        assert is_division(parts, len(y))
        assert not divides_a_group(parts, groups)
    assert is_division([test for _, test in folds], len(y))
    assert len(each) == len(set(groups))


def test_a_bootstrap_of_groups_draws_each_whole(y, groups, seed):
    for train, test in splits.bootstrap(y, 10, groups=groups, seed=seed):
        assert not divides_a_group([train, test], groups)
        copies = np.bincount(train, minlength=len(y))
        per_group = [set(copies[groups == group]) for group in set(groups)]
        assert all(len(counts) == 1 for counts in per_group)
        assert sum(map(sum, per_group)) == len(per_group)


def test_groups_are_balanced_exactly_when_they_can_be(rng, seed):
    groups = rng.permutation(np.repeat(np.arange(20), 3))
    y = (groups < 5).astype(int)
    for _, test in splits.kfold(y, 5, groups=groups, seed=seed):
        assert np.bincount(y[test]).tolist() == [9, 3]


def test_quantile_bins_are_shared_out(rng, seed):
    target = rng.lognormal(size=200)
    decile = target.argsort().argsort() // 20
    for _, test in splits.kfold(target, 5, stratify=True, seed=seed):
        assert np.bincount(decile[test]).tolist() == [4] * 10
