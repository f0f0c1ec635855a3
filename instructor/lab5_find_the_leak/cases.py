"""The inputs of the quick checks, and the others that grading adds.

The probes in checks.py draw each table from its size and seed. Each is as long as its
report's own, so that any folds that suit the report's data suit these too.
"""

import numpy as np

ROWS = dict(
    genes_repaired=60,
    loans_repaired=1000,
    bikes_repaired=8645,
    vowels_repaired=990,
    vowels_tuned=990,
)
rng = np.random.RandomState(5)  # this generator's draws never change between NumPy releases


def split(n, n_groups, n_test):
    rows = rng.permutation(n)
    return dict(groups=rng.randint(n_groups, size=n), train=rows[n_test:], test=rows[:n_test])


QUICK = {name: [dict(n=n, seed=seed) for seed in (0, 1)] for name, n in ROWS.items()}
QUICK["share_already_met"] = [
    dict(
        groups=np.array(list("aaabbccd")), train=np.array([0, 3, 4]), test=np.array([1, 2, 5, 6, 7])
    ),
    dict(groups=np.array([7, 7, 8, 9, 9]), train=np.array([0, 1, 3]), test=np.array([2, 4])),
]

HIDDEN = {name: [dict(n=n, seed=seed) for seed in (2, 3)] for name, n in ROWS.items()}
HIDDEN["share_already_met"] = [split(60, 30, 23), split(90, 70, 31), split(40, 12, 17)]
