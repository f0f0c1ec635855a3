"""Count the audit's false alarms on clean data, and the planted faults that it finds.

Run with ``python benchmarks/audit.py [DATA SETS] [FIRST SEED]``. The thresholds were chosen on
seeds from 1,000,000, and the figures in docs/audit.md come from seeds from 0.
"""

import os
import platform
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import GaussianNB

from coursetools import audit, datasets, splits, validation

Rng = np.random.Generator
CODES = (
    *("duplicate_rows", "shared_groups", "target_leak", "identifier"),
    *("missing_class", "shuffled_time", "no_better_than_baseline"),
)
SUSPICIONS = (
    *("possible_groups", "single_row_groups", "possible_time"),
    *("possible_quantity", "possible_missing"),
)


def _mixed(z: Any, rng: Rng) -> pd.DataFrame:
    X = pd.DataFrame(z.round(2)).mask(rng.random(z.shape) < 0.1)
    X["amount"] = np.exp(rng.normal(8, 2, len(z))).round()
    X["town"] = [f"town {i}" for i in rng.integers(12, size=len(z))]
    X["born"] = pd.Timestamp("1950-01-01") + pd.to_timedelta(rng.integers(20000, size=len(z)), "D")
    return X


# Each turns normal columns, the first of which carries the signal, into a kind of table.
SHAPES: dict[str, Callable[[Any, Rng], Any]] = {
    "measurements": lambda z, rng: z,
    "rounded": lambda z, rng: z.round(1),
    "heavy tails": lambda z, rng: np.exp(2 * z),
    "mixed, with gaps": _mixed,
    "wide": lambda z, rng: np.column_stack([z, rng.normal(size=(len(z), 20_000 // len(z)))]),
    "few discrete": lambda z, rng: z[:, :4].round().clip(-1, 1),
    "one-hot": lambda z, rng: pd.get_dummies(pd.DataFrame(z[:, :4].round()).astype(str)),
    "questionnaire": lambda z, rng: (z[:, :1] + 0.4 * z).round().clip(-2, 2),
    "sparse counts": lambda z, rng: rng.poisson(np.exp(z - 2)),
}


@dataclass(frozen=True)
class Case:
    """The arguments of an audit, and a column that a model can learn from."""

    shape: str
    X: pd.DataFrame
    y: Any
    signal: Any
    partition: Any
    groups: Any = None
    time: Any = None

    def check(self, *, fit: bool = False) -> audit.Audit:
        """Audit the case, with a simple model's predictions if `fit`."""
        model = Ridge() if self.y.dtype.kind == "f" else GaussianNB()
        run = validation.evaluate(model, self.signal, self.y, self.partition) if fit else None
        return audit.check(
            self.X, self.y, self.partition, groups=self.groups, time=self.time, run=run
        )


def clean(seed: int) -> Case:
    """Draw independent rows with no fault, and a partition that suits them."""
    rng = np.random.default_rng(seed)
    shape = list(SHAPES)[seed % len(SHAPES)]
    n, p = int(20 * 150 ** rng.random()), int(rng.integers(2, 21))
    z = rng.normal(size=(n, p)) + rng.choice([0, 1]) * rng.normal(size=(n, 1))
    task = rng.choice(["quantity", "classes", "rare class", "far apart"])
    y: Any
    if task == "quantity":
        y = z[:, 0] + rng.uniform(0.1, 1) * rng.normal(size=n)
    else:
        y = np.arange(n) % rng.integers(2, 5)
        y = rng.permutation(np.arange(n) < max(5, n // 20) if task == "rare class" else y) + 0
        # Cut into a few values, a column with classes far apart would be the class itself.
        far = task == "far apart" and list(SHAPES).index(shape) < 5
        z[:, 0] = rng.normal(size=n) + (y - y.mean()) * (rng.uniform(6, 20) if far else 2)
    X = pd.DataFrame(SHAPES[shape](z, rng)).rename(columns=str)
    case = Case(shape, X, y, z[:, :1], splits.kfold(y, 5, seed=seed))
    if task == "quantity" and seed % 2:
        return replace(case, partition=splits.forward(y, 3), time=np.arange(n) // 2)
    if task != "rare class" and n > 100 and seed % 2:
        groups = rng.integers(20, size=n)
        return replace(case, partition=splits.kfold(y, 3, groups=groups), groups=groups)
    return case


def planted(case: Case, rng: Rng) -> Iterator[tuple[str, str, Case, set[str]]]:
    """Yield each fault's code, its description, the faulty case and the columns to be named."""
    X, y, n = case.X, case.y, len(case.y)

    def added(**columns: Any) -> tuple[Case, set[str]]:
        return replace(case, X=X.assign(**columns)), set(columns)

    rows = np.append(np.arange(n), rng.choice(n, max(5, n // 10), replace=False))
    copied = Case(case.shape, X.iloc[rows], y[rows], None, splits.kfold(len(rows), 5))
    kind = "measured" if list(SHAPES).index(case.shape) < 5 else "discrete"
    yield "duplicate_rows", f"a tenth of the rows copied, {kind} columns", copied, set()
    shuffled = replace(case, partition=splits.kfold(n, 5))
    yield "shared_groups", "groups ignored", replace(shuffled, groups=np.arange(n) // 4), set()
    yield "shuffled_time", "time ignored", replace(shuffled, time=np.arange(n)), set()
    gaps = np.where(rng.random(n) < 0.2, np.nan, 3 - 0.7 * y)
    yield "target_leak", "a rescaled copy, a fifth missing", *added(leak=gaps)
    if y.dtype.kind == "f":
        a, b = rng.normal(size=(2, n))
        yield "target_leak", "a sum of three", *added(a=a, b=b, c=y - a - b)
        yield "target_leak", "the exponential", *added(leak=np.exp(y))
    else:
        slips = np.where(rng.random(n) < 0.01, rng.permutation(y), y)
        yield "target_leak", "a relabelling, 1% redrawn", *added(leak=[f"c{i}" for i in slips])
        fold = np.argsort(np.argsort(y, kind="stable")) * 3 // n
        blocks = [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(3)]
        yield "missing_class", "folds of sorted rows", replace(case, partition=blocks), set()
    yield "identifier", "a shuffled row number", *added(n=rng.permutation(n) + 1000)
    yield "identifier", "a text key", *added(k=[f"k{i:x}" for i in rng.integers(2**40, size=n)])
    noise = replace(case, signal=rng.normal(size=(n, 3)))
    yield "no_better_than_baseline", "a model of noise", noise, set()


def false_alarms(count: int, first: int = 0) -> dict[str, list[Case]]:
    """Return, for each code, the clean cases on which it was raised."""
    raised: dict[str, list[Case]] = {code: [] for code in CODES + SUSPICIONS}
    for case in map(clean, range(first, first + count)):
        for code in case.check(fit=True).codes:
            raised[code].append(case)
    return raised


def detections(count: int, first: int = 0) -> dict[tuple[str, str], tuple[int, int]]:
    """Return how often each fault was found with the right columns, and how often planted."""
    found: Counter[tuple[str, str]] = Counter()
    tried: Counter[tuple[str, str]] = Counter()
    for seed in range(first, first + count):
        for code, fault, case, columns in planted(clean(seed), np.random.default_rng([seed, 1])):
            findings = case.check(fit=code == "no_better_than_baseline")
            tried[code, fault] += 1
            found[code, fault] += any(
                f.code == code and set(f.columns) == columns for f in findings
            )
    return {key: (found[key], tried[key]) for key in sorted(tried)}


def _subjects(rng: Rng, likeness: float) -> tuple[pd.DataFrame, Any, Any]:
    """Draw 12 to 200 subjects of some 3 to 30 rows: the features, the labels, and who is who."""
    count, p = int(12 * 17 ** rng.random()), int(rng.integers(3, 20))
    who = np.repeat(np.arange(count), 2 + rng.poisson(rng.uniform(1, 5) ** 2, count))
    z = rng.normal(size=(count, p))[who] * likeness**0.5
    z += rng.normal(size=z.shape) * (1 - likeness) ** 0.5
    labels = rng.permutation(np.arange(count) % 2)
    return pd.DataFrame(z).add_prefix("x"), labels[who], who


# The code, what the table is, whether the code is due, and what the audit said.
Trial = tuple[str, str, bool, audit.Audit]


def grouped(rng: Rng) -> Iterator[Trial]:
    """Audit tables with groups that have no telling name, and with ordinary categories."""
    code, check = "possible_groups", audit.check_dependence
    X, y, who = _subjects(rng, 0.95)
    n, number = len(y), rng.choice(10**6, who.max() + 1, replace=False)[who]
    names = [f"rec_S{subject:02}_{i % 7}_{i}" for i, subject in enumerate(who)]
    yield code, "near-equal rows, a number for each subject", True, check(X.assign(c=number), y)
    yield code, "the subject inside a name", True, check(X.assign(c=names), y)
    yield "single_row_groups", "those names as the groups", True, check(X, y, groups=names)
    yield "single_row_groups", "the subjects as the groups", False, check(X, y, groups=who)
    X, y, who = _subjects(rng, 0.5)
    n, text = len(y), [f"k{subject}" for subject in who]
    yield code, "half-alike rows, a text for each subject", True, check(X.assign(c=text), y)
    yield code, "the same, numbered in order", True, check(X.assign(c=who), y)
    amount = rng.normal(size=n)[who] + rng.normal(0, 0.3, n)
    yield code, "the same, with a numeric target", True, check(X.assign(c=text), amount)
    guess = y ^ (rng.random(n) < np.where(rng.random(n) < 0.3, 0.9, 0.05)[who])
    table = pd.DataFrame({"c": who, "guess": guess})
    yield code, "predictions, a label for each subject", True, check(table, y, of_predictions=True)
    table["c"] = rng.permutation(who)
    yield code, "predictions, subjects not alike", False, check(table, y, of_predictions=True)

    n, p, regions = int(60 * 50 ** rng.random()), int(rng.integers(2, 12)), int(rng.integers(3, 21))
    region = rng.integers(regions, size=n)
    z = rng.normal(size=(n, p)) + rng.normal(0, 0.6, (regions, p))[region]
    signal = z[:, 0] + rng.normal(size=regions)[region] + rng.normal(size=n)
    X, y = pd.DataFrame(z).add_prefix("x"), signal > 0 if rng.random() < 0.5 else signal
    text = [f"r{i}" for i in region]
    yield code, "3 to 20 regions that shift features and target", False, check(X.assign(c=text), y)
    age = np.round(50 + 10 * z[:, 0])
    yield (
        code,
        "an age that every column follows",
        False,
        check(X.add(age / 3, axis=0).assign(c=age), age > 50),
    )
    apart = X.add(5 * region, axis=0).assign(c=text)
    yield code, "the class itself, classes far apart", False, check(apart, region)


def timed(rng: Rng) -> Iterator[Trial]:
    """Audit tables with a date or a row number, along which the rows are alike or are not."""
    code, check, n = "possible_time", audit.check_dependence, int(60 * 30 ** rng.random())
    days = pd.date_range("2020-01-01", periods=n)
    noise = pd.DataFrame(rng.normal(size=(n, 4))).add_prefix("x")
    walks = noise.cumsum()
    y, independent = walks.pop("x3"), noise.pop("x3") + noise["x0"]
    yield code, "random walks by date", True, check(walks.assign(c=days), y)
    yield code, "the same, with two classes", True, check(walks.assign(c=days), y > y.median())
    yield code, "the same, by row number", True, check(walks.assign(c=range(n)), y)
    shops = walks.assign(
        c=days[np.arange(n) % (n // 3)], shop=[f"s{i // (n // 3)}" for i in range(n)]
    )
    yield code, "three series in one table", True, check(shops, y)
    yield code, "independent rows by date", False, check(noise.assign(c=days), independent)
    order = np.argsort(independent)
    ranked = noise.iloc[order].assign(c=range(n)), independent.iloc[order]
    yield code, "a row number, sorted by the target", False, check(*ranked)


def coded(rng: Rng) -> Iterator[Trial]:
    """Audit numbers that mean something else than they seem to, and numbers that do not."""
    n, code = int(100 * 30 ** rng.random()), "possible_quantity"
    yield code, "Poisson counts", True, audit.check_classes(rng.poisson(rng.uniform(2, 7), n))
    yield code, "digits 0 to 9", False, audit.check_classes(rng.integers(10, size=n))
    uneven = rng.choice(10, n, p=rng.dirichlet([2] * 10))
    yield code, "ten classes of uneven sizes", False, audit.check_classes(uneven)
    gaps, pressure = rng.random(n) < rng.uniform(0.05, 0.3), rng.normal(120, 15, n).round()
    amounts = np.exp(rng.normal(4, rng.uniform(0.7, 2), n)).round()
    for table, faulty, column in (
        ("999 among blood pressures", True, np.where(gaps, 999, pressure)),
        ("0 among blood pressures", True, np.where(gaps, 0, pressure)),
        ("-1 among amounts", True, np.where(gaps, -1, amounts)),
        ("9 among ratings of 1 to 5", True, np.where(gaps, 9, rng.integers(1, 6, n))),
        ("0 among amounts", False, np.where(gaps, 0, amounts)),
        ("counts with extra zeros", False, np.where(gaps, 0, rng.poisson(rng.uniform(1, 6), n))),
        ("rounded changes about 0", False, rng.normal(rng.uniform(0, 5), 2, n).round()),
    ):
        yield (
            "possible_missing",
            table,
            faulty,
            audit.check(column[:, None], np.arange(n) % 2, None),
        )


def suspicions(count: int, first: int = 0) -> dict[tuple[str, str, bool], int]:
    """Count how often each table raised its code. A hit on groups or time must name the column."""
    raised: Counter[tuple[str, str, bool]] = Counter()
    for seed in range(first, first + count):
        for i, trials in enumerate((grouped, timed, coded)):
            for code, table, faulty, found in trials(np.random.default_rng([seed, 2 + i])):
                named = faulty and code in {"possible_groups", "possible_time"}
                raised[code, table, faulty] += any(
                    f.code == code and (f.columns == ("c",) or not named) for f in found
                )
    return dict(
        sorted(raised.items(), key=lambda row: (SUSPICIONS.index(row[0][0]), not row[0][2]))
    )


def bundled() -> Iterator[str]:
    """Audit real tables as a student would meet them, with their groups and times unannounced."""
    for name in ("iris", "penguins", "credit", "auto", "hypothyroid", "vowels", "bikes"):
        data = getattr(datasets, name)()
        X = data.X.assign(c=data.time if data.groups is None else data.groups)
        found = audit.check(X, data.y, splits.kfold(data.y))
        listed = (f"`{f.code}` {', '.join(map(str, f.columns))}".strip() for f in found)
        yield f"| {name} | {'; '.join(listed) or 'none'} |"


def growth() -> Iterator[str]:
    """Time audits of 50 columns, beside pandas finding the equal rows of the same table."""
    for n in (10_000, 100_000):
        rng = np.random.default_rng(0)
        X = pd.DataFrame(rng.normal(size=(n, 50))).iloc[rng.integers(n, size=n)]
        y = (X[0] + X[1] + X[2] ** 2).to_numpy()
        for partition in (splits.kfold(n), splits.leave_one_out(n)):
            start = time.perf_counter()
            X.duplicated()
            middle = time.perf_counter()
            audit.check(X, y, partition, groups=np.arange(n) // 5, time=np.arange(n))
            seconds = time.perf_counter() - middle
            tracemalloc.start()
            audit.check(X, y, partition, groups=np.arange(n) // 5, time=np.arange(n))
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            ratio = seconds / (middle - start)
            yield f"| {n:,} | {partition.kind} | {seconds:.2f} | {ratio:.1f} | {peak:.0f} |"


def main(count: int = 450, first: int = 0) -> None:
    """Print Markdown tables."""
    os.environ["COURSETOOLS_PROGRESS"] = "0"
    print(f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}\n")
    print(f"| Code | False alarms in {count} | Rows in those |\n|---|--:|---|")
    for code, cases in false_alarms(count, first).items():
        sizes = [len(case.y) for case in cases]
        print(f"| `{code}` | {len(cases)} | {f'{min(sizes)} to {max(sizes)}' if sizes else ''} |")
    print("\n| Code | Planted fault | Found |\n|---|---|--:|")
    for (code, fault), (found, tried) in detections(count, first).items():
        print(f"| `{code}` | {fault} | {found} of {tried} |")
    print("\n| Code | Table | Should be | Raised |\n|---|---|---|--:|")
    for (code, table, faulty), raised in suspicions(count, first).items():
        print(f"| `{code}` | {table} | {'raised' if faulty else 'quiet'} | {raised} of {count} |")
    print("\n| Bundled data, shuffled, with every column | Findings |\n|---|---|")
    print("\n".join(bundled()))
    print("\n| Rows | Partition | Seconds | × peer | Peak MB |\n|--:|---|--:|--:|--:|")
    print("\n".join(growth()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
