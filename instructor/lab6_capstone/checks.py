"""How to try and judge answers. Students get this file, so it holds no solution."""

import numpy as np

from coursetools.labs import Mistake


def loans(n, seed):
    rng = np.random.RandomState(seed)  # its draws never change between NumPy releases
    y = rng.permutation(np.resize([0, 0, 1], n))
    folds = np.array_split(rng.permutation(n), 3)
    splits = [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]
    return rng.normal(size=(n, 6)) + 0.6 * y[:, None], y, splits


def probe_held_out_probabilities(function, n, seed):
    from sklearn.naive_bayes import GaussianNB

    return function(GaussianNB(), *loans(n, seed))


def probe_choose_then_test(function, n, seed, thresholds):
    from joblib import parallel_config
    from sklearn.naive_bayes import GaussianNB

    (X, y, splits), (X_test, y_test, _) = loans(n, seed), loans(n // 2, seed + 100)
    locked = set(map(tuple, X_test))
    seen = {"fitted on test": False, "validated": False, "sizes": []}

    class Watched(GaussianNB):
        def fit(self, X, y):
            self.rows_ = set(map(tuple, np.asarray(X)))
            seen["fitted on test"] |= not locked.isdisjoint(self.rows_)
            return super().fit(X, y)

        def predict_proba(self, X):
            asked = set(map(tuple, np.asarray(X)))
            seen["validated"] |= bool(asked - self.rows_ - locked)
            if asked & locked:
                seen["sizes"].append(len(self.rows_))
            return super().predict_proba(X)

    # Whatever the test rows' outcomes are, the threshold must come out the same.
    with parallel_config(backend="sequential"):  # another process would not report back
        runs = [
            function(Watched(), np.array(thresholds), X, y, splits, X_test, outcomes)
            for outcomes in (y_test, 1 - y_test)
        ]
    return runs, seen


def judge_choose_then_test(result, expected, n, **others):
    ((threshold, costs), (other, _)), seen = result
    best, right_costs = expected[0][0]
    if seen["fitted on test"]:
        raise Mistake("A model was fitted on the test rows.")
    if threshold != other:
        detail = f"With other outcomes in y_test it picks {other}, and not {threshold}."
        raise Mistake("The test rows had a say in the threshold.", detail)
    if not seen["validated"]:
        raise Mistake("The threshold was not chosen on held-out probabilities.")
    if not np.isclose(threshold, best):
        detail = f"It picks {threshold}, and the cheapest is {best}."
        raise Mistake("This is not the threshold with the lowest held-out cost.", detail)
    if set(seen["sizes"]) != {n}:
        raise Mistake("The test rows must be scored by a model that was fitted on all of X.")
    if np.shape(costs) != np.shape(right_costs):
        raise Mistake("Return the cost of each test row, and not their mean or their sum.")
    if costs != right_costs:
        detail = f"Their mean should be {np.mean(right_costs):.3f}, and is {np.mean(costs):.3f}."
        raise Mistake("These are not the test rows' costs at that threshold.", detail)


def two_policies(n, seed):
    """The costs of two policies that mostly decide alike. The second one is dearer."""
    rng = np.random.RandomState(seed)
    stake, wrong = rng.choice([1, 5], n, p=[0.7, 0.3]), rng.rand(n) < 0.4
    return stake * wrong, stake * np.where(rng.rand(n) < 0.25, rng.rand(n) < 0.8, wrong)


def probe_paired_interval(function, n, seed):
    a, b = two_policies(n, seed)
    # With large costs that never tie, two seeds cannot agree by luck or by rounding.
    rough = 1000 * (a + np.random.RandomState(seed).rand(n))[:40], 1000 * b[:40]
    return [
        function(*(costs.copy() for costs in pair), each)
        for pair, each in [((a, b), seed), ((a, b), seed), (rough, seed), (rough, seed + 1)]
    ]


def judge_paired_interval(results, expected, n, seed):
    (low, high), (right_low, right_high) = results[0], expected[0]
    detail = (
        f"It should be near {right_low:.3f} to {right_high:.3f}, and is {low:.3f} to {high:.3f}."
    )
    # The normal approximation has no luck in it, and 2000 rounds land within about 2% of its width.
    gaps = np.subtract(*two_policies(n, seed))
    width, middle = 3.92 * gaps.std() / np.sqrt(n), gaps.mean()
    if results[0] != results[1]:
        raise Mistake("The same seed gives a different interval each time.")
    if low > high:
        raise Mistake("The lower end must come first.")
    if high - low > 1.4 * width:
        raise Mistake(
            "The interval is far too wide. Each round must draw n loans, the same for both models.",
            detail,
        )
    if not abs(high - low - width) <= 0.1 * width:
        raise Mistake("The width is not that of the middle 95% of the rounds.", detail)
    if abs((low + high) / 2 + middle) <= 0.15 * width:
        raise Mistake("This is b minus a, and the question asks for a minus b.", detail)
    if abs((low + high) / 2 - middle) > 0.15 * width:
        raise Mistake("The interval is not centred on the difference in mean cost.", detail)
    if results[2] == results[3]:
        raise Mistake("Another seed gives the same interval, so the rounds are not drawn with it.")
