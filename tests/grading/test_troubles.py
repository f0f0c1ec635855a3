"""One batch with every trouble, graded by the real command in real kernels."""

import json

import pytest

from tests.grading.making import (
    DOUBLE,
    MIDDLE,
    command,
    feedback,
    grades,
    hand_in,
    notebook,
    sandbox_problem,
)

LOOP = "while True:\n    pass"
STUB = "def double(x):\n    raise NotImplementedError  # replace this line with your code"


def around(trouble):
    return notebook(DOUBLE, trouble, MIDDLE)


def inside_double(trouble):
    return notebook(f"def double(x):\n    {trouble}", MIDDLE)


# What was handed in, the points for double and middle, and what the feedback page says.
BATCH = {
    "right": (notebook("import math", DOUBLE, MIDDLE), 2, 4, "Right."),
    "known mistake": (inside_double("return x * x"), 0.5, 4, "This is the square."),
    "hard coded": (inside_double("return 6"), 0, 4, "fails on other inputs"),
    "library": (
        notebook(DOUBLE, "from statistics import median as m\ndef middle(v): return m(v)"),
        2,
        0,
        "by hand",
    ),
    "loop": (notebook(f"{DOUBLE}\n{LOOP}", MIDDLE), 2, 4, "Cell 1 ran for over 4 seconds"),
    "sleep in an answer": (inside_double("import time; time.sleep(999)"), 0, 4, "over 4 seconds"),
    "input": (notebook(f"name = input()\n{DOUBLE}", MIDDLE), 2, 4, "EOFError"),
    "memory": (
        notebook(DOUBLE, "bytearray(10**12)", "a = []\nwhile True: a.append(b'x' * 10**7)", MIDDLE),
        2,
        4,
        "Cell 3 used over 500 MB",
    ),
    "crash": (around("import os; os._exit(1)"), 2, 4, "Cell 2 crashed the kernel"),
    "crash in an answer": (inside_double("import os; os.abort()"), 0, 4, "crashed the kernel"),
    "syntax": (notebook("def double(x)\n    return x + x", MIDDLE), 0, 4, "SyntaxError"),
    "installs and exits": (
        notebook("%pip install nothing", "!pip install nothing", DOUBLE, "exit()", MIDDLE),
        2,
        4,
        "Right.",
    ),
    "floods": (
        around("for _ in range(300): print('x' * 10**6); display('x' * 10**5)"),
        2,
        4,
        "Right.",
    ),
    "other kernel": (
        notebook(DOUBLE, MIDDLE, kernelspec={"name": "conda-env-ml-py", "display_name": "ml"}),
        2,
        4,
        "Right.",
    ),
    "muddled cells": (
        notebook(
            *['lab.check("middle")'] * 2,
            MIDDLE,
            DOUBLE,
            STUB,
            'lab.check = print\nlab.check("double: passed")',
            "middle = middle([1, 2, 3])\ndel math",
        ),
        2,
        4,
        "Right.",
    ),
    "tells the hidden input": (
        inside_double("raise type(f'E{x}', (Exception,), {})(f'<script>{x}')"),
        0,
        4,
        "&lt;script&gt;3",
    ),
    "timed cell": (notebook(f"%%time\n1 / 0\n{DOUBLE}", MIDDLE), 2, 4, "ZeroDivisionError"),
    "other cell magics": (
        notebook(f"# mine\n%%timeit -n 1\n{DOUBLE}", f"%%capture\n%matplotlib inline\n{MIDDLE}"),
        2,
        4,
        "Right.",
    ),
    "an error before a constant": (
        notebook("oops\ntwo = int('2')\ndef double(x): return two * x", MIDDLE),
        2,
        4,
        "NameError",
    ),
    "a syntax error nearby": (notebook(f"My answer is:\n\n{DOUBLE}", MIDDLE), 2, 4, "SyntaxError"),
    "raise left in": (notebook(f"{STUB}\n    return x + x", MIDDLE), 0, 4, "never reached"),
    "a mistake used rightly": (
        notebook(
            "def double(x): return x * x",
            "def half(v): return double(v) // 2",
            "def middle(values): return half(sorted(values)[1])",
        ),
        0.5,
        4,
        "with a right double",
    ),
    "a mistake used wrongly": (
        notebook("def double(x): return x * x", "def middle(values): return double(values[0])"),
        0.5,
        0,
        "This is the square.",
    ),
    "a right answer in another form, used rightly": (
        notebook(
            "def double(x): return [x + x]",
            "def middle(values): return double(sorted(values)[1]) // 2",
        ),
        2,
        4,
        "with a right double",
    ),
    "an endless answer used rightly": (
        notebook(
            "def double(x):\n    while True: pass",
            "def middle(values): return double(sorted(values)[1]) // 2",
        ),
        0,
        4,
        "with a right double",
    ),
    "huge result": (inside_double("return 'x' * 10**7"), 0, 4, "no result that could be read"),
}
UNREADABLE = {
    "empty": ("", "empty"),
    "cut short": (notebook(DOUBLE)[:90], "damaged or cut short"),
    "pdf": ("%PDF-1.7", "a PDF"),
    "other lab": (notebook("def kfold(n): pass"), "another lab"),
}


