"""Pictures of data, and of what a fitted model makes of it."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from sklearn.naive_bayes import GaussianNB

from coursetools import _inputs, _style
from coursetools._errors import InputError
from coursetools._inputs import Column, Table
from coursetools._results import Floats, Positions
from coursetools._style import INK, styled

_GRID = 140  # points along each axis at which a model is asked for its answer


def _names(X: Table, n: int) -> list[str]:
    return [str(name) for name in getattr(X, "columns", [f"column {i}" for i in range(n)])]


@styled
def classes(
    X: Table, y: Column, ax: Axes | None = None, *, model: Any = None, ring: Column = None
) -> Axes:
    """Scatter the rows of two features by class.

    Lesson 01 uses it. See `naive_bayes`.

    Parameters
    ----------
    X : DataFrame or array-like
        Exactly two numeric columns.
    y : array-like
        The class of each row.
    model : fitted classifier, optional
        Shades the plane by its prediction. It must have been fitted on these two columns.
    ring : array-like, optional
        Positions of rows to circle and number.

    Examples
    --------
    >>> from coursetools import datasets
    >>> iris = datasets.iris()
    >>> classes(iris.X.iloc[:, 2:], iris.y).get_xlabel()
    'petal length (cm)'
    """
    points, labels = _inputs.matrix(X, "X"), _inputs.labels(y, "y")
    n = _inputs.same_rows(X=X, y=y)
    if points.shape[1] != 2:
        raise InputError(f"X has {points.shape[1]} columns. Pick the two that you want to draw.")
    ax = _style.axes(ax, 6.6, _style.TALLEST)
    dots = []
    for i in range(len(labels.classes)):
        (across, up), shape = points[labels.codes == i].T, _style.marker(i)
        dots.append(ax.scatter(across, up, 48, _style.colour(i), marker=shape, ec="white", lw=0.5))
    if model is not None:
        _regions(ax, model, labels)
    if ring is not None and len(ring):
        _ring(ax, points, _inputs.positions(ring, n, "ring"))
    _style.name_axes(ax, *_names(X, 2))
    _style.legend(ax, dots, _style.class_names(labels.classes), "below")
    return ax


def _ring(ax: Axes, points: Floats, rows: Positions) -> None:
    """Circle some points, and fan their numbers out: the upper half above, the others below."""
    ax.scatter(points[rows, 0], points[rows, 1], 190, fc="none", ec=INK, linewidth=1.6)
    line = {"arrowstyle": "-", "color": INK, "shrinkB": 7}
    halves = np.array_split(rows[np.argsort(points[rows, 1], kind="stable")], 2)
    for half, side in zip(halves, (-1, 1), strict=True):
        for i, row in enumerate(half[np.argsort(points[half, 0], kind="stable")]):
            offset = (32 * (i - (len(half) - 1) / 2) - 48 * side, 44 * side)
            spot = (points[row, 0], points[row, 1])
            ax.annotate(
                str(row), spot, offset, textcoords="offset points", ha="center", arrowprops=line
            )


def _regions(ax: Axes, model: Any, labels: _inputs.Labels) -> None:
    limits = (*ax.get_xlim(), *ax.get_ylim())
    across, up = np.meshgrid(np.linspace(*limits[:2], _GRID), np.linspace(*limits[2:], _GRID))
    grid: Table = np.column_stack([across.ravel(), up.ravel()])
    if hasattr(_inputs.estimator(model), "feature_names_in_"):
        grid = pd.DataFrame(grid, columns=model.feature_names_in_)
    name = "the model's prediction"
    answers = _inputs.labels(model.predict(grid), name).coded_as(labels.classes, name)
    tints = [_style.tint(_style.colour(i), 0.22) for i in range(len(labels.classes))]
    plane = answers.reshape(_GRID, _GRID)
    image = ax.imshow(plane, extent=limits, origin="lower", aspect="auto", **_style.palette(tints))
    image.set(interpolation="nearest", zorder=0)


@styled
def naive_bayes(model: GaussianNB, X: Table, y: Column, ax: Axes | None = None) -> Axes:
    """Draw the bell curves of a Gaussian naive Bayes model over the one feature it was fitted on.

    Each curve is scaled by its class's share, so the highest curve is the model's prediction.

    Lesson 01 uses it. See `classes`.

    Examples
    --------
    >>> X, y = [[1], [2], [4], [5]], ["a", "a", "b", "b"]
    >>> len(naive_bayes(GaussianNB().fit(X, y), X, y).lines)
    2
    """
    _inputs.instance(model, "model", GaussianNB, "a fitted GaussianNB")
    values, labels = _inputs.numbers(X, "X"), _inputs.labels(y, "y")
    _inputs.same_rows(X=X, y=y)
    if getattr(model, "n_features_in_", None) != 1:
        raise InputError("model must be fitted on the one column that X holds.")
    codes = labels.coded_as(model.classes_.tolist(), "y")
    x = values.min() + np.ptp(values) * np.linspace(-0.1, 1.1, 500)
    heights = np.exp(-((x - model.theta_) ** 2) / (2 * model.var_))
    heights *= model.class_prior_[:, None] / np.sqrt(2 * np.pi * model.var_)
    ax = _style.axes(ax, 7, 4.4)
    lines = []
    for i, height in enumerate(heights):
        shade, of_class = _style.colour(i), values[codes == i]
        lines += ax.plot(x, height, color=shade)
        ax.fill_between(x, height, where=heights.argmax(axis=0) == i, color=shade, alpha=0.2, lw=0)
        rug = -heights.max() * 0.06 * (1 + i + _style.jitter(of_class))
        ax.scatter(of_class, rug, 16, shade, marker=_style.marker(i))
    ax.set_yticks([])
    _style.name_axes(ax, _names(X, 1)[0], "how common that value is")
    _style.legend(ax, lines, model.classes_.tolist(), "below")
    return ax


@styled
def images(X: Table, captions: Column, ax: Axes | None = None) -> Axes:
    """Show each row of `X` as a small square picture over its caption. Larger values are darker.

    If any value is negative, then negative is blue, zero white and positive red.

    Lesson 13 uses it. See `classes`.

    Examples
    --------
    >>> len(images([[0, 1, 1, 0], [1, 0, 0, 1]], ["a", "b"]).images)
    2
    """
    pixels, names = _inputs.matrix(X, "X"), _inputs.column(captions, "captions")
    n, side = _inputs.same_rows(X=X, captions=captions), round(pixels.shape[1] ** 0.5)
    if side**2 != pixels.shape[1]:
        raise InputError(f"X has {pixels.shape[1]} columns, which do not make a square picture.")
    width = min(2.2 * n, max(7, 0.8 * n), 12)
    ax = _style.axes(ax, width, width / n + 0.5)
    largest = np.abs(pixels).max() or 1
    colours, smallest = ("RdBu_r", -largest) if pixels.min() < 0 else ("Greys", 0)
    scale = Normalize(smallest, largest)
    for i, row in enumerate(pixels):
        place = (i - 0.45, i + 0.45, 0, 0.9)
        ax.imshow(row.reshape(side, side), colours, scale, extent=place, interpolation="nearest")
    ax.set_xticks(range(n), [_style.shown(name, 10) for name in names], parse_math=False)
    ax.set(xlim=(-0.5, n - 0.5), yticks=[])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax
