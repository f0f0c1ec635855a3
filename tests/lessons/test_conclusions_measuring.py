"""What Part II concludes from its random experiments holds on seeds other than the saved one."""

import numpy as np
from pytest import approx  # noqa: PT013

from coursetools import metrics
from tests.lessons.reading import run


def test_09_binary_metrics(other_seed):
    sample = run("09", other_seed).sample
    curve = metrics.roc(sample.y, sample.X["x"])
    low, middle, high = (curve.at(threshold) for threshold in (-1, 0, 1))
    assert low.recall > middle.recall > high.recall
    assert low.precision < middle.precision < high.precision
    assert (np.diff(curve.precision[:0:-1]) < 0).any()  # precision does not rise at every step


def test_10_confusion_matrix(other_seed):
    lesson = run("10", other_seed)
    recall = lesson.unbalanced.report()["recall"]
    assert recall["hypothyroid"] < 0.65 < recall["macro avg"] < recall["weighted avg"] - 0.1
    assert recall["weighted avg"] == approx(lesson.unbalanced.accuracy)
    assert lesson.run.confusion().accuracy == approx(0.955, abs=0.01)


def test_11_roc(other_seed):
    lesson = run("11", other_seed)
    assert lesson.counted.tolist() == approx([0.1587, 0.8413], abs=0.003)
    rival = lesson.crossing["C"]
    assert rival.auc < lesson.radar.auc
    assert rival.tpr[rival.fpr <= 0.01].max() > 1.5 * lesson.radar.tpr(-1 + lesson.Q_inverse(0.01))
    assert lesson.lenders["logistic"].auc > lesson.lenders["tree"].auc
    assert len(lesson.lenders["tree"].thresholds) <= 5
    setosa, *others = (curve.auc for curve in lesson.by_species.values())
    assert setosa > 0.98 > max(others)


def test_12_regression_error(other_seed):
    lesson = run("12", other_seed)
    total, mean = lesson.growth.to_numpy().T
    assert total[-1] > 3 * total[0]
    assert mean[-1] == approx(mean[0], rel=0.35)
    rise = lesson.typo["one typo"] / lesson.typo["clean"]
    assert rise["RMSE"] > 1.5 * rise["MAE"]
    assert lesson.floor["test rows"].idxmin() in (2, 3)
    assert lesson.floor["test rows"][9] > lesson.floor["test rows"][2] > 2
    assert lesson.floor["training rows"][9] < lesson.floor["training rows"][2] < 2


def test_13_beyond_accuracy(other_seed):
    lesson = run("13", other_seed)
    ranking = lesson.accuracy["accuracy"].sort_values(ascending=False).index.tolist()
    assert ranking == ["neighbours", "network", "naive Bayes", "tree"]
    assert (lesson.size.idxmax(), lesson.size.idxmin()) == ("neighbours", "tree")
    assert lesson.worst.idxmin().tolist() == ["tree"] * 3
    assert lesson.worst["labels"]["naive Bayes"] > lesson.worst["labels"]["neighbours"]
    assert lesson.costs[["train (kB)", "predict (kB)"]].max(axis=None) < 20_000
