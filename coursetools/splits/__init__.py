"""Ways to divide rows into those that train a model and those that test it.

The first argument of each function is the targets, or just the number of rows. The same seed gives
the same rows as scikit-learn's shuffled ``KFold`` and ``StratifiedKFold``, their ``Repeated``
forms, and ``train_test_split``.
"""

from coursetools.splits._foreign import from_splitter
from coursetools.splits._partition import Partition, Split, ThreeWaySplit
from coursetools.splits._schemes import (
    bootstrap,
    forward,
    holdout,
    kfold,
    leave_one_out,
    resubstitution,
    train_validation_test,
)

__all__ = [
    "Partition",
    "Split",
    "ThreeWaySplit",
    "bootstrap",
    "forward",
    "from_splitter",
    "holdout",
    "kfold",
    "leave_one_out",
    "resubstitution",
    "train_validation_test",
]
