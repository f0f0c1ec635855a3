"""The jobs that speed.py times. Each gives numbers that its peers must match."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import rapidstats
import scors
from mlxtend.evaluate import bootstrap_point632_score
from scipy import stats
from sklearn import metrics as sk
from sklearn import model_selection
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from coursetools import datasets, metrics, simulation, splits, validation

ROUNDS = 2000


class Peer(NamedTuple):
    """Another way to do a job, how many times slower it should be, and how far it may differ."""

    name: str
    work: Callable[[], Any]
    goal: int
    tolerance: float = 1e-9


class Race(NamedTuple):
    """A job, its peers, and what its scale multiplies."""

    ours: Callable[[], Any]
    peers: list[Peer]
    grows: str = "rows"


def _scored(n: int) -> tuple[Any, Any]:
    data = simulation.TwoGaussians(-0.75, 0.75).sample(n)
    return data.y.to_numpy(copy=True), data.X["x"].to_numpy(copy=True)


def _iris(copies: int = 1) -> tuple[Any, Any]:
    iris = datasets.iris()
    return np.tile(iris.X, (copies, 1)), np.tile(iris.y.factorize()[0], copies)


def _report(names: Any, scale: int) -> Race:
    rng, n = np.random.default_rng(0), scale * 10**6
    actual = rng.integers(len(names), size=n)
    predicted = names[np.where(rng.random(n) < 0.8, actual, rng.integers(len(names), size=n))]
    actual = names[actual]

    def ours() -> Any:
        matrix = metrics.confusion(actual, predicted)
        return [*matrix.counts.flat, matrix.report().loc["macro avg", "f1"]]

    def theirs() -> Any:
        report = sk.classification_report(actual, predicted, output_dict=True)
        return [*sk.confusion_matrix(actual, predicted).flat, report["macro avg"]["f1-score"]]

    return Race(ours, [Peer("scikit-learn", theirs, 20 if names.dtype.kind == "i" else 10)])


def _auc(scale: int) -> Race:
    y, x = _scored(scale * 10**6)
    flags = y.astype(bool)
    peers = [
        Peer("scikit-learn", lambda: sk.roc_auc_score(y, x), 5),
        Peer("scors", lambda: scors.roc_auc(flags, x), 1),
        Peer("rapidstats", lambda: rapidstats.metrics.roc_auc(flags, x), 1),
    ]
    return Race(lambda: metrics.roc(y, x).auc, peers)


def _bootstrap(metric: str, scale: int) -> Race:
    y, x = _scored(scale * 10**4)
    said = (x > 0).astype(int) if metric == "f1" else x

    def ours() -> Any:
        if metric == "f1":
            found = metrics.confusion(y, said).interval("f1", rounds=ROUNDS)
        else:
            found = metrics.roc(y, said).interval("bootstrap", rounds=ROUNDS)
        return found.low, found.high

    def scipy() -> Any:
        score = sk.f1_score if metric == "f1" else sk.roc_auc_score
        options: Any = {"paired": True, "vectorized": False, "method": "percentile", "rng": 0}
        return stats.bootstrap((y, said), score, n_resamples=ROUNDS, **options).confidence_interval

    def rapid() -> Any:
        runner = rapidstats.Bootstrap(ROUNDS, seed=0)
        found = runner.confusion_matrix(y, said).fbeta if metric == "f1" else runner.roc_auc(y, x)
        return found[0], found[2]

    slow, fast = (1000, 50) if metric == "f1" else (40, 10)
    # The draws differ. An end's standard error over 2,000 rounds is about 0.0003.
    peers = [
        Peer("SciPy with scikit-learn", scipy, slow, 0.002),
        Peer("rapidstats", rapid, fast, 0.002),
    ]
    return Race(ours, peers)


def _leave_one_out(classes: bool, scale: int) -> Race:
    population = simulation.ManyGaussians(20) if classes else simulation.NoisyLine(20)
    data = population.sample(2000 * scale)
    job = GaussianNB() if classes else LinearRegression(), data.X.to_numpy(), data.y.to_numpy()
    metric, scoring = ("accuracy",) * 2 if classes else ("mse", "neg_mean_squared_error")

    def ours() -> Any:
        return validation.evaluate(*job, splits.leave_one_out(job[2])).score(metric).per_split

    def theirs() -> Any:
        splitter = model_selection.LeaveOneOut()
        return abs(model_selection.cross_val_score(*job, cv=splitter, scoring=scoring))

    return Race(ours, [Peer("`cross_val_score`", theirs, 300)])


def _repeated(scale: int) -> Race:
    X, y = _iris()

    def ours() -> Any:
        folds = splits.kfold(y, 10, repeats=100 * scale)
        return validation.evaluate(GaussianNB(), X, y, folds).score("accuracy").per_split

    folds = model_selection.RepeatedStratifiedKFold(n_splits=10, n_repeats=100, random_state=0)
    theirs = partial(model_selection.cross_val_score, GaussianNB(), X, y, cv=folds)
    return Race(ours, [Peer("`cross_val_score`", theirs, 20)], "repeats")


def _632(scale: int) -> Race:
    X, y = _iris()

    def theirs() -> Any:
        return 1 - bootstrap_point632_score(GaussianNB(), X, y, 200, ".632+", random_seed=0).mean()

    return Race(
        lambda: validation.bootstrap_632(GaussianNB(), X, y, rounds=200 * scale).e632_plus,
        [Peer("mlxtend", theirs, 100, 0.01)],  # it blends round by round, so it only comes near
        "rounds",
    )


def _study(scale: int) -> Race:
    def run(shortcuts: bool) -> Any:
        population = simulation.ManyGaussians(columns=10)
        options: Any = {"trials": 100 * scale, "shortcuts": shortcuts}
        return simulation.study(GaussianNB(), population, 40, **options).misses

    return Race(
        partial(run, True), [Peer("`shortcuts=False`", partial(run, False), 100)], "samples"
    )


def _neighbours(scale: int) -> Race:
    X, y = _iris(scale)
    scorers = ["accuracy", "precision_macro", "recall_macro", "f1_macro", "roc_auc_ovr"]

    def ours() -> Any:
        run = validation.evaluate(KNeighborsClassifier(), X, y, splits.kfold(y))
        scores = [run.score(name, average="macro") for name in ["precision", "recall", "f1", "auc"]]
        return [score.per_split for score in [run.score("accuracy"), *scores]]

    def theirs() -> Any:
        folds = model_selection.StratifiedKFold(10, shuffle=True, random_state=0)
        found = model_selection.cross_validate(
            KNeighborsClassifier(), X, y, cv=folds, scoring=scorers
        )
        return [found[f"test_{name}"] for name in scorers]

    return Race(ours, [Peer("`cross_validate`", theirs, 2)])


_WORDS = np.array(["birch", "cedar", "maple", "oak", "willow"])
CASES: dict[str, Callable[[int], Race]] = {
    "matrix and report, 10⁶ integer labels": partial(_report, np.arange(5)),
    "matrix and report, 10⁶ text labels": partial(_report, _WORDS),
    "AUC, 10⁶ scores": _auc,
    "bootstrap of F1, 2,000 rounds, 10⁴ rows": partial(_bootstrap, "f1"),
    "bootstrap of AUC, 2,000 rounds, 10⁴ rows": partial(_bootstrap, "auc"),
    "leave-one-out, naive Bayes, 2,000 × 20": partial(_leave_one_out, True),
    "leave-one-out, least squares, 2,000 × 20": partial(_leave_one_out, False),
    "100 × 10-fold, naive Bayes, iris": _repeated,
    ".632+, 200 rounds, naive Bayes, iris": _632,
    "lesson 14's study, its first 100 samples": _study,
    "nearest neighbours, iris, 10-fold, five metrics": _neighbours,
}
