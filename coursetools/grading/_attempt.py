"""Run one notebook and mark its answers, so that a fault costs only what depends on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from coursetools.grading import _code
from coursetools.grading._kernel import Conditions, Kernel, StoppedError, TimedOutError
from coursetools.labs._answers import Cell, UnreadableError
from coursetools.labs._folder import Coding, Lab
from coursetools.labs._judging import Trial, Verdict, verdict
from coursetools.labs._scoring import Mark, mark

PATIENCE = 30  # a whole notebook gets this many times the limit of one cell
_NO_REPLY = Verdict(0, "It gave no result that could be read.")
# What a library or the package may import only when it is called.
_LATE_IMPORTS = ["import pandas", "import scipy.stats", "from coursetools import *"]


class TryAloneError(Exception):
    """A kernel was stopped while others were running, which may have been the cause."""


@dataclass(frozen=True)
class Outcome:
    """The mark of each coding question, what went wrong in which cells, and what ran too long."""

    marks: dict[str, Mark] = field(default_factory=dict)
    troubles: list[str] = field(default_factory=list)
    timeouts: list[str] = field(default_factory=list)


def imports_of(lab: Lab, *, late: bool) -> list[str]:
    """List what a lab imports and, if `late`, what its calls may import in their turn."""
    direct = _code.imports([lab.checks_source, *lab.worked.setup, *lab.worked.solutions])
    return direct + (_LATE_IMPORTS if late else [])


class _Attempt:
    """A kernel that has run the notebook, and is built again without the culprit when it dies."""

    def __init__(self, lab: Lab, cells: Sequence[Cell], conditions: Conditions, alone: bool):
        self._lab, self._conditions, self._alone = lab, conditions, alone
        code = [(i + 1, cell.source) for i, cell in enumerate(cells) if cell.kind == "code"]
        # A leftover copy of a blank cell must not undo the answer above it, so blanks go first.
        blanks = {stub.strip() for stub in lab.worked.stubs}
        self._cells = sorted(code, key=lambda cell: cell[1].strip() not in blanks)
        self.sources = [source for _, source in code]
        self._imports = _code.imports(self.sources)
        self._stops: dict[int, int] = {}  # how often each cell has ended a kernel
        self._kernel: Kernel | None = None
        self._spent = 0.0
        self.troubles: dict[int, str] = {}
        self.timeouts: list[str] = []

    @property
    def alive(self) -> bool:
        return self._kernel is not None

    def close(self) -> None:
        if self._kernel:
            self._spent += self._kernel.clock
            self._kernel.close()
        self._kernel = None

    def _stopped(self, where: str, why: StoppedError) -> None:
        self.close()
        if not self._alone:
            raise TryAloneError
        if isinstance(why, TimedOutError) and where not in self.timeouts:
            self.timeouts.append(where)

    def _check_patience(self, kernel: Kernel) -> None:
        limit = PATIENCE * self._conditions.seconds
        if self._spent + kernel.clock > limit:
            raise UnreadableError(f"The notebook was still running after {limit:g} seconds in all.")

    def _fresh(self) -> Kernel:
        """Start a kernel with the lab's own setup, which the student may have lost or moved."""
        lab = self._lab
        names = [question.name for question in lab.coding]
        self._kernel = kernel = Kernel(self._conditions, names, lab.checks_source)
        kernel.ask("warm", imports_of(lab, late=self._alone), timed=False)
        setup = ["from coursetools import labs\nlab = labs.QuickChecks()", *lab.worked.setup]
        if error := kernel.run("\n".join(setup), timed=False):
            raise StoppedError(f"failed with {error}")
        try:
            kernel.ask("warm", self._imports, timed=False)
        except StoppedError as why:  # the cell with that import will be found in its turn
            self._stopped("an import", why)
            self._imports = []
            return self._fresh()
        kernel.ask("keep_setup", timed=False)
        self._spent -= kernel.clock
        return kernel

    def _run_cell(self, kernel: Kernel, number: int, source: str) -> None:
        stops = self._stops.get(number, 0)
        if stops == 0:
            if not (error := kernel.run(source)):
                return
            self.troubles[number] = f"stopped with {error}"
        if stops < 2:
            kernel.ask("salvage", source, stops == 0)

    def _running(self) -> Kernel:
        while self._kernel is None:
            kernel = self._fresh()
            for number, source in self._cells:
                self._check_patience(kernel)
                try:
                    self._run_cell(kernel, number, source)
                except StoppedError as why:
                    self._stops[number] = self._stops.get(number, 0) + 1
                    self.troubles[number] = str(why)
                    self._stopped(f"cell {number}", why)
                    break
        return self._kernel

    def _judge(self, trial: Trial, faulty: Sequence[str] = (), solutions: str = "") -> Verdict:
        kernel = self._running()
        self._check_patience(kernel)
        try:
            reply = kernel.ask("answer", trial.name, trial.cases, trial.by_hand, faulty, solutions)
        except StoppedError as why:
            self._stopped(trial.name, why)
            return Verdict(0, f"It {why}.")
        return _NO_REPLY if reply is None else verdict(trial, reply, self._lab.checks)

    def _follow_through(self, question: Coding, marks: dict[str, Mark]) -> Mark:
        """Charge a mistake once: mark a question again, with the earlier answers put right."""
        earlier = self._lab.coding[: self._lab.coding.index(question)]
        first = marks[question.name]
        used = _code.names_used(question.name, self.sources) if first.headline else set()
        # One that passed is put right too, as what it rounded may be what spoils this one.
        needed = [q.name for q in earlier if q.name in used]
        if not needed:
            return first
        repair = needed, "\n".join(each.solution for each in earlier)
        quick = self._judge(question.quick, *repair)
        again = mark(
            question, quick, self._judge(question.hidden, *repair) if self.alive else quick
        )
        if again.points < first.points or (again.points, again.headline) == (
            first.points,
            first.headline,
        ):
            return first
        # No evidence is quoted, as by now the student's code has met hidden inputs and solutions.
        faulty = " and ".join([name for name in needed if marks[name].headline] or needed)
        detail = f"It was marked with a right {faulty}, so no mistake is charged twice."
        return Mark(again.points, again.headline, detail)

    def outcome(self) -> Outcome:
        coding = self._lab.coding
        # All that a student will read is settled before their code meets a hidden input.
        quick = [(self._judge(question.quick), self.alive) for question in coding]
        if all(first is _NO_REPLY for first, _ in quick):
            raise UnreadableError(
                "No answer could be tried. Does it change Python's own functions?"
            )
        troubles = [f"Cell {number} {what}" for number, what in sorted(self.troubles.items())]
        marks = {
            question.name: mark(question, first, self._judge(question.hidden) if alive else first)
            for question, (first, alive) in zip(coding, quick, strict=True)
        }
        marks = {question.name: self._follow_through(question, marks) for question in coding}
        return Outcome(marks, troubles[:20], self.timeouts)


def run(lab: Lab, cells: Sequence[Cell], conditions: Conditions, *, alone: bool) -> Outcome:
    """Mark a notebook. A stopped kernel counts against it only when it runs `alone`."""
    attempt = _Attempt(lab, cells, conditions, alone)
    try:
        return attempt.outcome()
    finally:
        attempt.close()
