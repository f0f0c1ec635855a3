"""A report's pictures, each with a plain reading and the lesson behind it."""

import io
import math
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursetools import _style, metrics, plotting
from coursetools.metrics._names import LOWER_IS_BETTER, in_words
from coursetools.report._measures import mixed_splits
from coursetools.report._models import BASELINE
from coursetools.report._plan import Plan
from coursetools.report._tested import Tested
from coursetools.report._wording import figure, with_interval
from coursetools.splits._partition import Partition, stored

_MOST_CLASSES, _MOST_DOTS, _MOST_ROWS = 20, 3000, 300
_DPI = 130


@dataclass(frozen=True)
class Picture:
    """A PNG file, and the words that go with it."""

    title: str
    png: bytes
    alt: str
    reading: str
    lesson: str

    @property
    def width(self) -> int:
        """The width at which to show it, in CSS pixels. The file's header has its own."""
        return int.from_bytes(self.png[16:20]) * 90 // _DPI


def _png(draw: Callable[[Axes], object], height: float, width: float = 6.2) -> bytes:
    """Draw without pyplot, which would open a window or show the figure a second time."""
    with _style.style(), warnings.catch_warnings():
        # A label in a script that the font lacks, or a very long one. The tables have it in full.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not|constrained_layout")
        page, file = Figure(figsize=(width, height)), io.BytesIO()
        draw(page.add_subplot())
        page.savefig(file, format="png", dpi=_DPI, bbox_inches="tight", metadata={"Software": None})
    return file.getvalue()


def _evenly(n: int, most: int) -> np.ndarray:
    return np.linspace(0, n - 1, min(n, most)).astype(np.intp)


def of_models(tested: Mapping[str, Tested], metric: str) -> Picture:
    """Draw each model's interval."""
    found = {model: own.metrics[metric] for model, own in tested.items() if metric in own.metrics}
    floor = found[BASELINE].estimate
    line = None if math.isnan(floor) else floor
    draw = partial(
        plotting.intervals, found, truth=line, truth_label=BASELINE, label=in_words(metric)
    )
    figures = "; ".join(f"{model} {with_interval(own)}" for model, own in found.items())
    return Picture(
        "The models side by side",
        _png(draw, 1.6 + 0.42 * len(found)),
        f"Each model's {in_words(metric)}, as a dot on its interval: {figures}.",
        f"Further {'left' if metric in LOWER_IS_BETTER else 'right'} is better. Each bar is a 95% "
        "interval, in which the true figure may well lie. Do not compare two "
        "models by whether their bars overlap, since they were tested on the same rows. The tests "
        "below allow for that.",
        "20_confidence_intervals",
    )


def of_plan(plan: Plan) -> Picture:
    """Draw which rows train and test."""
    n, k = plan.partition.n_observations, len(plan.partition)
    rows = _evenly(n, _MOST_ROWS)
    thinned = [
        (np.flatnonzero(np.isin(rows, train)), np.flatnonzero(np.isin(rows, test)))
        for train, test in plan.partition
    ]

    def draw(ax: Axes) -> None:
        plotting.partition(Partition("", len(rows), k, partial(stored, thinned)), ax=ax)
        if len(rows) < n:
            ax.set(xticks=[], xlabel=f"{len(rows)} of the {n:,} rows, from first to last")

    lesson = "16_groups_and_time" if plan.ties.units else "05_k_fold" if k > 1 else "03_holdout"
    return Picture(
        "How the rows were split",
        _png(draw, 1.5 + 0.2 * k),
        f"The training rows and the test rows of each split in {plan.name}.",
        f"This is {plan.name}. In each band, a model learns from the blue rows and is tested on "
        f"the orange ones. {plan.why}",
        lesson,
    )


def of_periods(tested: Mapping[str, Tested], metric: str) -> Iterator[Picture]:
    """Draw the metric through time, if there is a time."""
    periods = next(iter(tested.values())).ties.periods
    if periods is None:
        return
    parts = [np.flatnonzero(periods == period) for period in np.unique(periods)]
    scores = {
        model: [own.estimate(metric, rows) for rows in parts]
        for model, own in tested.items()
        if metric in own.measures
    }
    table = pd.DataFrame(
        scores, pd.RangeIndex(1, len(parts) + 1, name="period tested"), dtype=float
    )
    if len(table.dropna()) < 2:
        return

    ends = (f"{model} {figure(own[0])} to {figure(own[-1])}" for model, own in scores.items())
    yield Picture(
        "Period by period",
        _png(partial(plotting.curves, table, label=in_words(metric)), 4),
        f"The {in_words(metric)} from the first period tested to the last: {'; '.join(ends)}.",
        "The table's figures are for all these periods together. If a line keeps getting worse, "
        "things are changing, and the next period may be worse than the interval says.",
        "16_groups_and_time",
    )


