"""The explorer of splitting methods."""

from collections.abc import Callable

import ipywidgets
from matplotlib.figure import Figure

from coursetools import plotting, splits
from coursetools.explore._explorer import Explorer

_Y = ["common"] * 20 + ["rare"] * 10

# How to make each method's partition from k, stratify and seed, and the controls that matter to it.
_METHODS: dict[str, tuple[Callable[[int, bool, int], splits.Partition], set[str]]] = {
    "k-fold": (
        lambda k, stratify, seed: splits.kfold(_Y, k, stratify=stratify, seed=seed),
        {"k", "stratify", "seed"},
    ),
    "hold-out": (
        lambda k, stratify, seed: splits.holdout(_Y, 1 / k, stratify=stratify, seed=seed),
        {"k", "stratify", "seed"},
    ),
    "repeated hold-out": (
        lambda k, stratify, seed: splits.holdout(
            _Y, 1 / k, repeats=k, stratify=stratify, seed=seed
        ),
        {"k", "stratify", "seed"},
    ),
    "leave-one-out": (lambda k, stratify, seed: splits.leave_one_out(_Y), set()),
    "bootstrap": (lambda k, stratify, seed: splits.bootstrap(_Y, k, seed=seed), {"k", "seed"}),
    "resubstitution": (lambda k, stratify, seed: splits.resubstitution(_Y), set()),
}


def _draw(figure: Figure, method: str, k: int, stratify: bool, seed: int) -> None:
    split = _METHODS[method][0](k, stratify, seed)
    left, right = figure.subplots(1, 2, width_ratios=[2.4, 1])
    plotting.partition(split, _Y, ax=left)
    plotting.class_counts(split, _Y, ax=right).set_title("")
    right.get_legend().remove()


def partition() -> Explorer:
    """Split 30 rows of two classes by any method, with or without strata.

    ``k`` is the number of folds or rounds, and a hold-out tests one ``k``-th of the rows. A control
    that a method does not use is greyed out.

    Examples
    --------
    >>> list(partition().controls)
    ['method', 'k', 'stratify', 'seed']
    """
    method = ipywidgets.Dropdown(options=list(_METHODS))
    settings = {
        "k": ipywidgets.IntSlider(5, min=2, max=10),
        "stratify": ipywidgets.Checkbox(False),
        "seed": ipywidgets.IntSlider(0, min=0, max=20),
    }

    def grey_out(change: object) -> None:
        for name, control in settings.items():
            control.disabled = name not in _METHODS[method.value][1]

    method.observe(grey_out, "value")
    return Explorer("partitions", _draw, (11.5, 4.2), method=method, **settings)
