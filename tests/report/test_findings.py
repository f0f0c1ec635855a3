"""Files whose score flatters, and what a report says about them."""

import re

import numpy as np
import pandas as pd
import pytest

from coursetools import report
from coursetools.datasets import Dataset
from coursetools.report import _columns, _target
from coursetools.report._remarks import HEADINGS, Remarks, is_grave
from tests.report.making import people

WHO = np.repeat(np.arange(20), 6)


def patients(**columns):
    """Twenty patients with six near-equal rows each, and a random label."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(20, 4))[WHO] + rng.normal(0, 0.05, (120, 4)))
    y = pd.Series(rng.permutation(["ill", "well"] * 10)[WHO], name="health")
    return X.add_prefix("x").assign(**columns), y


def suspected(X, y, groups=None, **more):
    remarks = Remarks()
    _columns.suspect_dependence(X, y, y.dtype.kind != "f", groups, None, remarks, **more)
    assert all(finding.code in HEADINGS for finding in remarks.findings)
    return remarks.findings


def test_a_perfect_score_on_patients_is_doubted_once():
    result = report.evaluate(Dataset(*patients(MRN=WHO * 7919 % 1000)), "neighbours")
    assert result.metrics["accuracy"].estimate > 0.9
    [found] = result.findings
    assert (found.code, found.columns, is_grave(found)) == ("possible_groups", ("MRN",), True)
    assert "--groups MRN" in found.message


def test_the_pattern_that_is_suggested_captures_the_subject():
    X, y = patients(file=[f"rec_S{who:02}_{i % 6}" for i, who in enumerate(WHO)])
    [ungrouped], [misgrouped] = suspected(X, y), suspected(X.drop(columns="file"), y, X["file"])
    assert (ungrouped.code, misgrouped.code) == ("possible_groups", "single_row_groups")
    for found in (ungrouped, misgrouped):
        assert is_grave(found)
        assert "--groups file" in found.message
        pattern = re.search("--group-pattern '(.*)'", found.message)[1]
        assert (pd.factorize(X["file"].str.extract(pattern)[0])[0] == WHO).all()


def test_predictions_for_the_same_patients_are_not_independent():
    _, y = patients()
    table = pd.DataFrame({"MRN": WHO + 4000, "predicted": y.where(WHO > 5, "ill")})
    [found] = suspected(table, y, of_predictions=True)
    assert (found.code, found.columns) == ("possible_groups", ("MRN",))
    assert "too narrow" in found.effect
    assert not suspected(table[[]], y, table["MRN"], of_predictions=True)
    [found] = suspected(table[[]], y, pd.Series(range(120)), of_predictions=True)
    assert found.code == "single_row_groups"


def test_random_walks_are_sent_to_a_forward_split():
    walks = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)).cumsum(axis=0))
    X = walks[[0, 1]].add_prefix("x").assign(day=pd.date_range("2024-01-01", periods=200))
    [found] = suspected(X, walks[2])
    assert (found.code, is_grave(found)) == ("possible_time", True)
    assert "--time day" in found.message


def test_counts_are_pointed_out_unless_the_task_was_given():
    counts = pd.Series(np.random.default_rng(0).poisson(4, 300))
    guessed, told = Remarks(), Remarks()
    _target.choose_task(counts, "'visits'", None, guessed)
    _target.choose_task(counts, "'visits'", "classification", told)
    assert "--task regression" in guessed.findings[0].message
    assert not told.findings


def test_a_code_for_missing_is_named_and_one_copied_row_comes_last():
    data = people(40, pressure=np.where(np.arange(40) % 8, 100 + np.arange(40) % 23, 999))
    rows = np.r_[0:40, 1]
    copied = Dataset(data.X.iloc[rows].reset_index(drop=True), data.y.iloc[rows].to_numpy())
    first, *_, last = report.evaluate(copied, "bayes").findings
    assert (first.code, first.columns) == ("possible_missing", ("pressure",))
    assert "--missing 999" in first.message
    assert (last.code, is_grave(last)) == ("duplicate_rows", False)


def test_prose_is_not_recommended_as_a_category():
    X, _ = patients(review=[f"I would give it {i} stars" for i in range(120)])
    features = _columns.choose(X, (), (), None, remarks := Remarks())
    assert features.dropped == {"review": "text"}
    assert "TfidfVectorizer" in remarks.notes[0]
    assert "--keep" not in remarks.notes[0]


@pytest.mark.parametrize(
    ("classes", "sizes", "likely"),
    [
        (("bought", "left"), (90, 10), "left"),
        (("No", "Yes"), (10, 90), "Yes"),
        (("not spam", "spam"), (10, 90), "spam"),
        (("benign", "malignant"), None, "malignant"),
        ((-1, 1), (50, 50), "1"),
    ],
)
def test_the_positive_class_that_is_suggested(classes, sizes, likely):
    assert _target.choose_positive(classes, None, remarks := Remarks(), sizes=sizes) is None
    assert f"--positive {likely})" in remarks.notes[0]
