"""What ``coursetools evaluate`` costs, and whether its intervals and tests mean what they say.

``python benchmarks/own_data.py`` times the command beside plain scikit-learn, and exits with 1 if
it misses a goal. ``python benchmarks/own_data.py coverage [TRIALS [FIRST_SEED]]`` counts how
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

MOST_CPU, MOST_WALL = 1.1, 0.7  # times the peer's
# The same models, preparation and kind of split, as scikit-learn's guide would have you write them.
# It gives no intervals, tests, audit or page.
PEER = """
import sys, pandas as pd
from sklearn import compose, ensemble, impute, linear_model, model_selection, neighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler
path, target, k, by = sys.argv[1:]
X = pd.read_csv(path)
y, groups = X[target], X[by] if by else None
X = X.drop(columns=["person", "class", "amount"], errors="ignore")
if target == "class":
    scoring, folds = ["accuracy", "roc_auc"], model_selection.StratifiedKFold
    linear, near = linear_model.LogisticRegression(max_iter=1000), neighbors.KNeighborsClassifier()
    boosting, forest = ensemble.HistGradientBoostingClassifier, ensemble.RandomForestClassifier()
else:
    scoring, folds = ["neg_root_mean_squared_error", "r2"], model_selection.KFold
    linear, near = linear_model.Ridge(), neighbors.KNeighborsRegressor()
    boosting = ensemble.HistGradientBoostingRegressor
    forest = ensemble.RandomForestRegressor(max_features=0.33)
forest.set_params(max_samples=5000 if len(X) > 6250 else None)
hot, coded = OneHotEncoder(sparse_output=False), OrdinalEncoder()
third = (near, hot) if len(X) < 20_000 else (boosting(early_stopping=False), coded)
if k == "1":
    cv = model_selection.ShuffleSplit(1, test_size=0.2)
else:
    cv = model_selection.GroupKFold(int(k)) if by else folds(int(k), shuffle=True)
for model, encoder in [(linear, hot), third, (forest, coded)]:
    scale = make_pipeline(impute.SimpleImputer(strategy="median"), StandardScaler())
    numbers = list(X.select_dtypes("number"))
    prepare = compose.make_column_transformer((scale, numbers), remainder=encoder)
    model_selection.cross_validate(
        make_pipeline(prepare, model), X, y, groups=groups, cv=cv, scoring=scoring
    )
"""


def write(path: Path, rows: int, width: int = 45) -> Path:
    """Save numeric features with gaps, 5 of text, 500 people, and a target of each kind."""
    rng = np.random.default_rng(0)
    numbers = rng.standard_normal((rows, width))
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
    print("| Table | Seconds | × peer | CPU seconds | × peer | Peak MB | × peer |")
    print("|---" + "|--:" * 6 + "|")
    runs = {  # its shape, the target, the number of splits that evaluate chooses, and the groups
        "10,000 × 50": ((10_000,), "class", 5, ""),
        "100,000 × 50": ((100_000,), "class", 1, ""),
        "the same, regression": ((100_000,), "amount", 1, ""),
        "the same, `--groups`": ((100_000,), "class", 3, "person"),
        "200 × 5,000": ((200, 4995), "class", 10, ""),
    }
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for title, (shape, target, k, groups) in runs.items():
            file = write(Path(folder, "table.csv"), *shape)
            flags = [f"--drop={name}" for name in {"person", "class", "amount"} - {target, groups}]
            flags += [f"--target={target}", f"--report={Path(folder, 'report.html')}"]
            flags += [f"--groups={groups}"] if groups else []
            ours = np.array(cost("-m", "coursetools", "evaluate", file, *flags))
            ratios = ours / cost("-c", PEER, file, target, k, groups)
            cells = (f"{x:.0f} | {ratio:.2f}" for x, ratio in zip(ours, ratios, strict=True))
            print(f"| {title} | {' | '.join(cells)} |", flush=True)
            missed |= ratios[0] >= MOST_WALL or ratios[1] > MOST_CPU
    return int(missed)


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
