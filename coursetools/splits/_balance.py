"""Share out whole groups among parts, as near to the wanted sizes and class shares as they go.

The exact problem is NP-hard. This places the groups greedily, then moves and swaps them until no
such step brings the parts nearer to their targets, and keeps the best of several random starts.
Nearness is the chi-squared distance of each part's class counts and size from their targets.
"""

from collections.abc import Sequence

import numpy as np

from coursetools._results import Floats, Positions

_CANDIDATES = 200  # groups considered in one step; with more, a random sample of them
_STARTS = 8
_NEGLIGIBLE = 1e-9


def share_out(
    groups: Positions, strata: Positions, sizes: Sequence[float], rng: np.random.Generator
) -> Positions:
    """Return each row's part, given the size wanted of each part. No part is left empty."""
    counts = np.zeros((groups.max() + 1, strata.max() + 1))
    np.add.at(counts, (groups, strata), 1)
    counts = np.column_stack([counts, counts.sum(axis=1)])
    loads = counts / np.sqrt(np.maximum(counts.sum(axis=0), 1))
    targets = np.outer(np.divide(sizes, sum(sizes)), loads.sum(axis=0))

    tries = []
    for _ in range(_STARTS if len(loads) <= _CANDIDATES else 1):
        part, excess = _place(loads, targets, rng)
        while _improve(loads, part, excess, rng):
            pass
        # Rounded, so that floating-point error never decides between equally good tries.
        tries.append((round(float((excess**2).sum()), 9), part))
    return min(tries, key=lambda attempt: attempt[0])[1][groups]


def _place(loads: Floats, targets: Floats, rng: np.random.Generator) -> tuple[Positions, Floats]:
    """Give each part a group, then put the rest, roughly largest first, where most is lacking."""
    order = np.argsort(-loads[:, -1] * rng.uniform(0.2, 1, len(loads)))
    firsts = rng.permutation(len(targets))
    part, excess = np.empty(len(loads), dtype=np.intp), -targets
    for i, group in enumerate(order):
        part[group] = firsts[i] if i < len(firsts) else (excess @ loads[group]).round(9).argmin()
        excess[part[group]] += loads[group]
    return part, excess


def _improve(loads: Floats, part: Positions, excess: Floats, rng: np.random.Generator) -> bool:
    """Make the best move or swap, in place, and say whether any brought the parts nearer."""
    chosen = rng.permutation(len(loads))[:_CANDIDATES]
    home, load = part[chosen], loads[chosen]
    overlap = load @ load.T
    gradient = load @ excess.T
    # Half the change in squared distance when group i moves to part j, or swaps with group j.
    move = gradient - gradient[np.arange(len(chosen)), home][:, None] + overlap.diagonal()[:, None]
    swap = move[:, home] + move[:, home].T - 2 * overlap
    swap[home[:, None] == home] = 0
    move[np.bincount(part)[home] == 1] = 0  # the last group of a part stays

    changes = np.hstack([move, swap]).round(9)
    i, j = divmod(int(changes.argmin()), changes.shape[1])
    if changes[i, j] > -_NEGLIGIBLE:
        return False
    other = j - len(excess)
    steps = [(i, j)] if other < 0 else [(i, home[other]), (other, home[i])]
    for index, destination in steps:
        excess[home[index]] -= load[index]
        excess[destination] += load[index]
        part[chosen[index]] = destination
    return True
