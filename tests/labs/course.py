"""The course's own labs, each loaded once, and the mark of some code in them."""

import functools

from coursetools.labs import _folder, _scoring
from tests.lessons import reading

FOLDERS = sorted(path.parent for path in (reading.ROOT / "instructor").glob("*/lab.toml"))
IMPORTS = """
import math, random
from collections import Counter, namedtuple
from dataclasses import make_dataclass
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace
import pandas as pd
from scipy import sparse, stats
from sklearn.base import clone
from sklearn.model_selection import (
    GroupShuffleSplit, LeaveOneGroupOut, LeaveOneOut, RepeatedStratifiedKFold,
    StratifiedGroupKFold, cross_val_predict, cross_validate, train_test_split,
)
from coursetools import metrics, splits, validation
"""

load = functools.cache(_folder.load)


def question(name):
    [folder] = [f for f in FOLDERS if f'name = "{name}"' in (f / "lab.toml").read_text("utf-8")]
    lab = load(folder)
    return lab, next(each for each in lab.coding if each.name == name)


def mark(name, body):
    """Mark a function with the solution's parameters, and with this body."""
    lab, asked = question(name)
    head = asked.solution.partition("\n")[0]
    return _scoring.rehearse(lab, asked, f"{IMPORTS}{head}\n    {body.strip()}")


def mark_recast(name, form):
    """Mark the solution, with its result `r` passed through the expression `form`."""
    code = f"{IMPORTS}right = {name}\ndef {name}(*given):\n    r = right(*given)\n    return {form}"
    return _scoring.rehearse(*question(name), code)
