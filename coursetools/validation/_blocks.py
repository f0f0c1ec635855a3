"""Splits in a form that lets a closed form fit many of them in one matrix product."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from coursetools._progress import progress
from coursetools._results import Floats, Positions
from coursetools.splits import Partition, Split

_AT_ONCE = 2**19  # numbers in a block's largest array, unless one split alone needs more


@dataclass(frozen=True, eq=False)
class Block:
    """Some splits of the same `n` rows."""

    n: int
    rows: Positions  # those tested, one split after another
    sizes: Positions  # of the test sets
    # How many times each split (down) trains on each row (across). None stands for leave-one-out:
    # every row but the tested one, which would take n² numbers to write out.
    copies: Floats | None

    @cached_property
    def split(self) -> Positions:
        """The split of each of `rows`."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    def __iter__(self) -> Iterator[Split]:
        return map(self._make, range(len(self)))

    def _make(self, i: int) -> Split:
        """Return the training and the test positions of split `i`."""
        test, everything = self.rows[self.split == i], np.arange(self.n)
        if self.copies is None:
            return np.delete(everything, test), test
        return everything.repeat(self.copies[i].astype(np.intp)), test


def stacked(some: list[Block]) -> Block:
    """Join blocks whose `copies` are written out, or return the only one."""
    if len(some) == 1:
        return some[0]
    parts = zip(*((block.rows, block.sizes, block.copies) for block in some), strict=True)
    return Block(some[0].n, *map(np.concatenate, parts))


def blocks(partition: Partition, width: int, depth: int) -> Iterator[Block]:
    """Cut a partition up, for a model of `depth` numbers for each of `width` columns."""
    n = partition.n_observations
    if partition.kind == "leave-one-out":
        step = max(1, _AT_ONCE // (8 * width * depth))
        for start in range(0, n, step):
            rows = np.arange(start, min(start + step, n))
            yield Block(n, rows, np.ones_like(rows), None)
        return
    splits = iter(progress(partition, len(partition), "split"))
    step = max(1, _AT_ONCE // (n * width))
    while some := list(itertools.islice(splits, step)):
        copies = np.array([np.bincount(train, minlength=n) for train, _ in some], dtype=np.float64)
        tests = [test for _, test in some]
        yield Block(n, np.concatenate(tests), np.array([len(test) for test in tests]), copies)
