"""Gaussian naive Bayes on many splits at once, from each class's sums and sums of squares.

Beside each number goes a bound on its rounding error, ours and the refit's together. A split is
trusted only if no error within those bounds could change a prediction, or visibly a probability.
"""

import math
import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coursetools._results import Floats, Positions
from coursetools.validation._blocks import Block
from coursetools.validation._fitting import Outcome

_VISIBLE = 1e-9  # a change in a probability


class _Fits(NamedTuple):
    """Arrays with an axis for the classes, one for the splits, and perhaps one for the columns."""

    mean: Floats  # from the class's centre
    precision: Floats
    constant: Floats  # the log of the prior and of the bell curves' heights
    doubt: Floats  # a bound on the relative error of any term


class NaiveBayes:
    """The closed form of ``GaussianNB(var_smoothing=smoothing)`` on one table."""

    def __init__(self, X: Floats, codes: Positions, k: int, smoothing: float) -> None:
        self.X, self.codes, self.smoothing = X, codes, smoothing
        self.depth, self.width = k, X.shape[1]
        self.members = [(codes == c).nonzero()[0] for c in range(k)]
        # Sums are taken around each class's middle value, which one wild row cannot drag away.
        self.centres = np.zeros((k, self.width))
        self.terms = []  # for each class and row: 1, the values, and their squares
        for c, members in enumerate(self.members):
            values = X[members]
            if len(members):
                self.centres[c] = np.partition(values, len(members) // 2, axis=0)[len(members) // 2]
            self.terms.append(with_powers(values - self.centres[c]))
        self.unit = 4 * sys.float_info.epsilon * math.sqrt(len(X) + self.width)

    def _sums(self, block: Block) -> tuple[Floats, Floats]:
        """Return each class's sums in each split, and the largest sums of squares on the way."""
        if block.copies is not None:
            pairs = zip(self.members, self.terms, strict=True)
            sums = np.array([block.copies[:, members] @ terms for members, terms in pairs])
            return sums, sums[..., 1 + self.width :]
        totals = np.array([terms.sum(axis=0) for terms in self.terms])[:, None]
        sums, classes = totals.repeat(len(block.rows), axis=1), self.codes[block.rows]
        sums[classes, block.split] -= with_powers(self.X[block.rows] - self.centres[classes])
        return sums, totals[..., 1 + self.width :]

    def _fit(self, block: Block) -> _Fits:
        sums, largest = self._sums(block)
        count = sums[..., :1]
        share, each = count / count.sum(axis=0), 1 / np.maximum(count, 1)
        mean = sums[..., 1 : 1 + self.width] * each
        variance = sums[..., 1 + self.width :] * each - mean**2
        place = mean + self.centres[:, None]
        overall = (share * (variance + (place - (share * place).sum(axis=0)) ** 2)).sum(axis=0)
        widest = overall.max(axis=1, keepdims=True)
        variance += self.smoothing * widest
        variance[count[..., 0] == 0] = 1  # a class that is not trained on is ruled out by its prior
        precision = 1 / variance

        size = largest * each
        mean_error = self.unit * (np.abs(self.centres[:, None]) + np.sqrt(size))
        widest_error = (self.unit * size + 4 * mean_error * np.sqrt(widest)).max(axis=(0, 2))
        variance_error = self.unit * size + self.smoothing * widest_error[:, None]
        doubt = (variance_error * precision + mean_error * np.sqrt(precision)).max(axis=2)
        constant = np.log(share[..., 0]) - np.log(2 * np.pi * variance).sum(axis=2) / 2
        return _Fits(mean, precision, constant, np.where(count[..., 0] > 0, doubt + self.unit, 0))

    def predict(self, block: Block, *, scores: bool) -> tuple[Outcome, NDArray[np.bool_]]:
        """Return the predictions, and whether each split's can be trusted."""
        with np.errstate(all="ignore"):  # whatever overflows is not trusted
            fits, tested, split = self._fit(block), self.X[block.rows], block.split
            distance = np.empty((self.depth, len(tested)))
            for c, centre in enumerate(self.centres):
                gap = tested - centre
                gap -= fits.mean[c].take(split, axis=0)
                gap *= gap
                distance[c] = np.einsum("ij,ij->i", gap, fits.precision[c].take(split, axis=0))
            constant = fits.constant.take(split, axis=1)
            joint = constant - distance / 2
            error = fits.doubt.take(split, axis=1) * (self.width + distance)
            error += self.unit * np.where(constant > -np.inf, np.abs(constant), 0)

            best = joint.argmax(axis=0), np.arange(len(tested))
            top = joint[best]
            error += error[best]
            lead = joint - top + error  # the most that each class could be ahead of the winner
            lead[best] = -np.inf
            sure = (lead < 0).all(axis=0) & np.isfinite(top)
            probabilities = None
            if scores:
                sure &= (np.exp(lead) * error < _VISIBLE).all(axis=0)
                rest = np.exp(joint - top)
                rest[best] = 0
                # In scikit-learn's order, so that the same rows round to exactly 1.
                probabilities = np.exp(joint - (top + np.log1p(rest.sum(axis=0)))).T
                sure[self._nearly_tied(block, probabilities)] = False
            trusted = fits.doubt.max(axis=0) < 1e-3
        trusted[split[~sure]] = False
        return Outcome(block.rows, best[0], probabilities), trusted

    def _nearly_tied(self, block: Block, probabilities: Floats) -> Positions:
        """Find different rows of one test set that rounding could rank either way in an AUC."""
        found = [np.empty(0, dtype=np.intp)]
        for column in probabilities.T if block.sizes.max() > 1 else []:
            order = np.lexsort((column, block.split))
            p = column[order]
            close = (np.diff(p) <= 1e-12 * p[1:]) & (p[1:] > 1e-300) & (p[1:] < 1 - 1e-7)
            close &= np.diff(block.split) == 0
            first, second = order[:-1][close], order[1:][close]
            differ = (self.X[block.rows[first]] != self.X[block.rows[second]]).any(axis=1)
            found.append(first[differ])
        return np.concatenate(found)

    def says_second(self, powers: Floats, largest: Floats) -> NDArray[np.bool_] | None:
        """Return whether the model of all the rows puts new points in the second of two classes.

        `powers` has a column for each point, of 1, its values and their squares, and `largest` is
        the largest size in each of its rows. The answer is None if rounding could decide any point.
        """
        nothing = np.empty(0, dtype=np.intp)
        with np.errstate(all="ignore"):
            fits = self._fit(Block(len(self.X), nothing, nothing, np.ones((1, len(self.X)))))
            place, precision = fits.mean[:, 0] + self.centres, fits.precision[:, 0]
            offset = (place**2 * precision).sum(axis=1, keepdims=True) / 2
            weights = np.hstack([fits.constant - offset, place * precision, -precision / 2])
            size = np.abs(weights) @ largest + 2 * offset[:, 0] + self.width
            lead: Any = (weights[1] - weights[0]) @ powers
            sure = np.abs(lead).min() > 2 * fits.doubt[:, 0] @ size
        return lead > 0 if sure else None


def with_powers(values: Floats) -> Floats:
    """Put a column of ones before the values, and their squares after them."""
    with np.errstate(over="ignore"):
        return np.concatenate([np.ones((len(values), 1)), values, values * values], axis=1)
