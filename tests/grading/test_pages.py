"""What the feedback and the summary say."""

import json
import re

import pytest

from coursetools.labs._folder import load
from tests.grading.making import (
    DOUBLE,
    MIDDLE,
    RIGHT,
    command,
    feedback,
    hand_in,
    notebook,
    totals,
    type_in,
)
from tests.lessons.reading import ROOT

SQUARE = notebook("def double(x): return x * x", MIDDLE, answer="My reason.")
LAB = ROOT / "instructor" / "lab1_splitting"


def test_feedback_shows_all_of_it_in_order_also_where_points_were_typed(grade, out):
    grade({"al.ipynb": SQUARE})
    assert "secret rubric" not in feedback(out, "al")
    type_in(out / "written.csv", "al", mark="1", comment="Say more.")
    grade()
    type_in(out / "grades.csv", "al", double="1", why="2", **{"comment to student": "Well tried."})
    grade()
    parts = ["7 of 9", "Well tried.", "return x * x", "This is the square.", "Set this mark to 1"]
    parts += ["Chapter 2", "sorted(values)", "Explain.", "My reason.", "secret rubric", "Say more."]
    assert re.search(".*".join(map(re.escape, parts)), feedback(out, "al"), re.DOTALL)


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_code_in_the_wrong_kind_of_cell_is_pointed_out(lab, tmp_path, out, kind):
    cells = [{"cell_type": kind, "source": f"```python\n{DOUBLE}\n```"}]
    source = hand_in(tmp_path / "in", {"al.ipynb": json.dumps({"cells": cells})})
    said = command("grade", lab, source, "--out", out, "--no-sandbox").output
    assert "Code in a Markdown cell, which was not run: al (double)" in said
    assert feedback(out, "al").count("in a Markdown or raw cell") == 1


def test_the_summary_names_what_to_teach_again_and_ignores_short_twins(grade, out):
    said = grade({"al.ipynb": SQUARE, "bo.ipynb": SQUARE, "cy.ipynb": RIGHT})
    summary = (out / "summary.html").read_text("utf-8")
    assert re.search(r">2</td><td>This is the square\..*See Chapter 2, on doubling", summary)
    assert ("Alike" in summary, "The same as" in said) == (False, False)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Lab 1, handed in as the solution in disguise, as twins, and by a group."""
    lab, folder = load(LAB), tmp_path_factory.mktemp("lab1")
    others = [question.also_right for question in lab.coding]
    mixed = [q.also_right if i % 2 else q.solution for i, q in enumerate(lab.coding)]
    disguised = [
        re.sub(r"\b(rows|rng|test)\b", r"my_\1", q.solution).replace(":\n", ':\n    "Mine."\n', 1)
        for q in lab.coding
    ]
    twin = [re.sub(r"\bleft\b", "remaining", code) + "# all my own\n" for code in others]
    files = {"al_1_11": disguised, "bo_2_12": others, "cy_3_13": twin}
    files |= {"di_4_14": mixed, "ed_5_14": mixed}
    source = hand_in(folder / "in", {f"{n}_a.ipynb": notebook(*code) for n, code in files.items()})
    command("grade", LAB, source, "--out", folder / "out", "--no-sandbox")
    return folder / "out"


@pytest.mark.slow
def test_copies_are_listed_and_lose_nothing(graded):
    summary = re.sub("<[^>]*>", "", (graded / "summary.html").read_text("utf-8"))
    assert re.findall("Code, the same as (.*)", summary) == [
        "the published solution: al",
        "each other: bo; cy",
    ]
    assert set(totals(graded).values()) == {"20"}


@pytest.mark.slow
def test_the_pages_fit_a_phone(graded, browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    for path in [graded / "summary.html", *graded.glob("feedback/*")]:
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    titles = page.locator("section h2 span:first-child").all_inner_texts()
    assert [title.split()[1] for title in titles] == list("123456789")
    assert page.locator("math").count() > 0
