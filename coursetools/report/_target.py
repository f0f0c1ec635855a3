"""What is being predicted: classes or a quantity, and which class is the positive one."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from coursetools import _inputs, audit
from coursetools._errors import InputError
from coursetools._inputs import Label
from coursetools._quoting import option
from coursetools._results import Floats, Positions, counted
from coursetools.report._remarks import Remarks

TASKS = ("classification", "regression")
LARGEST = 1e30  # trees work in single precision, which ends soon after this
_AFFIRMS = re.compile(r"yes|y|true|t|pos|positive|present|case|abnormal|detected|\+|1\.0")
_DENIES = re.compile(
    r"(no|not|non|never)([\W_].*)?|n|none|false|neg|negative|absent|control|normal|healthy|benign"
)


def quantities(values: "pd.Series[Any]", name: str) -> Floats:
    """Return numbers that can be squared and summed."""
    numbers = _inputs.numbers(values, name)
    refuse_huge(numbers, name)
    return numbers


def refuse_huge(numbers: Floats, name: str) -> None:
    """Refuse what is more likely a code for "missing" than a measurement."""
    if (huge := np.abs(numbers) > LARGEST).any():
        raise InputError(
            f"{name} holds {numbers[huge][0]:g}, and the limit is {LARGEST:g}. If that stands for "
            "a missing value, leave the cell empty. Otherwise, use a larger unit."
        )


def choose_task(y: "pd.Series[Any]", name: str, task: str | None, remarks: Remarks) -> str:
    """Settle the task, and say why."""
    if y.dtype.kind in "mM":
        raise InputError(
            f"{name} holds dates or times. Predict a class, or a number such as a count of days."
        )
    numeric, distinct = y.dtype.kind in "iuf", y.nunique()
    if task is not None:
        if _inputs.choice(task, "task", TASKS) == "regression" and y.dtype.kind not in "biuf":
            words = y[pd.to_numeric(y.astype(object), errors="coerce").isna()]
            raise InputError(
                f"Regression needs numbers, but {name} holds the text "
                f"{str((words if len(words) else y).iloc[0])!r}. Correct it, or leave out the task."
            )
        remarks.notes.append(f"This is {task}, as you asked.")
        return task
    if not numeric:
        remarks.notes.append(f"This is classification, because {name} holds labels.")
        return "classification"
    classes = _inputs.repeats_like_classes(y)
    if classes:
        suspect_quantity(y, remarks)
    task, other = TASKS if classes else TASKS[::-1]
    if classes:
        what, instead = f"only {counted(distinct, 'different whole number')}", "amounts"
    else:
        what, instead = counted(distinct, "different number"), "codes for classes"
    remarks.notes.append(
        f"This is {task}, because {name} holds {what}. If they are {instead}, "
        f"pass {option('task', other)}."
    )
    return task


def suspect_quantity(y: "pd.Series[Any]", remarks: Remarks) -> None:
    """Point out whole numbers that were taken for classes, and are spread like counts."""
    for finding in audit.check_classes(y):
        remarks.advise(finding)


def has_fractions(y: "pd.Series[Any]") -> bool:
    """Whether any value is a number that is not whole."""
    return y.dtype.kind == "f" and bool((y != y.round()).any())


def common_enough(y: "pd.Series[Any]", name: str, remarks: Remarks) -> Any:
    """Flag the rows whose class has another row, so that it can be both learnt and tested."""
    labels = _inputs.labels(y, name)
    sizes = np.bincount(labels.codes)
    if len(sizes) == 1:
        raise InputError(
            f"Every row of {name} is {labels.classes[0]!r}. With a single class there is nothing "
            "to tell apart. Add rows of another class, or choose another target."
        )
    lone = [label for label, size in zip(labels.classes, sizes, strict=True) if size == 1]
    if len(sizes) - len(lone) < 2 or len(lone) > len(y) / 2:
        raise InputError(
            f"In {name}, {_inputs.listed(lone, 5)} {'each have' if lone[1:] else 'has'} only one "
            "row. A class needs a row to learn from and another to test on, and too little is "
            "left without these. Add rows, merge classes, or choose another target."
        )
    if lone:
        remarks.find(
            "rare_class",
            f"Left out {counted(len(lone), 'row')} whose class has no other row: "
            f"{_inputs.listed(lone, 8)}. One row cannot be both learnt from and tested. If it is "
            "a misspelling, correct it.",
            "The figures say nothing about such a class, and in use the model will get it wrong.",
            "04_stratification",
            [y.name],
        )
    return sizes[labels.codes] > 1


def choose_positive(
    classes: Sequence[Label],
    positive: Label | None,
    remarks: Remarks,
    *,
    needed: bool = False,
    sizes: Sequence[int] | Positions | None = None,
) -> Label | None:
    """Find the class that was asked for, however it was typed. Only 1 or True goes unasked.

    `sizes`, the rows in each class, only help to suggest one.
    """
    if positive is None and set(classes) <= {0, 1}:
        label = _inputs.positive_label(None, classes)
        remarks.notes.append(
            f"The positive class is {label!r}, as is usual. For the other, pass "
            f"{option('positive', str(type(label)(not label)))}."  # type: ignore[call-arg]
        )
        return label
    if positive is None:
        example = option("positive", str(_likely_positive(classes, sizes)))
        if needed:
            raise InputError(
                f"Say which class a high score stands for, such as {example}. "
                f"The labels are {_inputs.listed(classes)}."
            )
        if len(classes) == 2:
            remarks.notes.append(
                "Neither class was taken as the positive one. For the recall, precision and F1 "
                f"of the one that you look for, name it, as in {example}."
            )
        return None
    if isinstance(positive, str) and positive not in classes:
        alike = [label for label in classes if _spelling(label) == _spelling(positive)]
        if len(alike) == 1:
            positive = alike[0]
        elif set(classes) <= {0, 1}:
            positive = {"0.0": 0, "1.0": 1}.get(_spelling(positive), positive)
    label = _inputs.positive_label(positive, classes)
    rest = ", and all the others count as negative" if len(classes) > 2 else ""
    remarks.notes.append(f"The positive class is {label!r}, as you asked{rest}.")
    return label


def _likely_positive(classes: Sequence[Label], sizes: Sequence[int] | Positions | None) -> Label:
    """The class that says yes, or else the rarest that does not say no, or else the first."""

    def rank(i: int) -> tuple[bool, bool, int]:
        word = _spelling(classes[i])
        size = 0 if sizes is None else sizes[i]
        return not _AFFIRMS.fullmatch(word), bool(_DENIES.fullmatch(word)), size

    return classes[min(range(len(classes)), key=rank)]


def _spelling(label: Label) -> str:
    text = " ".join(str(label).casefold().split())
    try:
        return str(float({"true": "1", "false": "0"}.get(text, text)))
    except ValueError:
        return text
