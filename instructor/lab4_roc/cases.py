"""The inputs of the quick checks, and the others that grading adds."""

import numpy as np

rng = np.random.RandomState(4)  # this generator's draws never change between NumPy releases
array = np.array

TIED = dict(actual=array([1, 1, 0, 0]), scores=array([0.9, 0.5, 0.5, 0.1]))
MIXED = dict(actual=array([0, 1, 0, 1, 0, 0, 1, 0]), scores=array([2, 8, 7, 5, 1, 5, 6, 4]))
BACKWARDS = dict(actual=array([0, 0, 1, 1]), scores=array([0.8, 0.6, 0.7, 0.1]))


def scored(positives, negatives, gap=1.0):
    actual = rng.permutation(np.repeat([1, 0], [positives, negatives]))
    return dict(actual=actual, scores=rng.normal(gap * actual).round(1))


def curve(n):
    fprs, tprs = np.sort(rng.rand(2, n).round(1))
    return dict(fprs=np.r_[0, fprs, 1], tprs=np.r_[0, tprs, 1])


def forecast(n, shift):
    actual = rng.normal(50, 10, n).round(1)
    return dict(actual=actual, predicted=(0.7 * actual + shift + rng.normal(0, 4, n)).round(1))


QUICK = {
    "rates": [dict(TIED, threshold=0.5), dict(MIXED, threshold=6)],
    "roc_points": [TIED, MIXED],
    "area_under": [
        dict(fprs=array([0, 0, 0.5, 1]), tprs=array([0, 0.5, 1, 1])),
        dict(fprs=array([0, 0.2, 1]), tprs=array([0, 0.7, 1])),
    ],
    "auc_by_pairs": [TIED, MIXED, BACKWARDS],
    "threshold_for": [
        dict(MIXED, max_fpr=0.2),
        dict(MIXED, max_fpr=0.35),
        dict(MIXED, max_fpr=0.8),
        dict(BACKWARDS, max_fpr=0.1),
    ],
    "regression_scores": [
        dict(actual=array([10, 20, 30]), predicted=array([12, 20, 26])),
        dict(actual=array([1.0, 2, 3, 4]), predicted=array([4.0, 4, 5, 7])),
    ],
}

HIDDEN = {
    "rates": [dict(scored(30, 70), threshold=t) for t in (0.5, -0.3, 1.1, 0)],
    "roc_points": [scored(20, 35), scored(40, 9, 2), scored(13, 50, -1)],
    "area_under": [curve(n) for n in (3, 8, 20)],
    "auc_by_pairs": [scored(25, 40), scored(50, 11, 0.3), scored(17, 30, -1)],
    # No budget is 0.05, which 2 / 40 meets and 1 - 38 / 40 just exceeds.
    "threshold_for": [dict(scored(23, 40), max_fpr=most) for most in (0.06, 0.1, 0.26, 0.5, 0.93)],
    "regression_scores": [forecast(40, 15), forecast(25, 0), forecast(90, 22)],
}
