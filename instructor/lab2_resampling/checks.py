"""How to try and judge answers. Students get this file, so it holds no solution."""

from collections import Counter

import numpy as np

from coursetools.labs import Mistake


def with_three_seeds(function, seed, **arguments):
    return [function(*arguments.values(), each) for each in (seed, seed, seed + 1)]


probe_kfold_splits = with_three_seeds


def probe_bootstrap_split(function, n, seed):
    return [function(n, each) for each in (seed, *range(seed, seed + 40))]


def require_rows(rows, n):
    if not all(type(row) is int and 0 <= row < n for row in rows):
        raise Mistake("Each set must hold row numbers, from 0 to n - 1, and nothing else.")


def require_turns(splits, n, k):
    """Check that k splits take turns to test each of n rows, and train on all the others."""
    if any(len(split) != 2 for split in splits):
        raise Mistake("Each split must be a pair: the training rows, and the test rows.")
    if len(splits) != k:
        raise Mistake("The number of splits is wrong.", f"There are {len(splits)}, not {k}.")
    for i, (train, test) in enumerate(splits):
        require_rows(train + test, n)
        if both := set(train) & set(test):
            raise Mistake(
                "A split trains on rows that it tests.",
                f"Split {i} has row {min(both)} in both sets.",
            )
    times = Counter(row for _, test in splits for row in test)
    if again := [row for row in times if times[row] > 1]:
        raise Mistake(
            "The test sets overlap.", f"Row {again[0]} is tested {times[again[0]]} times."
        )
    if never := set(range(n)) - set(times):
        raise Mistake("Some rows are never tested.", f"Row {min(never)} is one.")
    for i, (train, test) in enumerate(splits):
        if sorted(train + test) != list(range(n)):
            detail = f"Split {i} tests {len(test)} rows and trains on {len(train)}."
            raise Mistake("A split does not train on all the rows that it does not test.", detail)


def require_seeded(first, again, other):
    if first != again:
        raise Mistake("The same seed gives different rows each time.")
    if first == other:
        raise Mistake("Another seed gives the same rows, so they are not picked at random.")


def judge_leave_one_out_splits(splits, expected, n):
    if any(isinstance(test, int) for _, test in splits):
        raise Mistake("Each test set must be a list that holds one row number, not a bare number.")
    require_turns(splits, n, n)


def judge_kfold_splits(results, expected, n, k, seed):
    require_turns(results[0], n, k)
    sizes = [len(test) for _, test in results[0]]
    if max(sizes) - min(sizes) > 1:
        raise Mistake("The folds differ in size by more than one row.", f"Their sizes are {sizes}.")
    require_seeded(*({frozenset(test) for _, test in splits} for splits in results))


def judge_bootstrap_split(results, expected, n, seed):
    train, test = results[0]
    require_rows(train + test, n)
    if len(set(train)) == len(train) == n:
        raise Mistake("No row is drawn twice. The bootstrap draws with replacement.")
    if len(set(train)) == len(train):
        raise Mistake("The repeats are gone from the training set. It must keep all n draws.")
    if len(train) != n:
        raise Mistake("There must be n draws.", f"There are {len(train)}.")
    if both := set(train) & set(test):
        raise Mistake("Some test rows were drawn for training.", f"Row {min(both)} is one.")
    if sorted(test) != sorted(set(range(n)) - set(train)):
        raise Mistake("The test set must hold every row that was never drawn, once each.")
    require_seeded(*(sorted(train) for train, _ in results[:3]))
    if never := set(range(n)).difference(*(train for train, _ in results)):
        raise Mistake("Some row can never be drawn.", f"Row {max(never)} was not, in 40 rounds.")


def probe_split_errors(function, neighbours, X, y, splits):
    from sklearn.neighbors import KNeighborsClassifier

    return function(KNeighborsClassifier(neighbours), X, y, splits)


def probe_tune_and_test(function, settings, X, y, splits, X_test, y_test):
    from sklearn.neighbors import KNeighborsClassifier

    held_out, seen = set(map(tuple, X_test)), {"fitted on test": False, "asked about test": []}

    class Watched(KNeighborsClassifier):
        def fit(self, X, y):
            seen["fitted on test"] |= not held_out.isdisjoint(map(tuple, np.asarray(X)))
            return super().fit(X, y)

        def _note(self, X):
            if not held_out.isdisjoint(map(tuple, np.asarray(X))):
                seen["asked about test"].append([self.n_neighbors, self.n_samples_fit_])

        def predict(self, X):
            self._note(X)
            return super().predict(X)

        def predict_proba(self, X):
            self._note(X)
            return super().predict_proba(X)

    return function(Watched, settings, X, y, splits, X_test, y_test), seen


def judge_tune_and_test(result, expected, settings, y, **others):
    ((setting, error), seen), (best, right_error) = result, expected[0]
    asked = seen["asked about test"]
    if seen["fitted on test"]:
        raise Mistake("A model was fitted on the test rows.")
    if len({tried for tried, _ in asked}) > 1:
        raise Mistake("Several settings were tried on the test set. Only the winner may see it.")
    if not asked:
        raise Mistake("The test set was never used. The winner's validation score is optimistic.")
    if setting != best and setting == settings.index(best):
        raise Mistake("This is the position of the best setting. Return the setting itself.")
    if setting != best:
        detail = f"It picks {setting}, and the best is {best}."
        raise Mistake("This is not the setting with the lowest mean error.", detail)
    if asked[-1] != [best, len(y)]:
        raise Mistake("The model that was tested is not the winner fitted again on all of X.")
    if not np.isclose(error, right_error):
        detail = f"It should be {right_error:.4g}, and it is {error:.4g}."
        raise Mistake(
            "The figure returned is not the final model's error rate on the test set.", detail
        )
