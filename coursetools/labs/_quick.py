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
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from coursetools._errors import InputError
from coursetools.labs._calling import call, load_checks
from coursetools.labs._judging import UNANSWERED, Trial, Verdict, verdict

FORMAT = 1
# Set in the grader's kernels, where the checks would only cost time.
GRADING = "COURSETOOLS_GRADING"


class QuickChecks:
    """A lab's quick checks. `start` makes them.

    Grading tries other inputs too, so passing these is a good sign and no promise.
    """

    def __init__(self, checks: str = "", trials: Sequence[Trial] = ()) -> None:
        self._checks, self._trials = load_checks(checks), {trial.name: trial for trial in trials}
        self._passed: set[str] = set()

    def _try(self, name: str) -> Verdict:
        if name not in self._trials:
            raise InputError(
                f"This lab has no question {name!r}. It has {', '.join(self._trials)}."
            )
        frame = inspect.currentframe()
        while frame and frame.f_globals is globals():
            frame = frame.f_back
        trial, namespace = self._trials[name], frame.f_globals if frame else {}
        reply = call(name, namespace, self._checks, trial.cases, trial.by_hand)
        found = verdict(trial, reply, self._checks)
        (self._passed.discard if found.headline else self._passed.add)(name)
        return found

    def check(self, name: str | None = None) -> None:
        """Try your function `name`, and say what is wrong with it. With no name, try them all."""
        if not self._trials:
            return
        for each in self._trials if name is None else [name]:
            found = self._try(each)
            sign = "○" if found.headline == UNANSWERED else "✗" if found.headline else "✓"
            print(f"{sign} {each}: {found.headline or 'Passes the quick check.'}")
            if found.detail and name is not None:
                print(textwrap.indent(found.detail, "    "))

    def passed(self, *names: str) -> bool:
        """Say whether these functions passed their last check, and if not, which are awaited."""
        waiting = [name for name in names if name not in self._passed]
        if waiting and self._trials:
            print(f"This cell will run when the check passes for {' and '.join(waiting)}.")
        return not waiting


def pack(checks: str, trials: Sequence[Trial]) -> str:
    """Return the text that `start` takes."""
    content = {"format": FORMAT, "checks": checks, "trials": [asdict(trial) for trial in trials]}
    squeezed = zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 9)
    return "\n".join(textwrap.wrap(base64.b64encode(squeezed).decode(), 96))


def unpack(text: str) -> tuple[str, list[Trial]]:
    """Undo `pack`."""
    try:
        content = json.loads(zlib.decompress(base64.b64decode(text)))
    except (ValueError, zlib.error):
        raise InputError(
            "The cell that holds this lab's checks has been changed. Copy it from a fresh copy of "
            "the lab. Your answers are safe, and will be graded all the same."
        ) from None
    if content["format"] > FORMAT:
        raise InputError("This lab needs a newer coursetools. Upgrade it, and restart the kernel.")
    return content["checks"], [Trial(**trial) for trial in content["trials"]]


def start(packed: str) -> QuickChecks:
    """Open the checks that ``coursetools release`` packed into a notebook."""
    return QuickChecks() if os.environ.get(GRADING) else QuickChecks(*unpack(packed))


def from_folder(folder: str | Path = ".") -> QuickChecks:
    """Make the checks straight from a lab's folder. A worked notebook starts with this."""
    if os.environ.get(GRADING):
        return QuickChecks()
    from coursetools.labs._folder import load

    lab = load(Path(folder))
    return QuickChecks(lab.checks_source, [question.quick for question in lab.coding])
