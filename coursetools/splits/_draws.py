"""Draw random hold-outs and folds: as scikit-learn does if it can, or else by our own rules."""

import numpy as np
from sklearn import model_selection

from coursetools._errors import warn
from coursetools._results import Positions
from coursetools.splits._balance import share_out
from coursetools.splits._partition import Split
from coursetools.splits._rows import Rows


def parts_of_groups(rows: Rows, sizes: list[float], repeats: int, seed: int) -> list[Positions]:
    """Return, for each repeat, the part that each row's group falls in."""
    rng = np.random.default_rng(seed)
    strata = rows.strata(max(1, int(min(sizes))))
    drawn = [share_out(rows.units, strata, sizes, rng) for _ in range(repeats)]
    # Two draws are alike if each part of one falls wholly in a part of the other.
    if repeats > 1 and all(len(set(zip(drawn[0], p, strict=True))) == len(sizes) for p in drawn):
        warn(
            "Every repeat divides the groups in the same way, because no other way was found that "
            "fits the sizes as well. The repeats add nothing: try leave_one_out(y, groups=groups)."
        )
    return drawn


def holdouts(rows: Rows, strata: Positions, n_test: int, repeats: int, seed: int) -> list[Split]:
    """Hold out `n_test` of the rows whose `strata` are given, `repeats` times over."""
    sizes = np.unique(strata, return_counts=True)[1]
    if not rows.stratified:
        splitter = model_selection.ShuffleSplit
    elif sizes.min() >= 2 and min(n_test, len(strata) - n_test) >= len(sizes):
        splitter = model_selection.StratifiedShuffleSplit
    else:
        rng = np.random.default_rng(seed)
        return [_spread_holdout(strata, n_test, rng) for _ in range(repeats)]
    return list(splitter(repeats, test_size=n_test, random_state=seed).split(strata, strata))


def balanced_holdouts(rows: Rows, n_test: int, repeats: int, seed: int) -> list[Split]:
    """Draw hold-outs that keep the class shares, or keep groups whole, or both."""
    if rows.grouped:
        parts = parts_of_groups(rows, [rows.n - n_test, n_test], repeats, seed)
        drawn = [(np.flatnonzero(part == 0), np.flatnonzero(part == 1)) for part in parts]
    else:
        drawn = holdouts(rows, rows.strata(min(n_test, rows.n - n_test)), n_test, repeats, seed)
    rows.warn_of_absent_classes([part for split in drawn for part in split])
    return drawn


def balanced_folds(rows: Rows, k: int, repeats: int, seed: int) -> Positions:
    """Return each row's fold in each repeat, keeping the class shares, or groups whole, or both."""
    rows.warn_of_small_classes(k)
    if rows.grouped:
        return np.array(parts_of_groups(rows, [rows.n / k] * k, repeats, seed))
    strata, numbers = rows.strata(rows.n // k), np.arange(rows.n) % k
    folds = np.empty((repeats, rows.n), dtype=np.intp)
    if np.bincount(strata).max() < k:
        rng = np.random.default_rng(seed)
        for fold in folds:
            fold[_shuffled_by_stratum(strata, rng)] = numbers
        return folds
    # These are scikit-learn's draws (a test holds them so), without its checks on every repeat.
    legacy = np.random.RandomState(seed)
    members = [np.flatnonzero(strata == stratum) for stratum in dict.fromkeys(strata.tolist())]
    shares = [np.sort(part) for part in np.split(numbers, np.cumsum(list(map(len, members[:-1]))))]
    for fold in folds:
        for stratum, share in zip(members, shares, strict=True):
            fold[stratum] = legacy.permutation(share)
    return folds


def _shuffled_by_stratum(strata: Positions, rng: np.random.Generator) -> Positions:
    """Order the rows at random, except that those of one stratum stay together."""
    return np.lexsort((rng.random(len(strata)), rng.permutation(strata.max() + 1)[strata]))


def _spread_holdout(strata: Positions, n_test: int, rng: np.random.Generator) -> Split:
    """Pick rows at even steps through the strata, so each is within one row of its share."""
    n = len(strata)
    order = _shuffled_by_stratum(strata, rng)
    picked = (np.arange(n_test) * n + rng.integers(n)) // n_test
    return rng.permutation(np.delete(order, picked)), rng.permutation(order[picked])
