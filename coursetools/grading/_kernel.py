"""One student's kernel: started apart, driven by nbclient, and killed when it breaks a limit."""

import contextlib
import json
import logging
import math
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
import psutil
import zmq
import zmq.asyncio
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import write_connection_file
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionComplete

import coursetools
from coursetools.grading._sandbox import Sandbox
from coursetools.labs._quick import GRADING

MOST_PROCESSES = 32
MOST_OUTPUT = 5_000_000  # bytes that may reach the grader from one cell
STARTING_SECONDS = 120
_GLANCE = 0.1  # seconds between the watchdog's looks
_OPTIONS = ["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False"]
# Most of a kernel's life goes on imports. They are quicker with no debugger, and rarer collections.
_LAUNCH = """
import gc, os, sys
sys.path += os.environ["COURSETOOLS_PATH"].split(os.pathsep)
sys.modules["debugpy"] = None
gc.set_threshold(100_000)
from ipykernel.kernelapp import main
main()
"""
_SILENT = logging.Logger("grading", logging.CRITICAL)


class StoppedError(Exception):
    """The kernel is gone. The message completes the sentence "The cell ..."."""


@dataclass(frozen=True)
class Conditions:
    """What every kernel of a batch runs under."""

    sandbox: Sandbox | None
    seconds: float
    megabytes: int
    cancelled: threading.Event


def _environment(home: Path | str, inherited: bool) -> dict[str, str]:
    """None of the grader's own variables reach a sandbox, as they may hold its secrets."""
    paths = [
        str(Path(coursetools.__file__).parent.parent),
        *(p for p in sys.path if p.endswith("-packages")),
    ]
    return {
        **(os.environ if inherited else {"PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin"}),
        **dict.fromkeys(["HOME", "TMPDIR", "IPYTHONDIR", "MPLCONFIGDIR"], str(home)),
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
        **dict.fromkeys([GRADING, "PIP_NO_INDEX", "PIP_REQUIRE_VIRTUALENV", "PYTHONUTF8"], "1"),
        # With no sandbox to end it, a kernel must notice by itself that the grader has died.
        **({"JPY_PARENT_PID": str(os.getpid())} if inherited and os.name != "nt" else {}),
        "COURSETOOLS_PROGRESS": "0",
        "LOKY_MAX_CPU_COUNT": "1",
        "MPLBACKEND": "agg",
        "PYTHONHASHSEED": "0",
        "COURSETOOLS_PATH": os.pathsep.join(paths),
    }


class _Connection(AsyncKernelClient):
    kernel: "Kernel"

    async def is_alive(self) -> bool:
        return self.kernel.process.poll() is None

    _async_is_alive = is_alive


class _Driver(NotebookClient):
    """Keeps a cell's printed text, up to a limit, and nothing else that the kernel sends."""

    kernel: "Kernel"
    text = ""

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> None:
        if msg["msg_type"] == "status" and msg["content"]["execution_state"] == "idle":
            raise CellExecutionComplete
        if msg["msg_type"] == "stream":
            self.text += msg["content"]["text"]
            if len(self.text) > MOST_OUTPUT:
                self.kernel.kill("produced too much output")
                raise CellExecutionComplete


