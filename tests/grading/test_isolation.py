"""What students' code can reach, tried on files and a loopback server that these tests set up."""

import contextlib
import os
import shutil
import socket
import sys
from pathlib import Path

import psutil
import pytest

from coursetools.grading import _sandbox
from coursetools.grading._kernel import Conditions, Kernel, StoppedError, forking
from coursetools.grading._sandbox import Sandbox
from tests.grading.making import DOUBLE, MIDDLE, command, grades, hand_in, notebook, totals
from tests.lessons.reading import ROOT


@pytest.fixture(params=[False, True], ids=["new", "forked"])
def start(request):
    with contextlib.ExitStack() as leave:
        shared = {}

        def start(sandbox, forked=request.param):
            conditions = Conditions(sandbox, 30, 1000)
            if sandbox and forked:
                if id(sandbox) not in shared:
                    shared[id(sandbox)] = leave.enter_context(forking(conditions, []))
                conditions = shared[id(sandbox)]
                if not conditions.server and not os.environ.get("COURSETOOLS_REQUIRE_SANDBOX"):
                    pytest.skip("this machine forbids a sandbox within a sandbox")
                assert conditions.server
            return leave.enter_context(contextlib.closing(Kernel(conditions, [], "")))

        yield start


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
    assert "No space" in first.run("for i in range(30): open(f'{i}', 'wb').write(bytes(10**7))")


def test_no_kernel_shares_a_namespace_a_process_or_a_file_with_another(sandboxed, start):
    sandbox = Sandbox.open([])
    kernels = [start(sandbox), start(sandbox)]
    families = [kernel.process.children(recursive=True) for kernel in kernels]
    for kind in ("cgroup", "ipc", "mnt", "net", "pid", "user", "uts"):
        groups = [*families, [psutil.Process()]]
        inside = [{Path(f"/proc/{p.pid}/ns/{kind}").readlink() for p in group} for group in groups]
        assert ([len(each) for each in inside], len(set.union(*inside))) == ([1, 1, 1], 3)
    for kernel, family in zip(kernels, families, strict=True):
        assert kernel.run(f"import psutil; assert len(psutil.pids()) == {len(family)}") == ""
    held = [
        {str(fd.readlink()) for p in family for fd in Path(f"/proc/{p.pid}/fd").iterdir()}
        for family in families
    ]
    assert held[0] & held[1] <= {"/dev/null", "anon_inode:[eventfd]"}
    assert {name.partition(":")[0] for name in held[0]} <= {"/dev/null", "anon_inode", "pipe"}


def test_a_kernel_has_no_privileges_and_can_gain_none(sandboxed, start):
    kernel = start(Sandbox.open([]))
    kernel.run("import os; status = dict(s.split(':', 1) for s in open('/proc/self/status'))")
    for name in ("CapInh", "CapPrm", "CapEff", "CapBnd", "CapAmb"):
        assert kernel.run(f"assert int(status[{name!r}], 16) == 0") == "", name
    assert kernel.run("assert int(status['NoNewPrivs'])") == ""
    assert kernel.run("assert os.statvfs('/proc/self/exe').f_flag & os.ST_RDONLY") == ""
    nested = "import subprocess; subprocess.run(['unshare', '--user', 'true'], check=True)"
    assert kernel.run(nested).startswith("CalledProcessError")


def test_a_batch_is_graded_where_kernels_cannot_be_forked(sandboxed, lab, tmp_path, monkeypatch):
    monkeypatch.setattr(Sandbox, "wrap_trusted", lambda self, command: ["false"])
    files = {"a.ipynb": notebook(DOUBLE, MIDDLE), "b.ipynb": notebook(DOUBLE)}
    command("grade", lab, hand_in(tmp_path / "in", files), "--out", tmp_path / "out", "--jobs", 1)
    assert totals(tmp_path / "out") == {"a": "6", "b": "2"}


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
