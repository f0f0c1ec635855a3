import pytest

from coursetools.grading import _attempt
from coursetools.labs._scoring import rehearse
from tests.grading.making import make_lab, sandbox_problem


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

    def run(lab, cells, conditions):
        seen.append("\n".join(cell.source for cell in cells if cell.kind == "code"))
        return {question.name: rehearse(lab, question, seen[-1]) for question in lab.coding}, []

    monkeypatch.setattr(_attempt, "run", run)
    return seen
