"""Tell copies of a record from different records that happen to be equal."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.special import pdtrc

from coursetools._results import Floats, Positions
from coursetools.audit._data import Feature, Target, joint_codes

_RARE = 0.01  # chance matches expected for a row, below which it counts as distinctive
_MARGIN = 10  # columns are seldom independent, so chance is allowed this many times its estimate
_SLACK = 0.1  # further matches allowed where the values are coarse enough for any near miss
_LEVEL = 0.001
_FEWEST_REPEATED = 4


def records(features: list[Feature], target: Target) -> Positions | None:
    """Number the rows so that copies share a number, or return None if there are no copies."""
    n = len(target.codes)
    rows = joint_codes(chain([target.codes], (feature.codes for feature in features)), n)
    _, first, sizes = np.unique(rows, return_index=True, return_counts=True)
    if sizes.max() == 1 or not features:
        return None
    if len(sizes) >= _FEWEST_REPEATED and sizes.min() == sizes.max():
        return rows  # chance does not repeat every row equally often
    columns = [feature.codes for feature in features] + [target.codes]
    matches = _chance_matches(columns, first, sizes)
    rare = matches < _RARE
    distinct = [codes[first] for codes in columns]
    if not _beyond_chance(distinct, rare, sizes > 1, matches[rare].sum() / 2):
        return None
    return np.where(rare[rows], rows, len(sizes) + np.arange(n))


def _chance_matches(columns: list[Positions], first: Positions, sizes: Positions) -> Floats:
    """How many other rows would equal each distinct row, if the columns were independent."""
    n, m = len(columns[0]), len(first)
    logs = np.full(m, np.log(n))
    for codes in columns:
        distinct = codes[first]
        share = (np.bincount(codes)[distinct] - sizes) / np.maximum(n - sizes, 1)
        # A value that no other row has is taken to be as likely as a tie between any two rows.
        counts = np.bincount(distinct)
        tie = (counts @ (counts - 1) + 2) / (m * (m - 1) + 2)
        logs += np.log(np.where(share > 0, share, tie))
    return np.asarray(np.exp(logs))


def _beyond_chance(
    columns: list[Positions], rare: NDArray[np.bool_], repeated: NDArray[np.bool_], expected: float
) -> bool:
    """Whether the repeats lack the near misses that chance would bring with them.

    Where related columns make rows equal by chance, many more rows agree in only half the columns.
    """
    *features, target = columns
    features.sort(key=lambda codes: -int(codes.max()))

    def alone(part: list[Positions]) -> NDArray[np.bool_]:
        joint = joint_codes(part, len(rare))
        return np.asarray(np.bincount(joint)[joint] == 1)

    def surprising(rows: NDArray[np.bool_], near_misses: float) -> bool:
        seen = int(np.count_nonzero(rows & rare & repeated))
        return seen > 0 and bool(pdtrc(seen - 1, _MARGIN * expected + near_misses) < _LEVEL)

    halves = alone(features[::2]), alone([*features[1::2], target])
    # Rows with the same features and another target show that features do repeat by chance.
    conflicts = int(np.count_nonzero(rare & ~alone(features)))
    near = [int(np.count_nonzero(rare & ~half)) for half in halves]
    return surprising(halves[0] & halves[1], 2 * conflicts + _SLACK * (near[0] > 0)) or any(
        surprising(half, 2 * misses) for half, misses in zip(halves, near, strict=True)
    )