class Kernel:
    """A Python kernel. Whatever kernel a notebook names, it gets this one."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions, self._deadline, self._why = conditions, math.inf, ""
        self._allowed = 0.0
        self._cleanup = contextlib.ExitStack()
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> None:
        sandbox, leave = self._conditions.sandbox, self._cleanup
        folder = Path(leave.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        # Sockets that are files, since the sandbox has no network, not even to this machine.
        address: dict[str, Any] = (
            {} if os.name == "nt" else {"transport": "ipc", "ip": str(folder / "k")}
        )
        file, _ = write_connection_file(
            str(folder / "k.json"), key=os.urandom(16).hex().encode(), **address
        )
        command = [sys.executable, "-c", _LAUNCH, "-f", file, *_OPTIONS]
        self.process = psutil.Popen(
            sandbox.wrap(command, folder) if sandbox else command,
            cwd=folder,
            env=_environment("/tmp" if sandbox else folder, inherited=not sandbox),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        leave.callback(self.process.wait)
        leave.callback(self.kill, "was closed")
        threading.Thread(target=self._watch, daemon=True).start()

        context = zmq.asyncio.Context()
        context.setsockopt(zmq.MAXMSGSIZE, MOST_OUTPUT)
        context.setsockopt(zmq.RCVHWM, 20)
        leave.callback(context.destroy, 0)
        connection = _Connection(context=context, connection_file=file)
        connection.kernel = self
        connection.load_connection_file()
        connection.start_channels(stdin=False, hb=False, control=False)  # so input() is an error
        self._driver = _Driver(
            nbformat.v4.new_notebook(), allow_errors=True, record_timing=False, log=_SILENT
        )
        self._driver.kc, self._driver.kernel = connection, self
        self._driver.reset_execution_trackers()
        run_sync(self._ready)(connection)
        if sandbox:
            # Open connections outlive their folder, and the sandbox loses its one way to our disk.
            shutil.rmtree(folder)

    async def _ready(self, connection: _Connection) -> None:
        """Wait until both channels carry messages."""
        deadline = time.monotonic() + STARTING_SECONDS
        sockets: list[Any] = [connection.shell_channel.socket, connection.iopub_channel.socket]
        while self.process.poll() is None and time.monotonic() < deadline:
            connection.kernel_info()
            if await sockets[0].poll(500) and await sockets[1].poll(100):
                return
        raise RuntimeError("the kernel did not start")

    def _watch(self) -> None:
        """Count the whole family of processes, which a limit on each one cannot do."""
        limits = self._conditions
        while self.process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [self.process, *self.process.children(recursive=True)]
                if limits.cancelled.is_set():
                    self.kill("was interrupted")
                elif time.monotonic() > self._deadline:
                    self.kill(f"ran for over {self._allowed:g} seconds")
                elif len(family) > MOST_PROCESSES:
                    self.kill(f"started over {MOST_PROCESSES} processes")
                elif sum(member.memory_info().rss for member in family) > limits.megabytes * 10**6:
                    self.kill(f"used over {limits.megabytes:,} MB of memory")
            time.sleep(_GLANCE)

    def kill(self, why: str) -> None:
        """End the kernel and all that it started."""
        self._why = self._why or why
        family = []
        with contextlib.suppress(psutil.Error):
            family = [*self.process.children(recursive=True), self.process]
        for member in family:
            with contextlib.suppress(psutil.Error):
                member.kill()

    def run(self, code: str, seconds: float | None = None) -> tuple[str, str]:
        """Run some code, and return what it sent to us and the error that it ended with, if any."""
        driver, errors = self._driver, []

        def note_error(execute_reply: dict[str, Any], **_: object) -> None:
            content = execute_reply["content"]
            if content["status"] != "ok":
                errors.append(f"{content.get('ename')}: {content.get('evalue')}"[:200])

        driver.nb.cells, driver.text = (
            [nbformat.from_dict({"cell_type": "code", "source": code, "metadata": {}})],
            "",
        )
        driver.on_cell_executed = note_error
        self._allowed = seconds or self._conditions.seconds
        self._deadline = time.monotonic() + self._allowed
        try:
            driver.execute_cell(driver.nb.cells[0], 0, store_history=False)
        except Exception:  # it died, or sent something that is no Jupyter message
            self.kill("crashed the kernel")
        self._deadline = math.inf
        if self._why:
            raise StoppedError(self._why)
        return driver.text, "".join(errors)

    def ask(self, method: str, *arguments: str, seconds: float | None = None) -> tuple[str, str]:
        """Call a method of our `Session` in the kernel."""
        inside = "import coursetools.grading._inside as _grader\n"
        return self.run(f"{inside}_grader.session.{method}(*{arguments!r})", seconds)

    def prepare(self, names: list[str], checks: str) -> None:
        """Put the limits and our `Session` in place, before any student's code."""
        sandbox = self._conditions.sandbox
        # The system's limit counts threads too, and does not bind root. The watchdog does.
        threads = 8 * MOST_PROCESSES if sandbox and sandbox.counts_own_processes else None
        settings = {"names": names, "checks": checks, "processes": threads}
        text = json.dumps({**settings, "megabytes": self._conditions.megabytes})
        code = "import coursetools.grading._inside as _grader\n"
        code += f"_grader.session = _grader.Session(get_ipython(), {text!r})"
        if error := self.run(code, STARTING_SECONDS)[1]:
            raise RuntimeError(f"the kernel could not be prepared: {error}")

    def close(self) -> None:
        """End the kernel, and remove what it left."""
        self._cleanup.close()
