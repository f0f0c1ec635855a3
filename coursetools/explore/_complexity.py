"""The explorer of underfitting and overfitting."""

import functools
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from coursetools import _style
from coursetools._results import Floats
from coursetools._style import INK, MUTED, TEST, TRAIN
from coursetools.explore._explorer import Explorer, choice, steps
from coursetools.explore._stage import Show, Stage
from coursetools.simulation import TwoGaussians

_POPULATION = TwoGaussians(noise_columns=1)
_ROWS = {"training": 100, "test": 2000}
_SHOWN = 100
_NEIGHBOURS = (1, 3, 5, 7, 9, 15, 21, 31, 45, 61, 75, 85, 91, 100)
_PLANE = (-4.5, 4.5, -3.5, 3.5)
_GRID = (140, 180)  # points up and across the plane at which the models are asked


@functools.cache
def _sample(rows: str) -> tuple[Floats, NDArray[Any]]:
    data = _POPULATION.sample(_ROWS[rows], seed=list(_ROWS).index(rows))
    return data.X.to_numpy(), data.y.to_numpy()


def _votes(points: Floats) -> NDArray[np.bool_]:
    """Return what ``KNeighborsClassifier`` says at each point (across), for every setting (down).

    One sort serves all the settings, where scikit-learn would search again for each.
    """
    X, y = _sample("training")
    nearest_first = y.astype(np.int8)[cdist(points, X, "sqeuclidean").argsort(axis=1)]
    return np.array([nearest_first[:, :k].sum(axis=1) > k / 2 for k in _NEIGHBOURS])


@functools.cache
def _models() -> tuple[NDArray[np.bool_], dict[str, Floats]]:
    """Return each setting's map of the plane, and its three errors."""
    edges = np.linspace(*_PLANE[:2], _GRID[1] + 1), np.linspace(*_PLANE[2:], _GRID[0] + 1)
    across, up = np.meshgrid(*((edge[1:] + edge[:-1]) / 2 for edge in edges))
    maps = _votes(np.column_stack([across.ravel(), up.ravel()])).reshape(-1, *_GRID)
    errors = {rows: np.mean(_votes(_sample(rows)[0]) != _sample(rows)[1], axis=1) for rows in _ROWS}
    errors["true"] = np.array([_POPULATION._error_of(said) for said in _votes(_POPULATION._probes)])
    return maps, errors


def _scene(stage: Stage) -> Show:
    maps, errors = _models()
    left, right = stage.figure.subplots(1, 2, width_ratios=[1, 1.15])
    tints = to_rgba_array([_style.tint(_style.colour(i), 0.22) for i in (0, 1)])
    palette = (255 * tints).astype(np.uint8)
    plane = left.imshow(palette[:1, None], extent=_PLANE, origin="lower", aspect="auto")
    stage.moving("map", plane).set_interpolation("nearest")
    best = stage.moving("best rule", left.axvline(0, color=INK, linestyle="--", linewidth=1))
    dots = [
        stage.line(f"class {i}", left, _style.marker(i), color=_style.colour(i), mec="w", mew=0.5)
        for i in (0, 1)
    ]
    left.set(xlim=_PLANE[:2], ylim=_PLANE[2:], xlabel="x", ylabel="noise")
    _style.legend(left, [*dots, best], ["class 0", "class 1", "best rule"], "below")

    looks = {"training": ("o-", TRAIN), "test": ("s--", TEST), "true": ("-", INK)}
    lines = []
    for name, (form, shade) in looks.items():
        layer = 2 if name == "true" else 3
        lines += right.plot(_NEIGHBOURS, errors[name], form, color=shade, ms=6, zorder=layer)
    lines.append(right.axhline(_POPULATION.bayes_error, color=MUTED, linestyle=":", lw=1.4))
    right.set(xscale="log", ylim=(-0.02, 0.6), ylabel="error rate")
    right.set_xlabel("← more complex        neighbours        simpler →")
    _style.plain_numbers(right.xaxis)
    right.legend(lines, [*looks, "lowest possible"], loc="upper left", bbox_to_anchor=(0.05, 1))
    here = stage.moving("here", right.axvline(1, ymax=0.55, color=INK, linewidth=1.2))
    setting, scores = stage.title("setting", left), stage.title("errors", right)

    def show(neighbours: int, rows: str) -> None:
        i, (X, y) = _NEIGHBOURS.index(neighbours), _sample(rows)
        plane.set_data(palette[maps[i].astype(np.intp)])
        for label, of_class in enumerate(dots):
            of_class.set_data(*X[:_SHOWN][y[:_SHOWN] == label].T)
        here.set_xdata([neighbours] * 2)
        setting.set_text(f"neighbours: {neighbours}, with {_SHOWN} {rows} rows")
        scores.set_text(", ".join(f"{name} {error[i]:.2f}" for name, error in errors.items()))

    return show


def complexity() -> Explorer:
    """Set how many nearest neighbours vote, and compare the training, test and true errors.

    There are 100 training rows and 2,000 test rows, from ``TwoGaussians(noise_columns=1)``.

    Lesson 01 uses it. See `coursetools.plotting.classes`.

    Examples
    --------
    >>> list(complexity().controls)
    ['neighbours', 'rows']
    """
    return Explorer(
        "a model's complexity",
        _scene,
        (11.5, 4.6),
        prompt="Go from 1 neighbour to 100. Where is the training error lowest, and where is the "
        "true error? At 1 neighbour, show the test rows: do the islands help with them?",
        alt="Two classes of rows on a plane shaded by the model's answer, beside the training, "
        "test and true errors against the number of neighbours.",
        neighbours=steps("neighbours that vote", _NEIGHBOURS, 1),
        rows=choice("rows to show", _ROWS, "training"),
    )
