"""What students' code can reach, tried on files and a loopback server that these tests set up."""

import shutil
import socket
import sys
from pathlib import Path

import psutil
import pytest

from coursetools.grading import _sandbox
from coursetools.grading._kernel import Conditions, Kernel, StoppedError
from coursetools.grading._sandbox import Sandbox
from tests.grading.making import DOUBLE, MIDDLE, command, grades, hand_in, notebook
from tests.lessons.reading import ROOT


@pytest.fixture
def start():
    kernels = []

    def start(sandbox):
        kernels.append(Kernel(Conditions(sandbox, 30, 1000), [], ""))
        return kernels[-1]

    yield start
    for kernel in kernels:
        kernel.close()


def test_what_works_without_the_sandbox_fails_inside_it(sandboxed, start, tmp_path, monkeypatch):
    (tmp_path / "other student.ipynb").write_text("theirs")
    monkeypatch.setenv("GRADERS_SECRET", "1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            f"import socket; socket.create_connection({server.getsockname()!r}, 5)",
            f"open({str(tmp_path / 'other student.ipynb')!r}).read()",
            f"open({str(ROOT / 'instructor/lab1_splitting/cases.py')!r}).read()",
            f"open({str(tmp_path / 'grades.csv')!r}, 'w').close()",
            "import os; os.environ['GRADERS_SECRET']",
        ]
        free, confined = start(None), start(Sandbox.open([]))
        assert [free.run(code) for code in attempts] == [""] * 5
        errors = [confined.run(code).partition(":")[0] for code in attempts]
    assert errors == ["ConnectionRefusedError", *["FileNotFoundError"] * 3, "KeyError"]


def test_the_scratch_folder_is_private_and_bounded_and_all_else_is_read_only(sandboxed, start):
    sandbox = Sandbox.open([])
    first, second = start(sandbox), start(sandbox)
    assert first.run("open('mine.txt', 'w').close()") == ""
    assert second.run("open('mine.txt')").startswith("FileNotFoundError")
    for place in (sys.prefix, ROOT / "coursetools", "/", "/dev"):
        assert "Read-only" in first.run(f"open({str(Path(place) / 'new.txt')!r}, 'w')")
    processes = "import psutil; assert len(psutil.pids()) == 2"  # bubblewrap's, and its own
    assert [first.run(processes), second.run(processes)] == ["", ""]
    assert "No space" in first.run("for i in range(30): open(f'{i}', 'wb').write(bytes(10**7))")


def test_a_private_folder_is_hidden_even_among_the_libraries(
    sandboxed, start, tmp_path, monkeypatch
):
    hand_in(tmp_path, {"library.txt": "", "lab/cases.py": "", "batch.zip": "theirs"})
    monkeypatch.setattr(_sandbox, "_SYSTEM", [*_sandbox._SYSTEM, str(tmp_path)])
    kernel = start(Sandbox.open([tmp_path / "lab", tmp_path / "batch.zip"]))
    names = ["library.txt", "lab/cases.py"]
    assert [bool(kernel.run(f"open({str(tmp_path / n)!r})")) for n in names] == [False, True]
    assert kernel.run(f"assert open({str(tmp_path / 'batch.zip')!r}).read() == 'theirs'")


def test_too_many_processes_end_the_kernel_and_themselves(sandboxed, start):
    kernel = start(Sandbox.open([]))
    kernel.run("import subprocess; sleeper = subprocess.Popen(['sleep', '99'])")
    family = kernel.process.children(recursive=True)
    with pytest.raises(StoppedError, match="over 32 processes"):
        kernel.run("[subprocess.Popen(['sleep', '99']) for _ in range(40)]; sleeper.wait()")
    kernel.close()
    assert not [p for p in psutil.wait_procs(family, timeout=3)[1] if p.status() != "zombie"]


def test_output_that_gets_round_the_silencing_is_bounded(start):
    with pytest.raises(StoppedError, match="too much output"):
        start(None).run("import os\nfor _ in range(9): os.write(4, b'x' * 10**6)")


def test_without_bubblewrap_it_asks_first_and_still_limits_time(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    slow = notebook(DOUBLE, "import time; time.sleep(999)", MIDDLE)
    arguments = [
        "grade",
        lab,
        hand_in(tmp_path / "in", {"a.ipynb": slow}),
        "--out",
        tmp_path / "out",
    ]
    refused = command(*arguments)
    assert (refused.exit_code, "--no-sandbox" in refused.output) == (2, True)
    command(*arguments, "--no-sandbox", "--time-limit", 2)
    assert grades(tmp_path / "out")["a"]["total"] == "6"
    assert "ran for over 2 seconds" in (tmp_path / "out/summary.html").read_text("utf-8")