def of_predictions(tested: Tested, whose: str) -> Iterator[Picture]:
    """Draw what one model's answers allow. `whose` ends each title."""
    if tested.classes is None:
        yield _residuals(tested, whose)
        return
    if tested.predicted is not None and len(tested.classes) <= _MOST_CLASSES:
        yield _confusion(tested, whose)
    if tested.scores is None or math.isnan(tested.metrics["auc"].estimate):
        return
    yield _roc(tested, tested.scores, whose)
    actual = tested.holds(tested.scored)
    if "average_precision" in tested.metrics and actual.mean() <= 0.25:
        curve = metrics.precision_recall(actual, tested.scores)
        yield Picture(
            f"Precision against recall{whose}",
            _png(partial(plotting.precision_recall, curve), 5),
            f"A precision-recall curve with an average precision of {curve.average_precision:.3f}.",
            f"Only {actual.mean():.1%} of the rows are {tested.scored!r}, so even a low rate of "
            "false alarms can swamp the true ones. Pick the recall that you need, and read off "
            "what share of the alarms would then be real.",
            "18_imbalance_and_costs",
        )
    if tested.are_probabilities and len(actual) >= 50:
        bins = 10 if len(actual) >= 500 else 5
        result = metrics.calibration(actual, tested.scores, bins=bins)
        gap = f"{result.calibration_error:.3f}"
        yield Picture(
            f"Can the probabilities be believed{whose.replace(':', ', for')}?",
            _png(partial(plotting.calibration, result), 5.2),
            f"A reliability diagram, whose dots lie {gap} from the diagonal on average.",
            f"Rows are gathered by the probability given to {tested.scored!r}. On the diagonal, "
            "it came true as often as was said. Below it the model promised too much, and above "
            f"it too little. The average gap is {gap}, and a small dot can stray by luck."
            + " The whiskers take the rows as independent, so they are too short."
            * bool(tested.ties.units),
            "19_calibration",
        )


def _confusion(tested: Tested, whose: str) -> Picture:
    matrix = tested.matrix
    k, wrong = len(matrix.labels), matrix.counts - np.diag(matrix.counts.diagonal())
    i, j = np.unravel_index(wrong.argmax(), wrong.shape)
    found = "There were no errors, which does not mean that there never will be."
    if wrong.any():
        found = (
            f"{wrong.sum():,} of the {matrix.counts.sum():,} predictions went wrong. The commonest "
            f"error is {matrix.labels[i]!r} taken for {matrix.labels[j]!r} ({wrong[i, j]:,})."
        )
    side = min(3 + 0.45 * k, 8.5)
    return Picture(
        f"Where the errors fall{whose}",
        _png(partial(plotting.confusion, matrix, summaries=False), side, side + 0.4),
        f"A confusion matrix of {k} classes. {found}",
        f"Each row is an actual class and each column a predicted one, so the diagonal is right. "
        f"{found}",
        "10_confusion_matrix",
    )


def _roc(tested: Tested, scores: np.ndarray, whose: str) -> Picture:
    actual, area = tested.holds(tested.scored), tested.metrics["auc"]
    curves = [metrics.roc(actual[r], scores[r]) for r in mixed_splits(actual, tested.split)]

    def draw(ax: Axes) -> None:
        plotting.roc(curves[0], ax)
        if len(curves) > 1:
            for artist in [ax.lines[0], *ax.collections]:
                artist.remove()
            for curve in curves:
                [thin] = ax.plot(curve.fpr, curve.tpr, color=_style.ACCENT, lw=0.9, alpha=0.3)
            grid = np.linspace(0, 1, 401)
            mean = np.mean([np.interp(grid, curve.fpr, curve.tpr) for curve in curves], axis=0)
            [thick] = ax.plot(np.r_[0, grid], np.r_[0, mean], color=_style.ACCENT)
            names = [f"mean: AUC {area.estimate:.3f}", "one test set"]
            ax.legend([thick, thin], names, loc="lower right")

    return Picture(
        f"The ROC curve{whose}",
        _png(draw, 4.8),
        f"An ROC curve, with an area of {with_interval(area)}.",
        f"As the threshold falls, more rows of {tested.scored!r} are found (up), at the price of "
        "more false alarms (right). The dotted line is guessing. Given one row of that class and "
        f"one that is not, the model ranks them rightly {area.estimate:.1%} of the time."
        + " The other class would give the same area."
        * (tested.positive is None),
        "11_roc",
    )


def _residuals(tested: Tested, whose: str) -> Picture:
    errors = metrics.regression(tested.actual, tested.predicted)
    rows, sizes = _evenly(len(errors.actual), _MOST_DOTS), np.abs(errors.residuals)
    drawn = metrics.regression(errors.actual[rows], errors.predicted[rows])
    found = (
        f"Half the errors are within {figure(float(np.median(sizes)))}, the largest is "
        f"{figure(sizes.max())}, and the mean residual is {figure(errors.residuals.mean())}."
    )
    return Picture(
        f"Where the errors fall{whose}",
        _png(partial(plotting.residuals, drawn), 4),
        f"Residuals against predicted values. {found}",
        "Each dot is a row"
        + f" ({len(rows):,} are drawn)" * (len(rows) < len(sizes))
        + ", and above the line the prediction was too low. A good model leaves a level band. A "
        "curve means that it missed a pattern, and a funnel that some predictions are much less "
        f"sure than others. {found}",
        "12_regression_error",
    )