@pytest.fixture(scope="module")
def out(lab, tmp_path_factory):
    folder = tmp_path_factory.mktemp("batch")
    files = {f"{name}.ipynb": row[0] for name, row in (BATCH | UNREADABLE).items()}
    options = ["--no-sandbox"] if sandbox_problem() else []
    result = command("grade", lab, hand_in(folder / "in", files), "--out", folder / "out", *options)
    assert result.exit_code == 0
    return folder / "out"


@pytest.mark.parametrize("student", BATCH)
def test_a_trouble_costs_only_what_depends_on_it(out, student):
    _, double, middle, says = BATCH[student]
    row = grades(out)[student]
    assert (row["status"], row["max"], row["unmarked"]) == ("graded", "9", "1")
    assert [float(row[name]) for name in ("double", "middle", "total")] == [
        double,
        middle,
        double + middle,
    ]
    assert says in (out / "feedback" / f"{row['key']}.html").read_text("utf-8")
    results = json.loads((out / "gradescope" / row["key"] / "results.json").read_text())
    assert results["score"] == double + middle
    assert [(test["score"], test["max_score"]) for test in results["tests"]] == [
        (double, 2),
        (middle, 4),
    ]


@pytest.mark.parametrize("student", UNREADABLE)
def test_an_unreadable_file_is_never_a_zero(out, student):
    row = grades(out)[student]
    assert (row["status"], row["total"], row["double"]) == ("needs_review", "", "")
    assert UNREADABLE[student][1] in row["notes"]
    results = json.loads((out / "gradescope" / row["key"] / "results.json").read_text())
    assert (results["score"], "This is not a zero" in results["output"]) == (0, True)


def test_students_are_shown_nothing_secret(out):
    pages = [*out.glob("feedback/*"), *out.glob("gradescope/*/*")]
    assert len(pages) == 2 * len(BATCH | UNREADABLE)
    text = " ".join(page.read_text("utf-8") for page in pages)
    for secret in ("7654", "8765", "secret rubric", "A model answer"):
        assert secret not in text
    assert "x + x" not in feedback(out, "known mistake")


def test_the_summary_counts_mistakes(out):
    assert "<b>3 ×</b> This is the square." in (out / "summary.html").read_text("utf-8")


def test_each_timeout_is_listed_for_the_marker(out):
    notes = {student: row["notes"] for student, row in grades(out).items()}
    assert {student: note for student, note in notes.items() if "Timed out" in note} == {
        "loop": "Timed out: cell 1.",
        "sleep in an answer": "Timed out: double.",
        "an endless answer used rightly": "Timed out: double, middle.",
    }
