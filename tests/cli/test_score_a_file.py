import json

import pytest
from click.testing import CliRunner

from coursetools.cli import main
from tests.report.making import Parsed, assert_reproduced, run_listing

CANCER = "truth,said,p\ncancer,Cancer,.9\ncancer,healthy,.4\nhealthy,cancer,.5\n"
CANCER += "healthy,healthy,.2\nhealthy,healthy,.1\n"


@pytest.fixture
def score(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(table, arguments):
        (tmp_path / "p.csv").write_text(table)
        done = CliRunner().invoke(main, ["score", "p.csv", "--json", *arguments.split()])
        assert done.exit_code in {0, 2}, repr(done.exception)
        return (
            done.stderr if done.exit_code else json.loads(done.stdout, parse_constant=pytest.fail)
        )

    return run


def estimates(found):
    return {name: metric["estimate"] for name, metric in found["metrics"].items()}


def test_labels_and_scores_with_the_listing(score, tmp_path):
    flags = "--actual truth --predicted said --score p --positive CANCER --report r.html"
    found = score(CANCER, flags)
    assert estimates(found) == pytest.approx(
        {"accuracy": 0.6, "balanced_accuracy": 7 / 12, "auc": 5 / 6, "recall": 0.5, "f1": 0.5}
        | {"precision": 0.5, "specificity": 2 / 3, "average_precision": 5 / 6, "brier": 0.134}
    )
    listing = Parsed((tmp_path / "r.html").read_text(encoding="utf-8")).listing
    assert_reproduced(run_listing(listing), {"predictions": found["metrics"]})


def test_numbers_with_groups_and_time(score, tmp_path):
    table = "y;fit;who;day\n10;12,0;a;2024-01-03\n20;20;b;2024-01-01\n30;26;b;2024-01-02\n"
    found = score(table, "--actual y --predicted fit --task regression --groups who --time day")
    assert estimates(found) == pytest.approx({"rmse": (20 / 3) ** 0.5, "mae": 2, "r2": 0.9})
    assert "over groups and periods" in found["methods"]


def test_fractional_predictions_of_a_rating_are_a_regression(score):
    assert score("a,b\n1,1.5\n2,2.5\n3,2.5\n", "--actual a --predicted b")["task"] == "regression"


def test_an_undefined_metric_is_null_with_its_reason(score):
    found = score("a,b\n1,0\n1,0\n0,0\n", "--actual a --predicted b")
    assert found["metrics"]["precision"] == dict.fromkeys(["estimate", "low", "high"]) | {
        "method": "wilson",
        "reason": "no row was predicted 1",
    }
    assert estimates(found)["f1"] == 0


@pytest.mark.parametrize(
    ("table", "flag", "code"),
    [
        ("a,b\n" + "1,.1\n0,.9\n" * 10, "--score", "reversed_scores"),
        ("a,b\n" + "1,1\n1,0\n0,1\n0,0\n" * 10, "--predicted", "no_better_than_baseline"),
        ("a,b\n1,1\n0,0\n1,\n0,0\n", "--predicted", "missing_predictions"),
        ("a,b\n1,.9\n1,.2\n", "--score", "single_class"),
        ("a,b\n" + "1,1\n2,2\n" * 10 + "2,0\n", "--predicted", "unknown_class"),
    ],
)
def test_findings(score, table, flag, code):
    assert score(table, f"--actual a {flag} b")["findings"][0]["code"] == code


@pytest.mark.parametrize(
    ("table", "arguments", "message"),
    [
        (CANCER, "--actual truth", "--predicted, --score or both"),
        (CANCER, "--actual truth --score p", "The labels are 'cancer', 'healthy'"),
        (CANCER, "--actual truth --score said", "line 2"),
        (CANCER, "--actual truth --predicted p", "--score"),
        (CANCER, "--actual truth --predicted truth", "Name two columns"),
        (CANCER, "--actual truth --predicted sad", "Did you mean 'said'"),
        (CANCER, "--actual truth --predicted said --report p.csv", "the file of data itself"),
        ("a,b\n1,.9\n0,.2\n", "--actual a --predicted b", "like scores"),
        ("a,b\n1.5,.9\n0,.2\n", "--actual a --score b", "holds a quantity"),
    ],
)
def test_refusals(score, table, arguments, message):
    assert message in score(table, arguments)


def test_two_columns_of_predictions_are_both_scored_and_compared(score, tmp_path):
    table = "y,old,new\n" + "".join(
        f"{i % 2},{i % 2 if i < 30 else 1},{i % 2}\n" for i in range(80)
    )
    found = score(table, "--actual y --predicted old --predicted new --metric mcc --report r.html")
    [pair] = found["comparisons"]
    assert (found["best"], pair["b"], pair["adjusted_p_value"] < 0.001) == ("new", "old", True)
    listing = Parsed((tmp_path / "r.html").read_text(encoding="utf-8")).listing
    models = {name: model["metrics"] for name, model in found["models"].items()}
    assert_reproduced(run_listing(listing), models)
    assert "in the same order" in score(
        table, "--actual y --predicted old --predicted new --score old"
    )
    assert "--actual is given more" in score(table, "--actual y --actual old --predicted new")


def test_a_group_may_be_part_of_a_name(score, tmp_path):
    table = "y,said,file\n" + "".join(f"{i % 2},1,rec_S{i // 6}_{i}\n" for i in range(72))
    flags = "--actual y --predicted said --groups file --group-pattern"
    found = score(table, rf"{flags} _(S\d+)_ --report r.html")
    assert "72 rows from 12 groups" in found["methods"]
    assert [row["recall"]["estimate"] for row in found["by_class"]] == [0, 1]
    listing = Parsed((tmp_path / "r.html").read_text(encoding="utf-8")).listing
    assert_reproduced(run_listing(listing), {"predictions": found["metrics"]})
    assert "finds nothing in 'rec_S0_0'" in score(table, f"{flags} S1")


def test_a_stray_probability_is_named_by_its_line(score):
    found = score("y,p\n0,0.1\n1,\n1,1.00001\n0,0.4\n", "--actual y --score p")
    assert "line 4 has the score 1.00001" in " ".join(found["notes"])


def test_groups_are_found_among_the_other_columns(score):
    rows = (
        f"{4000 + 7 * (i // 6)},{i // 6 % 2},{i // 6 % 2 if i // 6 % 5 else 1 - i // 6 % 2}\n"
        for i in range(120)
    )
    table = "MRN,y,said\n" + "".join(rows)
    [finding] = score(table, "--actual y --predicted said")["findings"]
    assert (finding["code"], finding["columns"]) == ("possible_groups", ["MRN"])
    assert score(table, "--actual y --predicted said --groups MRN")["findings"] == []
