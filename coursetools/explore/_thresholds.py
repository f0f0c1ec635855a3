"""The explorers of a threshold: on a sample, and on a whole population."""

import math

import ipywidgets
import numpy as np
from matplotlib.figure import Figure

from coursetools import _inputs, metrics, plotting
from coursetools._errors import InputError
from coursetools._inputs import Column, Label
from coursetools.explore._explorer import Explorer
from coursetools.simulation import TwoGaussians


def threshold(
    actual: Column = None, scores: Column = None, *, positive: Label | None = None
) -> Explorer:
    """Move a threshold through some scores, and watch the four counts, precision and recall.

    Parameters
    ----------
    actual, scores, positive
        As for `coursetools.metrics.roc`. Without them, 60 rows are drawn from `TwoGaussians`.

    Examples
    --------
    >>> explorer = threshold()
    >>> before = explorer.image.value
    >>> explorer.controls["threshold"].value = 1
    >>> explorer.image.value == before
    False
    """
    if (actual is None) != (scores is None):
        raise InputError("Pass both actual and scores, or neither.")
    if actual is None:
        sample = TwoGaussians().sample(60)
        actual, scores = sample.y, sample.X["x"]
    values = _inputs.numbers(scores, "scores")
    curve = metrics.roc(actual, scores, positive=positive)

    def draw(figure: Figure, threshold: float) -> None:
        counts = curve.at(threshold)
        dots, *tables = figure.subplots(1, 3, width_ratios=[2.2, 1, 1])
        plotting.scores(actual, scores, dots, threshold=threshold, positive=positive)
        dots.set_xlim(slider.min - step, slider.max + step)
        for ax, metric in zip(tables, ["precision", "recall"], strict=True):
            plotting.cells(counts, metric, ax)

    # A round step, and a range that reaches from "every row is positive" to "none is".
    digits = 1 - math.floor(math.log10(np.ptp(values) / 2 or 1))
    step = 10.0**-digits
    slider = ipywidgets.FloatSlider(
        round(float(np.median(values)), digits),
        min=round(values.min(), digits) - step,
        max=round(values.max(), digits) + step,
        step=step,
        readout_format=f".{max(digits, 0)}f",
        layout={"width": "480px"},
    )
    return Explorer("a threshold", draw, (11.5, 3.7), threshold=slider)


def _draw_gaussians(figure: Figure, separation: float, boundary: float) -> None:
    population = TwoGaussians(-separation / 2, separation / 2)
    left, right = figure.subplots(1, 2, width_ratios=[1.4, 1])
    plotting.densities(population, boundary, left).set_xlim(-6, 6)
    plotting.roc(population, right, threshold=boundary)
    right.set_title(f"TPR {population.tpr(boundary):.4f}, FPR {population.fpr(boundary):.4f}")


def gaussians() -> Explorer:
    """Set how far apart two bell curves are and where the boundary is, beside their ROC curve.

    Examples
    --------
    >>> gaussians()
    Explorer of two Gaussians (run this cell to use its controls)
    """
    return Explorer(
        "two Gaussians",
        _draw_gaussians,
        (11, 5),
        separation=ipywidgets.FloatSlider(2, min=0, max=5, step=0.1),
        boundary=ipywidgets.FloatSlider(0, min=-4, max=4, step=0.1),
    )
