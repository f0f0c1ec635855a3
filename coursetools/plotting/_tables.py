"""Pictures of the results of experiments: scores, and tables of them."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from coursetools import _inputs, _style
from coursetools._errors import InputError
from coursetools._inputs import Table
from coursetools._style import INK, styled
from coursetools.validation import Score


def _frame(table: Table) -> pd.DataFrame:
    """Read a DataFrame, a Series or a dict of columns, all numeric."""
    if not isinstance(table, pd.DataFrame | pd.Series | dict):
        raise InputError("table must be a DataFrame, a Series or a dict of columns.")
    try:
        frame = pd.DataFrame(table)
    except ValueError as error:
        raise InputError(f"table must have columns of equal length ({error}).") from None
    values = _inputs.matrix(frame, "table", allow_missing=True)
    return pd.DataFrame(values, frame.index, frame.columns)


@styled
def split_scores(score: Score, ax: Axes | None = None) -> Axes:
    """Draw the score of each split, with their mean and one standard deviation around it.

    Lesson 05 uses it. See `estimates`.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from coursetools import datasets, splits, validation
    >>> iris = datasets.iris()
    >>> run = validation.evaluate(GaussianNB(), iris.X, iris.y, splits.kfold(iris.y, k=5))
    >>> len(split_scores(run.score("accuracy")).collections[0].get_offsets())
    5
    """
    _inputs.instance(score, "score", Score, "the result of run.score(metric)")
    if np.isnan(score.mean):
        raise InputError(f"There is nothing to draw: {score!r}.")
    ax = _style.axes(ax, 7, 4)
    values, low, high = score.per_split, score.mean - score.std, score.mean + score.std
    key = {
        "one split": ax.scatter(range(len(values)), values, 80, _style.TEST, zorder=3),
        f"mean {score.mean:.3f}": ax.axhline(score.mean, color=INK),
        f"± SD {score.std:.3f}": ax.axhspan(low, high, color=_style.FAINT, zorder=0),
    }
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True))
    ax.use_sticky_edges = False
    ax.set(xlabel="split", ylabel=score.metric.replace("_", " "))
    _style.legend(ax, list(key.values()), list(key), "below")
    return ax


@styled
def estimates(
    table: Table,
    ax: Axes | None = None,
    *,
    truth: float | None = None,
    truth_label: str = "the truth",
    label: str = "estimate",
) -> Axes:
    """Draw a dot for each trial of each method, with each method's mean.

    Where many dots fall on a few values, each stack carries its count.

    Lesson 03 uses it. See `study`.

    Parameters
    ----------
    table : DataFrame, Series or dict
        A column for each method and a row for each trial.
    truth : float, optional
        The right answer, drawn as a dashed line.
    truth_label, label : str
        What that line is, and what the numbers are.

    Examples
    --------
    >>> ax = estimates({"hold-out": [0.1, 0.3], "10-fold": [0.19, 0.23]}, truth=0.2)
    >>> [text.get_text() for text in ax.get_yticklabels()]
    ['hold-out', '10-fold']
    """
    frame = _frame(table)
    k = frame.shape[1]
    ax = _style.axes(ax, 7.4, min(1.7 + 0.9 * k, max(_style.TALLEST, 1.2 + 0.5 * k)))
    backing = {"fc": "white", "lw": 0, "pad": 0}  # or the line of the truth may cross a count
    for i, (_, column) in enumerate(frame.items()):
        values, shade = column.dropna().to_numpy(), _style.colour(0)
        dots = ax.scatter(values, i + _style.jitter(values), 36, shade, alpha=0.75, linewidth=0)
        levels, sizes = np.unique(values.round(9), return_counts=True)
        if len(levels) <= min(16, len(values) / 5):
            for level, size in zip(levels, sizes, strict=True):
                ax.text(level, i - 0.4, str(size), ha="center", color=_style.MUTED, bbox=backing)
    rows = np.arange(k)
    key: dict[str, Any] = {
        "one trial": dots,
        "their mean": ax.vlines(frame.mean(), rows - 0.36, rows + 0.36, INK, linewidth=3.5),
    }
    if truth is not None:
        place = _inputs.real(truth, "truth")
        key[truth_label] = ax.axvline(place, color=_style.colour(1), ls="--", lw=2, zorder=0)
    _style.name_rows(ax, rows, frame.columns)
    _style.name_axes(ax, label, "")
    ax.set_ylim(k - 0.45, -0.7)
    ax.locator_params("x", nbins=7)
    _style.legend(ax, list(key.values()), list(key), "below")
    return ax


@styled
def curves(
    table: Table,
    ax: Axes | None = None,
    *,
    label: str = "",
    log_x: bool = False,
    log_y: bool = False,
) -> Axes:
    """Draw each column of a table against its index, whose name labels the horizontal axis.

    A column whose name starts with "train", "validation" or "test" has that role's colour, and one
    that starts with "true" is black.

    Lesson 02 uses it. See `estimates` and `bars`.

    Examples
    --------
    >>> table = pd.DataFrame({"training error": [0.3, 0.1]}, pd.Index([1, 2], name="depth"))
    >>> curves(table, label="error rate").get_xlabel()
    'depth'
    """
    frame = _frame(table)
    x = _inputs.numbers(frame.index, "the index of table")
    ax = _style.axes(ax, 7, 4.6 if frame.shape[1] > 1 else 4.2)
    lines = []
    for i, (name, column) in enumerate(frame.items()):
        dots = _style.marker(i) + "-" if len(x) <= 30 else _style.dashes(i)
        lines += ax.plot(x, column, dots, color=_style.series_colour(name, i), ms=7)
    for axis, scale, wanted in [(ax.xaxis, ax.set_xscale, log_x), (ax.yaxis, ax.set_yscale, log_y)]:
        if wanted:
            scale("log")
            _style.plain_numbers(axis)
    if len(x) <= 10:
        ax.set_xticks(x, [f"{value:,g}" for value in x])
        ax.set_xticks([], minor=True)
    _style.name_axes(ax, frame.index.name or "", label)
    if frame.shape[1] > 1:
        _style.legend(ax, lines, list(frame.columns), "below")
    return ax


@styled
def bars(values: "pd.Series[Any] | dict[Any, float]", ax: Axes | None = None) -> Axes:
    """Draw a labelled bar for each named value. A Series's name labels the axis.

    Lesson 13 uses it. See `curves`.

    Examples
    --------
    >>> [float(bar.get_width()) for bar in bars({"tree": 3, "network": 40}).patches]
    [3.0, 40.0]
    """
    series = pd.Series(values)
    lengths = _frame(series).iloc[:, 0]
    ax = _style.axes(ax, 7, 1.2 + 0.5 * len(lengths))
    drawn = ax.barh(range(len(lengths)), lengths, color=_style.colour(0))
    ax.bar_label(drawn, [f"{x:,.0f}" if abs(x) >= 100 else f"{x:.3g}" for x in lengths], padding=4)
    _style.name_rows(ax, range(len(lengths)), series.index)
    ax.margins(x=0.25)
    ax.locator_params("x", nbins=4)
    ax.xaxis.set_major_formatter("{x:,.10g}")
    _style.name_axes(ax, series.name or "", "")
    ax.set_ylim(len(lengths) - 0.4, -0.6)
    return ax
