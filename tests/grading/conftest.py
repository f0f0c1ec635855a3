import pytest

from coursetools.grading import _attempt
from coursetools.labs._scoring import rehearse
from tests.grading.making import command, hand_in, make_lab, sandbox_problem


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return make_lab(tmp_path_factory.mktemp("anywhere") / "tiny")


@pytest.fixture(scope="session")
def sandboxed():
    """Skip on a user's machine that has no sandbox, but never in CI."""
    if problem := sandbox_problem():
        pytest.skip(problem)


@pytest.fixture
def runs(monkeypatch):
    """Mark the tests' own harmless code in this process, and list each notebook that is run."""
    seen = []

    def run(lab, cells, conditions, alone):
        seen.append("\n".join(cell.source for cell in cells if cell.kind == "code"))
        return _attempt.Outcome({q.name: rehearse(lab, q, seen[-1]) for q in lab.coding})

    monkeypatch.setattr(_attempt, "run", run)
    return seen


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def grade(lab, tmp_path, out, runs):
    """Add files to a folder of submissions, and grade it."""

    def grade(files=None, *options, batch="in", fails=False):
        source = hand_in(tmp_path / batch, files or {})
        result = command("grade", lab, source, "--out", out, "--no-sandbox", "--jobs", 1, *options)
        assert bool(result.exit_code) == fails, result.output
        return result.output

    return grade
