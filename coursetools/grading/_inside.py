"""What runs inside a student's kernel. It is given inputs, and never what they should give."""

import ast
import contextlib
import json
import os
import sys
from typing import Any

from coursetools.labs._calling import call, load_checks

_SCRATCH_FILE_BYTES = 100_000_000
_LONGEST_REPLY = 2_000_000


def _nothing(*arguments: object, **options: object) -> None:
    """Stand in for something that grading has no use for."""


def _limit(megabytes: int, processes: int | None) -> None:
    """Set limits that act at once. The grader's watchdog enforces the exact ones."""
    if sys.platform == "win32":
        return
    import resource

    limits = {
        resource.RLIMIT_AS: (2 * megabytes + 2000) * 10**6,  # address space, which exceeds memory
        resource.RLIMIT_FSIZE: _SCRATCH_FILE_BYTES,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NPROC: processes,
    }
    for kind, most in limits.items():
        if most is not None:
            with contextlib.suppress(ValueError, OSError):  # macOS has no limit on address space
                resource.setrlimit(kind, (most, most))


class Session:
    """The grader's agent in the kernel."""

    def __init__(self, shell: Any, settings: str) -> None:
        given = json.loads(settings)
        _limit(given["megabytes"], given["processes"])
        self._shell, self._names, self._checks = shell, given["names"], load_checks(given["checks"])
        self._functions: dict[str, Any] = {}
        self._setup: dict[str, Any] = {}
        # Replies alone leave the kernel. All that the notebook prints or draws is dropped here.
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
        shell.ast_node_interactivity = "none"
        shell.display_pub.publish = shell.showtraceback = shell.showsyntaxerror = _nothing
        shell.ask_exit = _nothing
        for installer in ("pip", "conda", "mamba", "micromamba", "uv"):
            shell.register_magic_function(_nothing, magic_name=installer)
        shell.events.register("post_run_cell", self._remember)

    def _remember(self, result: object) -> None:
        """Keep each answer, in case a later cell reuses its name for a number."""
        found = {name: self._shell.user_ns.get(name) for name in self._names}
        self._functions |= {name: value for name, value in found.items() if callable(value)}

    def keep_setup(self) -> None:
        """Keep what the lab's setup defined, in case a later cell deletes it."""
        self._setup = dict(self._shell.user_ns)

    def salvage(self, source: str) -> None:
        """Run only the imports, definitions and constants of a cell that did not finish."""
        kinds = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
        for statement in ast.parse(self._shell.transform_cell(source)).body:
            calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
            is_lambda = isinstance(getattr(statement, "value", None), ast.Lambda)
            if isinstance(statement, kinds) or (
                isinstance(statement, ast.Assign) and (is_lambda or not calls)
            ):
                with contextlib.suppress(Exception):
                    exec(compile(ast.Module([statement], []), "cell", "exec"), self._shell.user_ns)

    def answer(self, request: str) -> None:
        """Try one function on some cases, and send back what it gave as JSON."""
        name, cases, banned = json.loads(request)
        namespace = self._shell.user_ns
        namespace |= {**self._setup, **namespace, **self._functions}
        reply = json.dumps(call(name, namespace, self._checks, cases, banned))
        kernel = self._shell.kernel
        text = reply if len(reply) < _LONGEST_REPLY else ""
        kernel.send_response(kernel.iopub_socket, "stream", {"name": "stdout", "text": text})


session: Session  # set by the grader's first request
