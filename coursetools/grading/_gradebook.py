"""Merge the marks for code with those that people typed, into written.csv and grades.csv."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from coursetools._errors import InputError
from coursetools._files import write_whole
from coursetools.grading._batch import STATE, Result
from coursetools.grading._sheets import Row, Sheet, figure, number
from coursetools.labs._folder import Lab

FORMAT = 1
_WRITTEN = ["student", "question", "answer", "mark", "max", "comment", "rubric", "note", "key"]
_BEFORE = ["student", "id", "file", "status", "late", "total", "max", "unmarked"]
_AFTER = ["notes", "key"]
_NO_ANSWER = "(No answer was found. Look in the file before you give 0.)"


@dataclass
class Grade:
    """A student's final standing. A question or a total that has no mark yet is None."""

    result: Result
    points: dict[str, float | None]
    comments: dict[str, str]
    total: float | None = None
    typed: list[str] = field(default_factory=list)  # the cells of grades.csv that a person filled

    @property
    def status(self) -> str:
        """Whether there is a total."""
        return "needs_review" if self.total is None else "graded"

    @property
    def unmarked(self) -> int:
        """How many questions the total is still waiting for."""
        return 0 if "total" in self.typed else sum(p is None for p in self.points.values())


def _typed(sheet: Sheet, row: Row, column: str, most: float = float("inf")) -> float | None:
    text = row.get(column, "").strip()
    value = number(text)
    if text and (value is None or not 0 <= value <= most):
        limit = f"from 0 to {figure(most)}" if most < float("inf") else "of 0 or more"
        raise InputError(
            f"In {sheet.path}, {row.get('student', row['key'])} has {text!r} under {column} "
            f"{row.get('question', '')}".rstrip()
            + f". It must be a number {limit}, or empty. "
            "No sheet was changed."
        )
    return value


class Gradebook:
    """The two sheets in an output folder, and our record of what we last wrote in them."""

    def __init__(self, lab: Lab, out: Path) -> None:
        self._lab, self._record = lab, out / STATE / "record.json"
        if clash := {name.casefold() for name in lab.points} & {*_BEFORE, *_AFTER}:
            raise InputError(
                f"A question cannot be called {clash.pop()}, as grades.csv has such a column."
            )
        record = json.loads(self._record.read_bytes()) if self._record.exists() else {}
        if record.get("format", FORMAT) > FORMAT:
            raise InputError(f"{out} was graded by a newer coursetools. Upgrade to go on with it.")
        if record and not set(record["questions"]) & set(lab.points):
            raise InputError(f"{out} holds the grades of another lab. Name another folder.")
        # For each student and column, the values that are ours. Any other was typed by a person.
        self._ours: dict[str, dict[str, list[float]]] = record.get("ours", {})
        self._written = Sheet.open(out / "written.csv", _WRITTEN, ["key", "question"], ["mark"])
        self._grades = Sheet.open(
            out / "grades.csv", [*_BEFORE, *lab.points, *_AFTER], ["key"], ["total"]
        )

    def _written_rows(self, results: Sequence[Result]) -> dict[tuple[str, ...], Row]:
        rows: dict[tuple[str, ...], Row] = {}
        for question in self._lab.written:
            for result in results:
                key = (result.key, question.name.casefold())
                old, answer = (
                    self._written.rows.get(key, {}),
                    result.answers.get(question.name) or _NO_ANSWER,
                )
                changed = (
                    old.get("mark", "").strip()
                    and old.get("answer", answer).split() != answer.split()
                )
                rows[key] = {
                    "student": result.student,
                    "question": question.name,
                    "answer": answer,
                    "max": figure(question.points),
                    "rubric": question.rubric,
                    "note": "The answer changed after it was marked."
                    if changed
                    else old.get("note", ""),
                    "key": result.key,
                }
        return rows

    def _grade(self, result: Result) -> Grade:
        grade = Grade(result, dict.fromkeys(self._lab.points), {})
        grade.points |= {name: mark.points for name, mark in result.marks.items()}
        for question in self._lab.written:
            row = self._written.rows.get((result.key, question.name.casefold()), {})
            grade.points[question.name] = _typed(self._written, row, "mark", question.points)
            grade.comments[question.name] = row.get("comment", "").strip()

        row = self._grades.rows.get((result.key,), {})

        def settle(column: str, computed: float | None) -> float | None:
            value = _typed(self._grades, row, column)
            unrecorded = {column: [] if computed is None else [round(computed, 2)]}
            if value is None or value in self._ours.get(result.key, unrecorded).get(column, []):
                return computed
            grade.typed.append(column)
            return value

        grade.points = {name: settle(name, points) for name, points in grade.points.items()}
        has_code = all(grade.points[question.name] is not None for question in self._lab.coding)
        grade.total = settle(
            "total", sum(filter(None, grade.points.values())) if has_code else None
        )
        return grade

    def _row(self, grade: Grade) -> Row:
        result, cells = grade.result, {**grade.points, "total": grade.total}
        typed = [f"Typed by hand: {', '.join(grade.typed)}."] * bool(grade.typed)
        old = self._grades.rows.get((result.key,), {})
        return {
            "student": result.student,
            "id": result.id,
            "file": result.file,
            "status": grade.status,
            "late": "late" * result.late,
            "max": figure(sum(self._lab.points.values())),
            "unmarked": "" if grade.total is None else str(grade.unmarked),
            **{name: "" if value is None else figure(value) for name, value in cells.items()},
            **{name: old[name].strip().replace(",", ".") for name in grade.typed},
            "notes": " ".join(result.notes + typed),
            "key": result.key,
        }

    def _keep_record(self, ours: dict[str, dict[str, list[float]]]) -> None:
        record = {"format": FORMAT, "questions": list(self._lab.points), "ours": self._ours | ours}
        write_whole(self._record, json.dumps(record).encode())

    def update(self, results: Sequence[Result]) -> list[Grade]:
        """Write both sheets, and return everyone's grade."""
        grades = [self._grade(result) for result in results]
        now, both = {}, {}
        for grade in grades:
            cells = {**grade.points, "total": grade.total}
            ours = {
                c: [round(v, 2)] for c, v in cells.items() if v is not None and c not in grade.typed
            }
            before = self._ours.get(grade.result.key, {})
            now[grade.result.key] = ours
            both[grade.result.key] = {c: before.get(c, []) + ours.get(c, []) for c in cells}
        if self._lab.written:
            self._written.save(self._written_rows(results))
        # In three steps, so that an interruption never makes a mark of ours look typed.
        self._keep_record(both)
        self._grades.save({(grade.result.key,): self._row(grade) for grade in grades})
        self._keep_record(now)
        return grades

    def attention(self, grades: Sequence[Grade]) -> dict[str, list[str]]:
        """Name the students whom a person should know about, by the reason."""
        tests: dict[str, Callable[[Grade], object]] = {
            "Needs review": lambda grade: grade.total is None,
            "Late": lambda grade: grade.result.late,
            "Handed in more than one file": lambda grade: grade.result.repeated,
            "Answers to mark in written.csv": lambda grade: (
                grade.total is not None and grade.unmarked
            ),
        }
        found = {why: [g.result.student for g in grades if test(g)] for why, test in tests.items()}
        present = {grade.result.key for grade in grades}
        found["Not in this batch, and kept in grades.csv from before"] = [
            row.get("student", key)
            for (key,), row in self._grades.rows.items()
            if row["key"] and key not in present
        ]
        return {why: names for why, names in found.items() if names}
