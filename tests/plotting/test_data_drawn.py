"""nbval does not compare pictures, so these read the data back out of them."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from scipy.stats import norm
from sklearn.naive_bayes import GaussianNB

from coursetools import datasets, metrics, plotting, simulation, splits, validation

IRIS = datasets.iris()
PETALS = IRIS.X.iloc[:, 2:]
COUNTS = metrics.BinaryCounts(tp=6, fn=2, fp=1, tn=3)


def texts(ax):
    return {text.get_position(): text.get_text() for text in ax.texts}


def named_boxes(ax, band):
    """What the legend calls the colour of each box of a split diagram."""
    legend = ax.get_legend()
    pairs = zip(legend.legend_handles, legend.get_texts(), strict=True)
    names = {to_hex(patch.get_facecolor()): text.get_text() for patch, text in pairs}
    mesh = [c for c in ax.collections if hasattr(c, "get_coordinates")][band]
    return np.array([[names[to_hex(c)] for c in row] for row in mesh.to_rgba(mesh.get_array())])


@pytest.mark.parametrize(
    "split", [splits.kfold(12, 3), splits.bootstrap(12, 4), splits.forward(12, 2, gap=1)]
)
def test_a_split_diagram_shows_each_role_and_class(split):
    y = list("cab") * 4
    ax = plotting.partition(split, y)
    for roles, (train, test) in zip(named_boxes(ax, 0), split, strict=True):
        assert set(np.flatnonzero(roles == "train")) == set(train)
        assert set(np.flatnonzero(roles == "test")) == set(test)
    assert named_boxes(ax, 1).tolist() == [y]
    copies = np.array([np.bincount(train, minlength=12) for train, _ in split])
    assert texts(ax) == {(row, i): f"×{copies[i, row]}" for i, row in np.argwhere(copies > 1)}


def test_three_roles_and_two_at_once():
    parts = splits.train_validation_test(20, 0.3, 0.1)
    [roles] = named_boxes(plotting.partition(parts), 0)
    for name in ("train", "validation", "test"):
        assert set(np.flatnonzero(roles == name)) == set(getattr(parts, name))
    assert set(named_boxes(plotting.partition(splits.resubstitution(5)), 0)[0]) == {
        "train and test"
    }


def test_a_long_partition_says_that_it_is_cut_short():
    assert "first 30 of 150" in plotting.partition(splits.leave_one_out(150)).get_title()


def test_class_counts():
    ax = plotting.class_counts(splits.holdout(IRIS.y, 0.2, stratify=False, seed=1), IRIS.y)
    assert [(bar.get_y(), bar.get_height()) for bar in ax.patches] == [(0, 11), (11, 13), (24, 6)]


def test_the_confusion_chart_is_not_transposed():
    ax = plotting.confusion(metrics.confusion(list("aaaabc"), list("aaabbb")))
    across, down = ax.get_xticks(), ax.get_yticks()
    assert [[texts(ax).get((x, y)) for x in across] for y in down] == [
        ["3", "1", "0", "75.0%", "25.0%"],
        ["0", "1", "0", "100%", "0%"],
        ["0", "1", "0", "0%", "100%"],
        ["100%", "33.3%", "–", None, None],
        ["0%", "66.7%", "–", None, None],
    ]
    assert ax.get_xticklabels()[3].get_text() == "recall"
    assert (ax.get_ylabel(), ax.yaxis_inverted()) == ("actual class", True)


def test_outcomes():
    ax = plotting.outcomes(list("yynn"), list("ynyn"), positive="y")
    rows = [[texts(ax)[x, y] for x in range(4)] for y in range(3)]
    assert rows == [list("++−−"), list("+−+−"), ["TP", "FN", "FP", "TN"]]


@pytest.mark.parametrize(
    ("metric", "shaded", "fraction"),
    [
        ("accuracy", "TP FN FP TN", "9 / 12 = 0.750"),
        ("recall", "TP FN", "6 / 8 = 0.750"),
        ("specificity", "FP TN", "3 / 4 = 0.750"),
        ("precision", "TP FP", "6 / 7 = 0.857"),
        ("npv", "FN TN", "3 / 5 = 0.600"),
        ("fpr", "FP TN", "1 / 4 = 0.250"),
    ],
)
def test_cells(metric, shaded, fraction):
    ax = plotting.cells(COUNTS, metric)
    assert texts(ax) == {(0, 0): "TP\n6", (1, 0): "FN\n2", (0, 1): "FP\n1", (1, 1): "TN\n3"}
    pairs = zip(ax.texts, ax.patches, strict=True)
    assert [t.get_text()[:2] for t, p in pairs if to_hex(p.get_fc()) != "#ffffff"] == shaded.split()
    assert ax.get_title().endswith(fraction)


@pytest.mark.parametrize("counts", [COUNTS, metrics.BinaryCounts(60, 55, 58, 59)])
def test_the_ring_holds_what_was_retrieved(counts):
    ax = plotting.relevance(counts)
    ring = ax.patches[-1]
    x, y = (np.vstack([dots.get_offsets() for dots in ax.collections]) - ring.center).T
    inside = np.hypot(2 * x / ring.width, 2 * y / ring.height) < 1
    assert metrics.confusion(x < 0, inside).binary() == counts


def test_roc_curves_and_their_operating_points():
    population = simulation.TwoGaussians()
    curves = {"data": metrics.roc([1, 1, 0, 0], [9, 0, 0, -1]), "exact": population}
    ax = plotting.roc(curves, threshold=0)
    assert ax.lines[0].get_xydata().tolist() == [[0, 0], [0, 0.5], [0.5, 1], [1, 1]]
    assert np.trapezoid(*ax.lines[1].get_data()[::-1]) == pytest.approx(0.9214, abs=1e-4)
    dots = np.vstack([dot.get_offsets() for dot in ax.collections])
    np.testing.assert_allclose(dots, [[0.5, 1], [0.1587, 0.8413]], atol=1e-4)


def test_the_shaded_areas_are_the_error_rates():
    ax = plotting.densities(simulation.TwoGaussians(), threshold=0.5)
    corners = [shade.get_paths()[0].vertices.T for shade in ax.collections]
    areas = [abs(np.trapezoid(y, x)) for x, y in corners]
    assert areas == pytest.approx([norm.sf(1.5), norm.cdf(-0.5)], abs=0.001)


def test_scores_and_their_tradeoff():
    actual, scores = [1, 0, 1, 0], [4, 3, 2, 1]
    ax = plotting.scores(actual, scores, threshold=3)
    assert [dots.get_offsets()[:, 0].tolist() for dots in ax.collections] == [[1], [3], [4], [2]]
    precision, recall = plotting.tradeoff(metrics.roc(actual, scores)).lines
    assert precision.get_xydata().tolist() == [[4, 1], [3, 0.5], [2, 2 / 3], [1, 0.5]]
    assert recall.get_ydata().tolist() == [0.5, 0.5, 1, 1]


def test_classes_with_regions_and_rings():
    ax = plotting.classes(PETALS, IRIS.y, model=GaussianNB().fit(PETALS, IRIS.y), ring=[52, 133])
    *species, rings = (dots.get_offsets() for dots in ax.collections)
    np.testing.assert_array_equal(np.vstack(species), PETALS)
    np.testing.assert_array_equal(rings, PETALS.iloc[[52, 133]])
    assert {note.get_text(): note.xy for note in ax.texts} == {"52": (4.9, 1.5), "133": (5.1, 1.5)}
    assert ax.images[0].origin == "lower"
    assert ax.images[0].get_array().diagonal()[[10, 70, -1]].tolist() == [0, 1, 2]


def test_the_highest_bell_curve_is_the_prediction():
    X, y = PETALS.iloc[30:, :1], IRIS.y[30:]
    model = GaussianNB().fit(X, y)
    lines = plotting.naive_bayes(model, X, y).lines
    heights = np.array([line.get_ydata() for line in lines]).T
    grid = pd.DataFrame(lines[0].get_xdata(), columns=X.columns)
    shares = heights / heights.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(shares, model.predict_proba(grid), atol=1e-9)


def test_regression_pictures():
    errors = metrics.regression([5, 1], [4, 3])
    ax = plotting.fit(errors, [20, 10])
    assert ax.lines[0].get_xydata().tolist() == [[10, 3], [20, 4]]
    sticks = [stick.tolist() for stick in ax.collections[1].get_segments()]
    assert sticks == [[[20, 5], [20, 4]], [[10, 1], [10, 3]]]
    assert plotting.residuals(errors).collections[0].get_offsets().tolist() == [[4, 1], [3, -2]]


def test_split_scores():
    run = validation.evaluate(GaussianNB(), IRIS.X, IRIS.y, splits.kfold(IRIS.y, seed=1))
    ax = plotting.split_scores(run.score("accuracy"))
    assert (
        ax.collections[0].get_offsets()[:, 1].tolist() == run.score("accuracy").per_split.tolist()
    )
    assert (ax.lines[0].get_ydata()[0], ax.patches[0].get_height()) == pytest.approx(
        (0.96, 0.0884), abs=1e-4
    )


def test_tables():
    table = pd.DataFrame({"training": [1, 2, 6], "test": [4, np.nan, 8]}, [10, 20, 40])
    ax = plotting.estimates(table, truth=7)
    first, second, means = ax.collections
    assert (first.get_offsets()[:, 0].tolist(), second.get_offsets()[:, 0].tolist()) == (
        [1, 2, 6],
        [4, 8],
    )
    assert second.get_offsets()[:, 1].round().tolist() == [1, 1]
    assert [bar[0, 0] for bar in means.get_segments()] == [3, 6]
    assert ax.lines[0].get_xdata()[0] == 7

    lines = plotting.curves(table).lines
    assert lines[0].get_xydata().tolist() == [[10, 1], [20, 2], [40, 6]]
    roles = plotting.partition(splits.holdout(6)).get_legend().legend_handles
    assert [to_hex(line.get_color()) for line in lines] == [to_hex(role.get_fc()) for role in roles]


def test_images():
    assert plotting.images([[1, 2, 3, 4]], ["a"]).images[0].get_array().tolist() == [[1, 2], [3, 4]]
