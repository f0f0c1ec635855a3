"""Every defined metric agrees with scikit-learn on random inputs."""

import numpy as np
import pytest
from sklearn import metrics as sk

from coursetools import metrics

pytestmark = pytest.mark.parametrize("seed", range(15))


def test_confusion(seed):
    rng = np.random.default_rng(seed)
    names = np.array(list("edcba"))[: rng.integers(2, 6)]
    actual = np.r_[names, rng.choice(names, 80, p=rng.dirichlet(np.ones(len(names))))]
    predicted = np.where(rng.random(len(actual)) < 0.5, actual, rng.choice(names, len(actual)))
    predicted[-len(names) :] = names
    matrix = metrics.confusion(actual, predicted)
    assert matrix.counts.tolist() == sk.confusion_matrix(actual, predicted).tolist()
    ours = [matrix.accuracy, matrix.error_rate, matrix.balanced_accuracy, matrix.kappa, matrix.mcc]
    theirs = [sk.accuracy_score, sk.zero_one_loss, sk.balanced_accuracy_score]
    theirs += [sk.cohen_kappa_score, sk.matthews_corrcoef]
    assert ours == pytest.approx([score(actual, predicted) for score in theirs])

    report = sk.classification_report(actual, predicted, output_dict=True)
    for name, row in matrix.report().drop(columns="specificity").iterrows():
        assert row.tolist() == pytest.approx(list(report[name].values()))

    counts, is_e, called_e = matrix.binary("e"), actual == "e", predicted == "e"
    assert counts.fbeta(2) == pytest.approx(sk.fbeta_score(is_e, called_e, beta=2))
    assert counts.specificity == pytest.approx(sk.recall_score(~is_e, ~called_e))
    assert counts.npv == pytest.approx(sk.precision_score(~is_e, ~called_e))
    assert counts.fpr == pytest.approx(1 - counts.specificity)


def test_roc_with_ties(seed):
    rng = np.random.default_rng(seed)
    actual = np.r_[0, 1, rng.integers(2, size=rng.integers(1, 200))]
    scores = (rng.normal(size=len(actual)) + actual).round(seed % 3)
    curve = metrics.roc(actual, scores)
    theirs = sk.roc_curve(actual, scores, drop_intermediate=False)
    np.testing.assert_allclose([curve.fpr, curve.tpr, curve.thresholds], theirs)
    assert curve.auc == pytest.approx(sk.roc_auc_score(actual, scores))
    precision = sk.precision_recall_curve(actual, scores)[0]
    assert curve.precision[:0:-1] == pytest.approx(precision[:-1])
    assert curve.at(scores[0]) == metrics.confusion(actual, scores >= scores[0]).binary()


def test_regression(seed):
    rng = np.random.default_rng(seed)
    actual, predicted = rng.normal(size=(2, 50)) * 10.0 ** (seed - 5)
    errors = metrics.regression(actual, predicted)
    theirs = [
        sk.mean_absolute_error,
        sk.mean_squared_error,
        sk.root_mean_squared_error,
        sk.r2_score,
    ]
    expected = [score(actual, predicted) for score in theirs]
    np.testing.assert_allclose([errors.mae, errors.mse, errors.rmse, errors.r2], expected)
    np.testing.assert_allclose(errors.total_absolute_error, 50 * expected[0])
