"""How to try and judge answers. Students get this file, so it holds no solution."""

import numpy as np

from coursetools.labs import Mistake


def with_three_seeds(function, seed, **arguments):
    return [function(*arguments.values(), each) for each in (seed, seed, seed + 1)]


probe_holdout_split = probe_stratified_split = probe_patient_split = with_three_seeds


def some(rows):
    rows = sorted(rows)
    return ", ".join(map(str, rows[:5])) + ", ..." * (len(rows) > 5)


def division(split, n):
    """Check that a split uses each of n rows once, and return its two parts."""
    if split is None:
        raise Mistake("It returns nothing. Does it end with return, and not with print?")
    train, test = split
    strays = [row for row in train + test if type(row) is not int or not 0 <= row < n]
    if strays and isinstance(strays[0], list):
        raise Mistake("A set holds a list inside a list. Join the pieces into one flat list.")
    if strays:
        detail = f"It holds {strays[0]!r}, and the rows are the whole numbers from 0 to {n - 1}."
        raise Mistake("The result must hold row numbers, and nothing else.", detail)
    if both := set(train) & set(test):
        raise Mistake("Some rows are in both sets.", f"These are: {some(both)}.")
    if len(set(train + test)) < len(train + test):
        raise Mistake("Some rows are in the same set twice.")
    if lost := set(range(n)) - set(train + test):
        raise Mistake("Some rows are in neither set.", f"These are: {some(lost)}.")
    return train, test


def seeded(results):
    first, again, other = (set(test) for _, test in results)
    if first != again:
        raise Mistake("The same seed gives a different split each time.")
    if first == other:
        raise Mistake("Another seed gives the same split, so the rows are not picked at random.")


def judge_holdout_split(results, expected, n, n_test, seed):
    train, test = division(results[0], n)
    if len(test) != n_test:
        if len(train) == n_test:
            raise Mistake("The training set and the test set are the wrong way round.")
        raise Mistake("The test set has the wrong size.", f"It has {len(test)} rows.")
    seeded(results)


def judge_stratified_split(results, expected, y, test_share, seed):
    for split in results:
        _, test = division(split, len(y))
        labels, sizes = np.unique(y, return_counts=True)
        tested = np.array([np.sum(y[test] == label) for label in labels])
        worst = np.abs(tested - test_share * sizes).argmax()
        miss = abs(tested[worst] - test_share * sizes[worst])
        label, share = labels[worst], test_share * sizes[worst]
        detail = f"Of class {label}, {tested[worst]} rows are tested, and its share is {share:.2f}."
        if miss >= 1 and len(set(tested)) == 1:
            raise Mistake("This balances the classes. It should keep their shares.", detail)
        if miss >= 1:
            raise Mistake("The test set does not hold the same share of each class.", detail)
        if miss > 0.5:
            raise Mistake("A class's share is not rounded to the nearest row.", detail)
    seeded(results)


def probe_optimism(function, neighbours, X, y, train, test):
    from sklearn.neighbors import KNeighborsClassifier

    return function(KNeighborsClassifier(neighbours), X, y, train, test)


def judge_patient_split(results, expected, patient, n_patients, seed):
    for split in results:
        train, test = division(split, len(patient))
        if both := set(patient[train]) & set(patient[test]):
            raise Mistake("Some patients have visits in both sets.", f"These do: {some(both)}.")
        if (found := len(set(patient[test]))) != n_patients:
            raise Mistake(
                "The test set has the wrong number of patients.",
                f"It has {found}. Can your draw pick one patient twice?",
            )
    seeded(results)
