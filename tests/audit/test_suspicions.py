"""Groups, time, counts and codes for missing values that nobody told the audit of."""

import numpy as np
import pandas as pd
import pytest

from coursetools import audit, datasets, splits
from coursetools.audit._likeness import intraclass

WHO = np.repeat(np.arange(20), 6)
VISIT = np.tile(np.arange(6), 20)
DAYS = pd.date_range("2024-01-01", periods=120)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def patients(rng):
    X = pd.DataFrame(rng.normal(size=(20, 4))[WHO] + rng.normal(0, 0.1, (120, 4)))
    return X, rng.permutation(np.arange(20) % 2)[WHO]


def found(*data, **more):
    return [(f.code, *f.columns) for f in audit.check_dependence(*data, **more)]


def test_the_intraclass_correlation_is_that_of_the_analysis_of_variance(rng):
    values = pd.Series(rng.normal(size=20)[WHO] + rng.normal(size=120))
    expected = 1 - values.groupby(WHO).var().mean() / values.var()
    assert intraclass(values.to_numpy()[:, None], WHO).correlation == pytest.approx(expected)


@pytest.mark.parametrize(
    "column",
    [WHO, WHO * 7919 % 1000, np.where(VISIT, WHO, np.nan), pd.Categorical(WHO), WHO.astype(str)],
)
def test_groups_are_found_however_they_are_written(patients, column, rng):
    X, y = patients
    order = rng.permutation(120)
    X = X.assign(age=rng.integers(30, 60, 20)[WHO], c=column)
    assert found(X.iloc[order], y[order]) == [("possible_groups", "c")]


@pytest.mark.parametrize(
    "form",
    [
        "rec_S{0:02}_{1}",
        "{1}-p{0}.wav",
        "S{0}T{1}",
        "data/{0}/x{1}.png",
        "A{0:02}{1}",
        "Subject {0} trial {1}",
        "03-01-0{1}-01-02-01-{0:02}.wav",
    ],
)
def test_the_subject_is_found_in_a_name(patients, form):
    X, y = patients
    names = pd.Series(map(form.format, WHO, VISIT))
    [finding] = audit.check_dependence(X.assign(c=names), y)
    assert (pd.factorize(names.str.extract(finding.value)[0])[0] == WHO).all()


def test_only_groups_that_a_split_divides_are_a_fault(patients):
    X, y = patients[0].assign(c=WHO), patients[1]
    assert audit.check(X, y, splits.kfold(y)).codes == ("possible_groups",)
    assert not audit.check(X, y, splits.kfold(y, 5, groups=WHO))
    assert not found(X, y, groups=WHO)
    assert not found(X, y, time=WHO)
    assert found(X, y, time=VISIT) == [("possible_groups", "c")]
    assert found(X, y, groups=np.arange(120) // 2) == [("possible_groups", "c")]


def test_the_speakers_are_found_although_each_says_every_vowel():
    data = datasets.vowels()
    assert found(data.X.assign(c=data.groups), data.y) == [("possible_groups", "c")]


def test_categories_and_telling_names_are_no_groups_by_themselves(rng):
    region = rng.integers(6, size=120)
    X = pd.DataFrame(rng.normal(size=(120, 3)) + region[:, None] / 2)
    X = X.assign(
        region=[f"r{i}" for i in region], patient_id=WHO, file=[f"f_{i}" for i in range(120)]
    )
    assert not found(X, region + rng.normal(size=120))
    assert not found(X, region)


def test_errors_that_come_in_groups_are_found_among_predictions(rng):
    y = rng.integers(2, size=120)
    wrong = rng.random(120) < np.where(WHO % 3, 0.05, 0.9)
    assert found(pd.DataFrame({"c": WHO, "p": y ^ wrong}), y, of_predictions=True) == [
        ("possible_groups", "c")
    ]
    shuffled = pd.DataFrame({"c": WHO, "p": y ^ rng.permutation(wrong)})
    assert not found(shuffled, y, of_predictions=True)


@pytest.mark.parametrize(
    "clock", [DAYS, DAYS.date, DAYS.strftime("%Y-%m-%d"), DAYS.strftime("%d/%m/%Y"), range(120)]
)
def test_time_is_found_only_where_near_rows_are_alike(clock, rng):
    steps = pd.DataFrame(rng.normal(size=(120, 3)))
    y = steps.pop(2)
    X = steps.cumsum().assign(c=clock)
    assert found(X, y.cumsum()) == [("possible_time", "c")]
    assert not found(X, y)
    assert "possible_time" not in audit.check(X, y.cumsum(), splits.forward(120)).codes


def test_a_file_that_is_only_sorted_is_no_series():
    for data in (datasets.iris(), datasets.penguins()):
        assert not found(data.X.assign(n=range(len(data.y))), data.y)


def test_counts_are_told_from_digits(rng):
    assert audit.check_classes(rng.poisson(4, 200)).codes == ("possible_quantity",)
    assert not audit.check_classes(rng.integers(10, size=200))
    assert not audit.check_classes(np.repeat(range(8), [500] + [20] * 7))
    assert not audit.check_classes([f"type {i}" for i in rng.poisson(4, 200)])


def test_codes_for_missing_are_told_from_honest_values(rng):
    gaps, pressure = np.arange(200) % 8 == 0, rng.normal(120, 15, 200).round()
    X = pd.DataFrame(
        {
            "a": np.where(gaps, 999, pressure),
            "b": pd.array(np.where(gaps, 0, pressure), dtype="Int64"),
            "c": np.where(gaps, -1, rng.uniform(0, 5, 200)),
            "visits": np.where(gaps, 0, rng.poisson(2, 200)),
            "spent": np.where(gaps, 0, rng.lognormal(3, 1, 200)),
            "age": np.where(gaps, 99, rng.integers(60, 99, 200)),
        }
    )
    y = pd.Series(np.where(np.arange(200) % 9, rng.normal(size=200), -999), name="y")
    findings = [f for f in audit.check(X, y, None) if f.code == "possible_missing"]
    assert {f.value: (*f.columns, f.grave) for f in findings} == {
        **{"999": ("a", False), "0": ("b", False), "-1": ("c", False), "-999": ("y", True)}
    }
