"""Inputs on which evaluation libraries have been known to give a wrong number."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest

from coursetools import EvaluationWarning, InputError, metrics


def test_tied_scores_move_together_in_any_row_order():
    for rows in itertools.permutations([(1, 0.9), (1, 0.5), (0, 0.5), (0, 0.1)]):
        curve = metrics.roc(*zip(*rows, strict=True))
        assert curve.auc == 0.875
        assert np.c_[curve.fpr, curve.tpr].tolist() == [[0, 0], [0, 0.5], [0.5, 1], [1, 1]]


def test_the_positive_class_is_never_guessed():
    actual, scores = ["cancer"] * 2 + ["healthy"] * 3, [0.9, 0.4, 0.5, 0.2, 0.1]
    for positive in (None, "Cancer", 1):
        with pytest.raises(InputError, match="'cancer', 'healthy'"):
            metrics.roc(actual, scores, positive=positive)
    with pytest.raises(InputError, match="The labels are 1, 2"):
        metrics.confusion([1, 2], [1, 2]).binary()
    assert metrics.roc(actual, scores, positive="cancer").auc == pytest.approx(5 / 6)


def test_a_bad_curve_is_not_flipped():
    assert metrics.roc([0, 0, 1, 1], [0.8, 0.6, 0.7, 0.1]).auc == 0.25


def test_names_stay_on_their_own_rows():
    actual, order = ["low", "low", "low", "mid", "mid", "high"], ["low", "mid", "high"]
    predicted = ["low", "low", "mid", "mid", "mid", "low"]
    for matrix in [
        metrics.confusion(actual, predicted, labels=order),
        metrics.confusion(pd.Categorical(actual, order, ordered=True), predicted),
    ]:
        assert matrix.labels == order
        assert matrix.counts.tolist() == [[2, 1, 0], [0, 2, 0], [1, 0, 0]]
        assert matrix.report().loc["low", "recall"] == pytest.approx(2 / 3)


def test_columns_of_probabilities_and_costs_are_matched_by_name():
    table = pd.DataFrame({"spam": [0.9, 0.2], "ham": [0.1, 0.8]})
    for positive in table:
        assert metrics.roc(["spam", "ham"], table, positive=positive).auc == 1
    costs = pd.DataFrame([[0, 1], [5, 0]], ["good", "bad"], ["good", "bad"])
    assert metrics.confusion(["bad", "good"], ["good", "good"]).cost(costs) == 2.5


def test_a_zero_denominator_is_undefined_and_says_why():
    matrix = metrics.confusion([1, 1, 0], [0, 0, 0])
    counts = matrix.binary(1)
    assert math.isnan(counts.precision)
    assert counts.f1 == 0
    assert "undefined (no row was predicted 1)" in repr(counts)
    assert math.isnan(matrix.mcc)
    assert matrix.report()["precision"].isna().tolist() == [False, True, True, True]
    assert "averages are undefined: no row was predicted 1" in matrix.report()._repr_html_()
    assert math.isnan(metrics.roc([1, 1], [0.2, 0.3]).auc)
    assert math.isnan(metrics.regression([0.1] * 3, [1, 2, 3]).r2)


def test_infinite_scores_rank_normally():
    curve = metrics.roc([0, 1, 0, 1], [-np.inf, 0, np.inf, np.inf])
    assert curve.auc == 0.625
    assert (curve.fpr[0], curve.tpr[0]) == (0, 0)


def test_labels_with_nothing_in_common_warn():
    with pytest.warns(EvaluationWarning, match="no label in common"):
        assert metrics.confusion(["yes", "no"], ["Y", "N"]).accuracy == 0


def test_labels_stay_text_in_html():
    matrix = metrics.confusion(["<b>x</b>", "y"], ["y", "y"])
    for page in (matrix._repr_html_(), matrix.report()._repr_html_()):
        assert "<b>" not in page
        assert "&lt;b&gt;x" in page


def test_results_do_not_follow_their_inputs_and_cannot_be_changed():
    actual = np.array([1.0, 2.0])
    errors = metrics.regression(actual, [1, 2])
    actual[0] = 100
    assert errors.mae == 0
    with pytest.raises(ValueError, match="read-only"):
        metrics.confusion([0, 1], [0, 1]).counts[0, 0] = 5
