"""The quick checks, which travel inside the student's notebook.

They are in a cell, and not in a file or in metadata, so that they survive renaming, uploading and
any editor. They hold inputs and results, and no solution.
"""

import base64
import inspect
import json
import os
import textwrap
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import takewhile
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from coursetools._errors import InputError
from coursetools.labs._calling import call, load_checks
from coursetools.labs._judging import CALLS_UNANSWERED, UNANSWERED, Trial, Verdict, verdict

FORMAT = 2
# Set in the grader's kernels, where the checks would only cost time.
GRADING = "COURSETOOLS_GRADING"


# For each written question's title, the fields of its `Place`.
Places = Mapping[str, Mapping[str, Any]]


def _callers_globals() -> dict[str, Any]:
    frame = inspect.currentframe()
    while frame and frame.f_globals is globals():
        frame = frame.f_back
    return frame.f_globals if frame else {}


def _names_used(name: str, namespace: Mapping[str, Any]) -> set[str]:
    """Find the global names that a function uses, itself or through the student's other ones."""
    used: set[str] = set()
    waiting: list[object] = [namespace.get(name)]
    while waiting:
        each = waiting.pop()
        if isinstance(each, FunctionType) and each.__globals__ is namespace:
            each = each.__code__
        if isinstance(each, CodeType):
            waiting += [*each.co_consts, *map(namespace.get, set(each.co_names) - used)]
            used.update(each.co_names)
    return used


class QuickChecks:
    """A lab's quick checks. `start` makes them.

    Grading tries other inputs too, so passing these is a good sign and no promise.
    """

    def __init__(
        self, checks: str = "", trials: Sequence[Trial] = (), written: Places | None = None
    ) -> None:
        self._checks, self._trials = load_checks(checks), {trial.name: trial for trial in trials}
        self._written = written or {}
        self._passed: set[str] = set()

    def _try(self, name: str, namespace: Mapping[str, Any]) -> Verdict:
        trial = self._trials[name]
        reply = call(name, namespace, self._checks, trial.cases, trial.by_hand)
        found = verdict(trial, reply, self._checks)
        (self._passed.discard if found.headline else self._passed.add)(name)
        return found

    def _to_mend_first(self, name: str, namespace: Mapping[str, Any]) -> list[str]:
        """List the earlier answers that `name` relies on, and that fail their own checks."""
        earlier, used = takewhile(name.__ne__, self._trials), _names_used(name, namespace)
        return [each for each in earlier if each in used and self._try(each, namespace).headline]

    def check(self, name: str | None = None) -> None:
        """Try your function `name`, and say what is wrong with it.

        With no name, try them all, and say which written answers are blank in the saved notebook.
        """
        if not self._trials:
            return
        if name is not None and name not in self._trials:
            raise InputError(
                f"This lab has no question {name!r}. It has {', '.join(self._trials)}."
            )
        namespace = _callers_globals()
        for each in self._trials if name is None else [name]:
            found = self._try(each, namespace)
            sign = "○" if found.headline == UNANSWERED else "✗" if found.headline else "✓"
            print(f"{sign} {each}: {found.headline or 'Passes the quick check.'}")
            if found.headline not in ("", UNANSWERED, CALLS_UNANSWERED):
                for other in self._to_mend_first(each, namespace):
                    print(f"    It calls {other}, which fails its own check. Mend that first.")
            if found.detail and name is not None:
                print(textwrap.indent(found.detail, "    "))
        if name is None and self._written:
            from coursetools.labs._saved import report

            print("", *report(self._written, namespace, self._trials), sep="\n")

    def passed(self, *names: str) -> bool:
        """Say whether these functions passed their last check, and if not, which are awaited."""
        waiting = [name for name in names if name not in self._passed]
        if waiting and self._trials:
            print(f"This cell will run when the check passes for {' and '.join(waiting)}.")
        return not waiting


def pack(checks: str, trials: Sequence[Trial], written: Places | None = None) -> str:
    """Return the text that `start` takes. It is one line, so that it fills no screen."""
    content = {
        "format": FORMAT,
        "checks": checks,
        "trials": [asdict(trial) for trial in trials],
        "written": written or {},
    }
    squeezed = zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 9)
    return base64.b64encode(squeezed).decode()


def _opened(text: str) -> tuple[str, list[Trial], Places]:
    try:
        content = json.loads(zlib.decompress(base64.b64decode(text)))
    except (ValueError, zlib.error):
        raise InputError(
            "The cell that holds this lab's checks has been changed. Copy it from a fresh copy of "
            "the lab. Your answers are safe, and will be graded all the same."
        ) from None
    if content["format"] > FORMAT:
        raise InputError("This lab needs a newer coursetools. Upgrade it, and restart the kernel.")
    trials = [Trial(**trial) for trial in content["trials"]]
    return content["checks"], trials, content.get("written", {})


def unpack(text: str) -> tuple[str, list[Trial]]:
    """Return the checks and the trials that were given to `pack`."""
    return _opened(text)[:2]


def start(packed: str) -> QuickChecks:
    """Open the checks that ``coursetools release`` packed into a notebook."""
    return QuickChecks() if os.environ.get(GRADING) else QuickChecks(*_opened(packed))


def from_folder(folder: str | Path = ".") -> QuickChecks:
    """Make the checks straight from a lab's folder. A worked notebook starts with this."""
    if os.environ.get(GRADING):
        return QuickChecks()
    from coursetools.labs._folder import load

    return QuickChecks(*load(Path(folder)).for_students)
