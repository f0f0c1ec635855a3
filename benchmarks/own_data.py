"""What ``coursetools evaluate`` costs, and whether its intervals and tests mean what they say.

``python benchmarks/own_data.py`` times the command beside plain scikit-learn, and exits with 1 if
it is over budget. ``python benchmarks/own_data.py coverage [TRIALS [FIRST_SEED]]`` counts how
often the intervals hold a known truth, and how often the tests raise a false alarm.
"""

import functools
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from coursetools import compare, metrics, report, validation
from coursetools.datasets import Dataset
from coursetools.report import _plan
from coursetools.report._tested import Tested
from coursetools.simulation import (
    Drifting,
    Grouped,
    ManyGaussians,
    NoisyLine,
    Population,
    PureNoise,
)

MOST_SECONDS, MOST_MEGABYTES, MOST_GROWTH = 120, 2000, 10
PEER = """
import sys, pandas as pd
from sklearn import ensemble, linear_model, model_selection
X = pd.read_csv(sys.argv[1]).drop(columns=["person", "amount"])
y = X.pop("class")
X = pd.get_dummies(X).fillna(0)
a, b, c, d = model_selection.train_test_split(X, y, test_size=0.2, random_state=0)
for model in (
    linear_model.LogisticRegression(max_iter=1000),
    ensemble.HistGradientBoostingClassifier(early_stopping=False),
    ensemble.RandomForestClassifier(max_samples=5000),
):
    model.fit(a, c).score(b, d)
"""


def write(path: Path, rows: int) -> Path:
    """Save 45 numeric features with gaps, 5 of text, 500 people, and a target of each kind."""
    rng = np.random.default_rng(0)
    numbers = rng.standard_normal((rows, 45))
    signal = numbers[:, :5].sum(axis=1) + numbers[:, 5] * numbers[:, 6] + rng.standard_normal(rows)
    numbers[rng.random(numbers.shape) < 0.02] = np.nan
    table = pd.DataFrame(numbers.round(4)).add_prefix("x")
    for i in range(5):
        table[f"kind {i}"] = rng.choice(list("abcdefgh"), rows)
    table["person"] = rng.integers(500, size=rows)
    table["class"], table["amount"] = np.where(signal > 0, "yes", "no"), signal.round(3)
    table.to_csv(path, index=False)
    return path


def cost(*arguments: object) -> tuple[float, float, float]:
    """Run Python, and return its seconds, its CPU seconds and its peak MB."""
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"{arguments} failed")
    unit = 1 if sys.platform == "darwin" else 1024  # bytes there, kilobytes on Linux
    return time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * unit / 1e6


