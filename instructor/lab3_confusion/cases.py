"""The inputs of the quick checks, and the others that grading adds."""

import numpy as np

rng = np.random.RandomState(3)  # this generator's draws never change between NumPy releases
array = np.array


def predictions(classes, n):
    actual = rng.choice(classes, n)
    return dict(
        actual=actual, predicted=np.where(rng.rand(n) < 0.4, actual, rng.choice(classes, n))
    )


def matrix(k, most=30):
    return rng.randint(most, size=(k, k)) + np.diag(rng.randint(3 * most, size=k))


def contest(k):
    costs = rng.randint(1, 20, size=(k, k)) * (1 - np.eye(k, dtype=int))
    return dict(
        matrices={"tree": matrix(k, 9), "Bayes": matrix(k, 80), "net": matrix(k)}, costs=costs
    )


QUICK = {
    "four_counts": [
        dict(
            actual=array([1, 1, 1, 1, 1, 0, 0]), predicted=array([1, 1, 1, 0, 0, 1, 0]), positive=1
        ),
        dict(actual=array([1, 1, 1, 0, 0]), predicted=array([1, 1, 0, 0, 0]), positive=0),
        dict(actual=array(list("aabbcc")), predicted=array(list("abcbbc")), positive="a"),
    ],
    "three_ratios": [
        dict(tp=6, fn=2, fp=1, tn=9),
        dict(tp=0, fn=3, fp=0, tn=5),
        dict(tp=0, fn=0, fp=1, tn=4),
    ],
    "f1_from_counts": [dict(tp=6, fn=2, fp=1), dict(tp=0, fn=3, fp=0), dict(tp=0, fn=0, fp=0)],
    "count_matrix": [
        dict(actual=array([0, 0, 0, 1, 1]), predicted=array([0, 1, 1, 1, 1]), labels=[0, 1]),
        dict(
            actual=array(["low", "low", "low", "mid", "mid", "high"]),
            predicted=array(["low", "low", "mid", "mid", "mid", "low"]),
            labels=["low", "mid", "high"],
        ),
        dict(actual=array([0, 2, 2]), predicted=array([0, 0, 2]), labels=[0, 1, 2]),
    ],
    "per_class": [
        dict(matrix=array([[8, 2], [4, 6]])),
        dict(matrix=array([[2, 1, 0], [0, 2, 0], [1, 0, 0]])),
    ],
    "two_averages": [
        dict(values=array([0.9, 0.5]), supports=array([90, 10])),
        dict(values=array([0.8, np.nan, 0.2]), supports=array([5, 2, 3])),
    ],
    "cheapest": [
        dict(
            matrices={"bold": array([[9, 1], [30, 60]]), "shy": array([[1, 4], [1, 44]])},
            costs=array([[0, 10], [1, 0]]),
        ),
        contest(3),
    ],
}

HIDDEN = {
    "four_counts": [
        dict(predictions([0, 1], 57), positive=0),
        dict(predictions(["ham", "spam"], 80), positive="spam"),
        dict(predictions([1, 2, 3, 4], 120), positive=3),
        dict(predictions(list("xyz"), 45), positive="y"),
    ],
    "three_ratios": [
        dict(tp=47, fn=3, fp=12, tn=88),
        dict(tp=5, fn=21, fp=2, tn=301),
        dict(tp=7, fn=4, fp=0, tn=0),
        dict(tp=0, fn=11, fp=0, tn=40),
    ],
    "f1_from_counts": [
        dict(tp=tp, fn=fn, fp=fp) for tp, fn, fp in [(47, 3, 12), (5, 21, 2), (1, 0, 30), (0, 4, 9)]
    ],
    "count_matrix": [
        dict(predictions(["red", "amber", "green"], 70), labels=["red", "amber", "green"]),
        dict(predictions([1, 2, 5], 41), labels=[5, 4, 2, 1]),
        dict(predictions(["yes", "no"], 33), labels=["yes", "no"]),
    ],
    "per_class": [dict(matrix=m) for m in (matrix(2), matrix(5), matrix(3) * [1, 0, 1], matrix(4))],
    "two_averages": [
        *(dict(values=rng.rand(k).round(3), supports=rng.randint(1, 200, k)) for k in (2, 3, 6)),
        dict(values=array([np.nan, 0.6, 0.7, 1]), supports=array([4, 50, 9, 30])),
    ],
    "cheapest": [contest(k) for k in (2, 3, 4)],
}
