"""Run one notebook and mark its answers, so that a bad cell costs only what depends on it."""

import json
import time
from collections.abc import Sequence

from coursetools.grading._kernel import STARTING_SECONDS, Conditions, Kernel, StoppedError
from coursetools.grading._reading import Cell, UnreadableError
from coursetools.labs._folder import Lab
from coursetools.labs._judging import Trial, Verdict, verdict
from coursetools.labs._scoring import Mark, mark

PATIENCE = 30  # a whole notebook gets this many times the limit of one cell
_NO_REPLY = Verdict(0, "It gave no result that could be read.")


class _Attempt:
    """A kernel that has run the notebook, and is built again without the culprit when it dies."""

    def __init__(self, lab: Lab, cells: Sequence[Cell], conditions: Conditions) -> None:
        self._lab, self._conditions = lab, conditions
        code = [(i + 1, cell.source) for i, cell in enumerate(cells) if cell.kind == "code"]
        # A leftover copy of a blank cell must not undo the answer above it, so blanks go first.
        blanks = {stub.strip() for stub in lab.worked.stubs}
        self._cells = sorted(code, key=lambda cell: cell[1].strip() not in blanks)
        self._stops: dict[int, int] = {}  # how often each cell has ended a kernel
        self._kernel: Kernel | None = None
        self._seconds_left = PATIENCE * conditions.seconds
        self.troubles: dict[int, str] = {}

    def close(self) -> None:
        if self._kernel:
            self._kernel.close()
        self._kernel = None

    def _spend(self, since: float) -> None:
        self._seconds_left -= time.monotonic() - since
        if self._conditions.cancelled.is_set():
            raise InterruptedError
        if self._seconds_left < 0:
            limit = PATIENCE * self._conditions.seconds
            raise UnreadableError(f"The notebook was still running after {limit:g} seconds in all.")

    def _fresh(self) -> Kernel:
        """Start a kernel with the lab's own setup, which the student may have lost or moved."""
        self._kernel = kernel = Kernel(self._conditions)
        kernel.prepare([question.name for question in self._lab.coding], self._lab.checks_source)
        setup = ["from coursetools import labs\nlab = labs.QuickChecks()", *self._lab.worked.setup]
        if error := kernel.run("\n".join(setup), STARTING_SECONDS)[1]:
            raise RuntimeError(f"the lab's own setup failed with {error}")
        kernel.ask("keep_setup", seconds=STARTING_SECONDS)
        return kernel

    def _run_cell(self, kernel: Kernel, number: int, source: str) -> None:
        stops = self._stops.get(number, 0)
        if stops == 0:
            if not (error := kernel.run(source)[1]):
                return
            self.troubles[number] = f"stopped with {error}"
        if stops < 2:
            kernel.ask("salvage", source)

    def _running(self) -> Kernel:
        while self._kernel is None:
            kernel = self._fresh()
            for number, source in self._cells:
                start = time.monotonic()
                try:
                    self._run_cell(kernel, number, source)
                except StoppedError as why:
                    self._stops[number] = self._stops.get(number, 0) + 1
                    self.troubles[number] = str(why)
                    self.close()
                    break
                finally:
                    self._spend(start)
        return self._kernel

    def judge(self, trial: Trial) -> Verdict:
        kernel, start = self._running(), time.monotonic()
        try:
            text, _ = kernel.ask("answer", json.dumps([trial.name, trial.cases, trial.by_hand]))
            return verdict(trial, json.loads(text), self._lab.checks)
        except StoppedError as why:
            self.close()
            return Verdict(0, f"It {why}.")
        except (ValueError, RecursionError):
            return _NO_REPLY
        finally:
            self._spend(start)

    @property
    def alive(self) -> bool:
        return self._kernel is not None


def run(
    lab: Lab, cells: Sequence[Cell], conditions: Conditions
) -> tuple[dict[str, Mark], list[str]]:
    """Return the mark of each coding question, and what went wrong in which cells."""
    attempt = _Attempt(lab, cells, conditions)
    try:
        # All that a student will read is settled before their code meets a hidden input.
        quick = [(attempt.judge(question.quick), attempt.alive) for question in lab.coding]
        if all(first is _NO_REPLY for first, _ in quick):
            raise UnreadableError(
                "No answer could be tried. Does it change Python's own functions?"
            )
        troubles = [f"Cell {number} {what}" for number, what in sorted(attempt.troubles.items())]
        marks = {
            question.name: mark(
                question, first, attempt.judge(question.hidden) if survived else first
            )
            for question, (first, survived) in zip(lab.coding, quick, strict=True)
        }
    finally:
        attempt.close()
    return marks, troubles[:20]
