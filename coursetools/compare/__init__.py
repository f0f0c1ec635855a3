"""Tests of whether the difference between two models is more than luck.

`mcnemar`, `delong` and `newcombe` compare two fitted models on one test set. `corrected_t` and
`five_by_two` compare two ways of learning, over many splits. `permutation_test` compares one with
guessing, and `pairs` each of several with each.
"""

from coursetools.compare._comparison import Comparison
from coursetools.compare._one_test_set import delong, mcnemar
from coursetools.compare._pairs import holm, newcombe, pairs
from coursetools.compare._permutation import PermutationTest, permutation_test
from coursetools.compare._resampled import corrected_t, five_by_two

__all__ = [
    "Comparison",
    "PermutationTest",
    "corrected_t",
    "delong",
    "five_by_two",
    "holm",
    "mcnemar",
    "newcombe",
    "pairs",
    "permutation_test",
]
