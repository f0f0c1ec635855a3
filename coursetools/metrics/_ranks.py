"""The area under an ROC curve, and its uncertainty, from how positives rank among negatives."""

import numpy as np
from numpy.typing import NDArray

from coursetools._results import Floats, Positions

_AT_ONCE = 2**16  # rows drawn at a time by the bootstrap: few enough to stay in the cache


def beaten(scores: Floats, rivals: Floats) -> tuple[Positions, Positions]:
    """Count the sorted `rivals` below each score, and those at or below it."""
    below = rivals.searchsorted(scores)
    tied = rivals.take(below, mode="clip") == scores
    if not tied.any():
        return below, below
    at_or_below = below.copy()
    at_or_below[tied] = rivals.searchsorted(scores[tied], "right")
    return below, at_or_below


def placements(positives: Floats, negatives: Floats) -> tuple[Floats, Floats]:
    """Return each row's share of pairs that are ranked rightly. Either's mean is the AUC.

    DeLong's variance of the area is the sum of the variances of those two means.
    """
    wins = np.add(*beaten(positives, np.sort(negatives))) / (2 * len(negatives))
    losses = np.add(*beaten(negatives, np.sort(positives))) / (2 * len(positives))
    return wins, 1 - losses


def delong_variance(of_positives: Floats, of_negatives: Floats) -> float:
    """Return the variance of an area, or of a difference of two, from its `placements`."""
    sides = [side for side in (of_positives, of_negatives) if np.ptp(side) > 1e-15]
    return float(sum(side.var(ddof=1) / len(side) for side in sides))


def auc_influence(is_positive: NDArray[np.bool_], scores: Floats) -> tuple[Floats, Floats]:
    """Return each row's influence on the AUC, and its share of the evidence."""
    influence, weights = np.zeros((2, len(scores)))
    places = placements(scores[is_positive], scores[~is_positive])
    for side, place in zip((is_positive, ~is_positive), places, strict=True):
        influence[side], weights[side] = (place - place.mean()) / len(place), 0.5 / len(place)
    return influence, weights


def ap_influence(is_positive: NDArray[np.bool_], scores: Floats) -> tuple[Floats, Floats]:
    """Return each row's influence on the average precision, and its share of the evidence."""
    level = np.unique(-scores, return_inverse=True)[1]
    gained, called = np.bincount(level, is_positive), np.bincount(level).cumsum()
    precision, positives = gained.cumsum() / called, is_positive.sum()
    # A row also moves the precision of every positive at or below its score.
    up, down = ((gained * x / called)[::-1].cumsum()[::-1] for x in (1 - precision, precision))
    above_mean = precision - gained @ precision / positives
    influence = np.where(is_positive, (above_mean + up)[level], -down[level])
    return influence / positives, is_positive / positives


def resampled_areas(positives: Floats, negatives: Floats, rounds: int, seed: int) -> Floats:
    """Return the area in each round of a bootstrap that draws within each class.

    The scores are sorted already, and no round sorts again. Neighbours that no score of the other
    class separates are interchangeable, so they are counted as one run.
    """
    m, n = len(positives), len(negatives)
    below, at_or_below = beaten(positives, negatives)
    edges, ends = np.unique(np.r_[below, at_or_below], return_inverse=True)
    run = edges.searchsorted(np.arange(n), "right")  # a negative is under this edge and all later
    width, tied = len(edges) + 1, at_or_below is not below
    step = max(1, _AT_ONCE // (m + n))
    offsets = width * np.arange(step)[:, None]
    rng, wins = np.random.default_rng(seed), []
    for start in range(0, rounds, step):
        size = min(step, rounds - start)
        drawn = run.take(_draw(rng, size, n), mode="clip")
        drawn += offsets[:size]
        under = np.bincount(drawn.ravel(), minlength=size * width).reshape(size, width).cumsum(1)
        if tied:
            under = (under.take(ends[:m], axis=1) + under.take(ends[m:], axis=1)) / 2
        picks = _draw(rng, size, m) if tied else ends.take(_draw(rng, size, m), mode="clip")
        picks += under.shape[1] * np.arange(size)[:, None]
        wins.append(under.take(picks, mode="clip").sum(axis=1))
    return np.asarray(np.concatenate(wins) / (m * n))


def _draw(rng: np.random.Generator, rounds: int, n: int) -> NDArray[np.intp]:
    return rng.integers(n, size=(rounds, n), dtype=np.intp)
