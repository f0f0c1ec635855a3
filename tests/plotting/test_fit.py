"""Pictures fit a slide, and their words are large and clear of each other."""

import itertools

import numpy as np
import pandas as pd
import pytest
from matplotlib.patches import Rectangle

from coursetools import metrics, plotting, splits
from coursetools.simulation import TwoGaussians
from tests.lessons.reading import small_type

SPECIES = np.repeat(["setosa", "versicolor", "virginica"], 10)
COUNTS = metrics.BinaryCounts(6, 2, 1, 3)
RADARS = {f"means −{m}, +{m}": TwoGaussians(-m, m) for m in (2, 1, 0.1)}
TABLE = pd.DataFrame(
    np.linspace(-0.03, 0.15, 20).reshape(4, 5),
    columns=["resubstitution", "balanced accuracy", "average precision", "F1", "MCC"],
)


def confusion(k, **options):
    actual = np.repeat(range(k), 12)
    return plotting.confusion(metrics.confusion(actual, np.roll(actual, 1)), **options)


DIAGRAMS = {
    name: getattr(plotting, name)
    for name in ["learning_process", "workflow", "decision_chart", "leak", "nested"]
}
PICTURES = DIAGRAMS | {
    "bars": lambda: plotting.bars({"tree": 502, "neighbours": 116_805}),
    "bootstrap": lambda: plotting.partition(splits.bootstrap(30, 6)),
    "cells": lambda: plotting.cells(COUNTS, "precision"),
    "confusion of 3": lambda: confusion(3),
    "confusion of 11": lambda: confusion(11, summaries=False),
    "curves": lambda: plotting.curves(TABLE, label="score"),
    "densities": lambda: plotting.densities(TwoGaussians()),
    "estimates": lambda: plotting.estimates(TABLE, truth=0),
    "outcomes": lambda: plotting.outcomes([0, 1] * 15, [1] * 30),
    "partition": lambda: plotting.partition(splits.kfold(SPECIES, 10), SPECIES),
    "relevance": lambda: plotting.relevance(COUNTS),
    "roc": lambda: plotting.roc(RADARS),
}


def overlaps(ax):
    """The pairs of texts that run into each other."""
    ax.figure.draw_without_rendering()
    texts = [*ax.texts, ax.title, *(ax.get_legend().get_texts() if ax.get_legend() else [])]
    for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
        low, high = sorted(axis.get_view_interval())
        ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
        texts += [axis.label, *(text for place, text in ticks if low <= place <= high)]
    upright = [text for text in texts if text.get_text().strip() and text.get_rotation() % 90 == 0]
    boxes = [(text.get_text(), text.get_window_extent()) for text in upright]
    return [(a, b) for (a, x), (b, y) in itertools.combinations(boxes, 2) if x.overlaps(y)]


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_fits_a_slide_in_large_type_that_does_not_overlap(name):
    ax = PICTURES[name]()
    assert all(ax.figure.get_size_inches() <= (12, 5.6))
    assert small_type(ax.figure) == {}
    assert overlaps(ax) == []


@pytest.mark.parametrize("name", DIAGRAMS)
def test_the_words_of_a_diagram_stay_in_their_boxes(name):
    ax = DIAGRAMS[name]()
    ax.figure.draw_without_rendering()
    boxes = [patch.get_window_extent() for patch in ax.patches if isinstance(patch, Rectangle)]
    for text, box in itertools.product(ax.texts, boxes):
        words = text.get_window_extent()
        if text.get_text() and box.overlaps(words):
            assert box.count_contains(words.corners()) == 4, text.get_text()


@pytest.mark.parametrize(
    "draw", [lambda: confusion(20), lambda: plotting.partition(splits.bootstrap(60, 5))]
)
def test_type_shrinks_where_the_data_leaves_no_room(draw):
    ax = draw()
    assert small_type(ax.figure)
    assert overlaps(ax) == []


def test_panels_have_a_blank_gutter_and_their_own_numbers():
    left, right = plotting.panels(2, share=True)
    left.figure.draw_without_rendering()
    assert right.get_tightbbox().x0 - left.get_tightbbox().x1 > 0.3 * left.figure.dpi
    assert right.get_yticklabels()
