"""The inputs of the quick checks, and the others that grading adds."""

import numpy as np

rng = np.random.RandomState(2)  # this generator's draws never change between NumPy releases
nan = np.nan


def sample(n):
    y = rng.randint(2, size=n)
    return (rng.normal(size=(n, 2)) + y[:, None]).round(4), y


def folds(n, k):
    return [(np.setdiff1d(np.arange(n), f), f) for f in np.array_split(rng.permutation(n), k)]


def validating(n, k, neighbours):
    X, y = sample(n)
    return dict(neighbours=neighbours, X=X, y=y, splits=folds(n, k))


def tuning(n, settings):
    (X, y), (X_test, y_test) = sample(n), sample(n // 2 + 1)
    return dict(settings=settings, X=X, y=y, splits=folds(n, 3), X_test=X_test, y_test=y_test)


def rounds(shape):
    return np.where(rng.rand(*shape) < 0.37, rng.rand(*shape) < 0.3, nan)


QUICK = {
    "leave_one_out_splits": [dict(n=4), dict(n=7)],
    "kfold_splits": [dict(n=20, k=4, seed=0), dict(n=23, k=5, seed=1)],
    "bootstrap_split": [dict(n=20, seed=0), dict(n=35, seed=4)],
    "split_errors": [validating(31, 3, 3), validating(26, 4, 1)],
    "out_of_bag_error": [
        dict(wrong=np.array([[1, nan, 0], [1, 0, nan], [0, nan, nan]])),
        dict(wrong=np.array([[nan, 1, 0, nan], [nan, nan, 0, 1], [nan, nan, 1, nan]])),
    ],
    "blend_632": [
        dict(training_accuracy=1.0, out_of_bag_accuracy=0.5),
        dict(training_accuracy=0.9, out_of_bag_accuracy=0.8),
    ],
    "tune_and_test": [tuning(50, [1, 7, 33]), tuning(61, [39, 1, 11])],
}

HIDDEN = {
    "leave_one_out_splits": [dict(n=n) for n in (2, 11, 40)],
    "kfold_splits": [
        dict(n=n, k=k, seed=seed)
        for n, k, seed in [(150, 10, 7), (59, 10, 8), (101, 3, 9), (30, 7, 10)]
    ],
    "bootstrap_split": [dict(n=n, seed=seed) for n, seed in [(150, 11), (41, 12), (500, 13)]],
    "split_errors": [validating(*case) for case in [(83, 5, 5), (64, 3, 1), (47, 2, 7)]],
    "out_of_bag_error": [dict(wrong=rounds(shape)) for shape in [(4, 30), (12, 21), (3, 50)]],
    "blend_632": [
        dict(training_accuracy=own, out_of_bag_accuracy=missed)
        for own, missed in [(0.96, 0.93), (0.81, 0.64), (1.0, 0.77)]
    ],
    "tune_and_test": [tuning(97, [1, 5, 15, 63]), tuning(80, [51, 13, 1]), tuning(73, [1, 47, 9])],
}
