"""The inputs of the quick checks, and the others that grading adds."""

import numpy as np

rng = np.random.RandomState(1)  # this generator's draws never change between NumPy releases


def labels(**sizes):
    return rng.permutation(np.repeat(list(sizes), list(sizes.values())))


def fitting(n, neighbours):
    y = rng.randint(2, size=n)
    test, train = np.split(rng.permutation(n), [n // 3])
    X = (rng.normal(size=(n, 2)) + y[:, None]).round(4)
    return dict(neighbours=neighbours, X=X, y=y, train=train, test=test)


def visits(names):
    return rng.permutation(np.repeat(names, rng.randint(1, 7, len(names))))


QUICK = {
    "error_rate": [
        dict(actual=np.array([1, 1, 0, 0]), predicted=np.array([1, 0, 0, 0])),
        dict(actual=np.array(list("abcab")), predicted=np.array(list("acbab"))),
    ],
    "holdout_split": [dict(n=30, n_test=10, seed=0), dict(n=41, n_test=7, seed=5)],
    "class_shares": [
        dict(y=np.array(["well", "well", "ill", "well"]), classes=["well", "ill"]),
        dict(y=np.array([0, 2, 2, 2, 2]), classes=[0, 1, 2]),
    ],
    "stratified_split": [
        dict(y=labels(ill=10, well=40), test_share=0.2, seed=0),
        dict(y=labels(a=23, b=11, c=36), test_share=0.25, seed=3),
    ],
    "optimism": [fitting(36, 3), fitting(45, 5)],
    "rows_needed": [dict(e=0.2, sd=0.03), dict(e=0.3, sd=0.04)],
    "patient_split": [
        dict(patient=visits(list("ABCDEFGHIJKL")), n_patients=4, seed=0),
        dict(patient=visits(np.arange(101, 116)), n_patients=9, seed=2),
    ],
}

HIDDEN = {
    "error_rate": [
        dict(actual=rng.randint(k, size=n), predicted=rng.randint(k, size=n))
        for k, n in [(2, 37), (3, 101), (5, 63), (4, 19)]
    ],
    "holdout_split": [
        dict(n=n, n_test=n_test, seed=seed)
        for n, n_test, seed in [(150, 50, 11), (97, 13, 12), (64, 48, 13), (500, 5, 14)]
    ],
    "class_shares": [
        dict(y=labels(x=7, y=3, z=13), classes=["z", "x", "y"]),
        dict(y=labels(cat=5, dog=12), classes=["bird", "cat", "dog"]),
        dict(y=labels(p=9), classes=["p", "q"]),
        dict(y=rng.randint(4, size=31), classes=[3, 2, 1, 0]),
    ],
    "stratified_split": [
        dict(y=labels(no=131, yes=19), test_share=0.3, seed=21),
        dict(y=labels(p=50, q=29, r=14, s=62), test_share=1 / 3, seed=22),
        dict(y=np.repeat([7, 3, 5], [44, 19, 33]), test_share=0.2, seed=23),
        dict(y=labels(u=88, v=27), test_share=0.1, seed=24),
    ],
    "optimism": [fitting(n, neighbours) for n, neighbours in [(90, 3), (70, 1), (121, 7)]],
    "rows_needed": [
        dict(e=e, sd=sd) for e, sd in [(0.1, 0.013), (0.5, 0.022), (0.31, 0.007), (0.02, 0.009)]
    ],
    "patient_split": [
        dict(patient=visits(np.arange(1000, 1040)), n_patients=10, seed=31),
        dict(patient=visits([f"p{i}" for i in range(25)]), n_patients=18, seed=32),
        dict(patient=np.sort(visits(np.arange(30))), n_patients=6, seed=33),
    ],
}