def speed() -> int:
    """Print a Markdown table of the whole command's cost, from the CSV file to the page."""
    print(f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}\n")
    print("| Run | Seconds | CPU seconds | × peer | Peak MB |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, large = write(folder / "small.csv", 10_000), write(folder / "large.csv", 100_000)
        ours = ["-m", "coursetools", "evaluate", f"--report={folder / 'r.html'}"]
        classes, amounts = ["--target=class", "--drop=amount"], ["--target=amount", "--drop=class"]
        runs: dict[str, list[object]] = {
            "peer: pandas and the same three models, 100,000 rows": ["-c", PEER, large],
            "10,000 rows": [*ours, small, *classes, "--drop=person"],
            "100,000 rows": [*ours, large, *classes, "--drop=person"],
            "100,000 rows, regression": [*ours, large, *amounts, "--drop=person"],
            "100,000 rows, `--groups`": [*ours, large, *classes, "--groups=person"],
        }
        found = []
        for title, arguments in runs.items():
            found.append(cost(*arguments))
            seconds, cpu, peak = found[-1]
            row = f"{seconds:.0f} | {cpu:.0f} | {cpu / found[0][1]:.1f} | {peak:.0f}"
            print(f"| {title} | {row} |", flush=True)
    growth = found[2][1] / found[1][1]
    print(f"\nTen times the rows took {growth:.1f} times the CPU time.")
    over = any(seconds > MOST_SECONDS or peak > MOST_MEGABYTES for seconds, _, peak in found[1:])
    return over or growth > MOST_GROWTH


def _new_rows(population: Population) -> tuple[Any, Any]:
    """Return rows that stand for the population, and for a drifting one, its near future."""
    if isinstance(population, Drifting):
        return population._probes, np.repeat([0, 1], len(population._probes) // 2)
    if isinstance(population, Grouped):
        population = replace(population, rows_per_group=1)
    fresh = population.sample(20_000, seed=2**31)
    return fresh.X.to_numpy(), fresh.y.to_numpy()


def _answers(fitted: Any, X: Any, y: Any) -> metrics.Predictions:
    scores = fitted.predict_proba(X)[:, -1] if hasattr(fitted, "predict_proba") else None
    return metrics.predictions(y, fitted.predict(X), scores)


def _truth(fitted: Any, X: Any, y: Any, names: Iterable[str]) -> dict[str, float]:
    answers = _answers(fitted, X, y)
    return {name: answers.measure(name) for name in names}


def _run(model: Any, data: Dataset, seed: int) -> validation.Evaluation:
    """Do what `report.evaluate` does, without the preparation and the audit, which are slow."""
    groups = None if data.groups is None else data.groups.to_numpy()
    moments = None if data.time is None else np.arange(len(data.y))
    folds = _plan.choose(data.y, data.y.dtype.kind == "i", groups, moments, seed).partition
    return validation.evaluate(model, data.X.to_numpy(), data.y, folds, groups=groups)


UNASKED = ["kappa", "mcc", "log_loss"]  # which a report shows only if asked
BAYES, TREE = GaussianNB(), DecisionTreeClassifier(max_depth=8, random_state=0)
CASES: dict[str, tuple[Population, int, Any]] = {
    "independent, 30 rows": (ManyGaussians(5, 2), 30, BAYES),
    "independent, 200 rows": (ManyGaussians(5, 2), 200, BAYES),
    "the same, a tree": (ManyGaussians(5, 2), 200, TREE),
    "pure noise, 100 rows": (PureNoise(20), 100, BAYES),
    "hardly any errors, 100 rows": (ManyGaussians(5, 5), 100, BAYES),
    "5% positive, 400 rows": (ManyGaussians(5, 2, prevalence=0.05), 400, BAYES),
    "12 groups of 10": (Grouped(), 120, BAYES),
    "40 groups of 10": (Grouped(), 400, BAYES),
    "the same, hardly any errors": (Grouped(separation=4.5), 400, BAYES),
    "time, no drift, 300 rows": (Drifting(turn=0), 300, BAYES),
    "time, turning 30°": (Drifting(turn=30), 300, BAYES),
    "time, turning 90°": (Drifting(), 300, BAYES),
    "a line, 30 rows": (NoisyLine(), 30, LinearRegression()),
    "a line, 200 rows": (NoisyLine(), 200, LinearRegression()),
    "a line, a tree": (NoisyLine(), 200, DecisionTreeRegressor(max_depth=8, random_state=0)),
}


def _held(population: Population, n: int, model: Any, seeds: range) -> str:
    fresh, held, plain = _new_rows(population), [], []
    for seed in seeds:
        data = population.sample(n, seed)
        try:
            run = _run(model, data, seed)
        except ValueError:  # such as a class in only one group, which the command refuses too
            continue
        classes = data.y.dtype.kind == "i"
        found = Tested(run.tested, 1 if classes else None).metrics
        found |= {name: run.interval(name) for name in UNASKED if classes}
        truth = _truth(clone(model).fit(data.X.to_numpy(), data.y), *fresh, found)
        held.append({name: truth[name] in x for name, x in found.items() if not np.isnan(x.low)})
        first, made = next(iter(found)), run.predictions
        independent = metrics.predictions(made["actual"], made["predicted"])
        plain.append(truth[first] in independent.interval(first))
    shares = pd.DataFrame(held).astype(float).mean()
    others, shares = shares.filter(UNASKED), shares.drop(UNASKED, errors="ignore")
    worst = [f"{x.min():.0%} ({x.idxmin()})" if len(x) else "" for x in (shares, others)]
    return (
        f"{np.mean(plain):.0%} | {shares.iloc[0]:.0%} | {shares.mean():.0%} | {' | '.join(worst)}"
    )


def _scored(population: Population, n: int, seeds: range) -> str:
    """Count for `report.score`, with one fitted model and many test sets."""
    first = population.sample(500, seed=2**30)
    model = clone(BAYES if first.y.dtype.kind == "i" else LinearRegression())
    truth = _answers(model.fit(first.X.to_numpy(), first.y), *_new_rows(population))
    true_value, held = functools.cache(truth.measure), []
    for seed in seeds:
        data = population.sample(n, seed)
        X = data.X.to_numpy()
        scores = model.predict_proba(X)[:, 1] if hasattr(model, "predict_proba") else None
        found = report.score(data.y, model.predict(X), scores, groups=data.groups).metrics
        held.append({m: true_value(m) in x for m, x in found.items() if not np.isnan(x.low)})
    shares = pd.DataFrame(held).astype(float).mean()
    return f"{shares.iloc[0]:.0%} | {shares.mean():.0%} | {shares.min():.0%} ({shares.idxmin()})"


def _false_alarms(population: Population, n: int, seeds: range) -> float:
    """Compare models that each see one column, where all the columns are equally good."""
    alarms = []
    for seed in seeds:
        data = population.sample(n, seed)
        classes = data.y.dtype.kind == "i"
        model, metric = (BAYES, "accuracy") if classes else (LinearRegression(), "rmse")
        runs = {x: _run(model, replace(data, X=data.X[[x]]), seed) for x in data.X.columns[:3]}
        alarms.append(compare.pairs(runs, metric)["adjusted_p_value"].min() < 0.05)
    return float(np.mean(alarms))


class _Timed(ManyGaussians):
    def sample(self, n: int, seed: int = 0) -> Dataset:
        return replace(super().sample(n, seed), time=pd.Series(range(n)))


def coverage(trials: int = 300, first_seed: int = 1000) -> int:
    """Print Markdown tables. The truth is the score, on new rows, of the model fitted on all."""
    print(f"{trials} samples a row\n")
    seeds = range(first_seed, first_seed + trials)
    print(
        "| `evaluate` | No allowance | Accuracy or RMSE | Mean of all | Worst | Worst asked for |"
    )
    print("|---|--:|--:|--:|---|---|")
    for title, case in CASES.items():
        print(f"| {title} | {_held(*case, seeds)} |", flush=True)
    print("\n| `score` | Accuracy or RMSE | Mean of all | Worst metric |\n|---|--:|--:|---|")
    for title, (population, n, model) in CASES.items():
        if type(model) in {GaussianNB, LinearRegression} and not isinstance(population, Drifting):
            print(f"| {title} | {_scored(population, n, seeds)} |", flush=True)
    print("\n| Three equally good models | Any pair called different |\n|---|--:|")
    for title, (population, n) in {
        "independent, 200 rows": (ManyGaussians(5, 2), 200),
        "pure noise, 100 rows": (PureNoise(3), 100),
        "40 groups of 10": (Grouped(), 400),
        "time, no drift, 300 rows": (_Timed(5, 2), 300),
        "a line, 200 rows": (NoisyLine(), 200),
        "hold-out of 20,000 rows": (ManyGaussians(5, 2), 20_000),
    }.items():
        print(f"| {title} | {_false_alarms(population, n, seeds):.1%} |", flush=True)
    return 0


if __name__ == "__main__":
    os.environ["COURSETOOLS_PROGRESS"] = "0"
    sys.exit(coverage(*map(int, sys.argv[2:])) if sys.argv[1:2] == ["coverage"] else speed())
