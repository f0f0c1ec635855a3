"""Fill the grades into an export from Canvas or Moodle, ready to upload again."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from coursetools._errors import InputError
from coursetools.grading import _sheets
from coursetools.grading._batch import Result
from coursetools.grading._gradebook import Grade
from coursetools.grading._sheets import figure, number

_ASSIGNMENT = re.compile(r"(.*?)\s*\(\d+\)")
_PARTICIPANT = re.compile(r"[^\d@]*[^\d@\s]\s*(\d+)")  # "Participant 12", in any language


def _words(text: str) -> tuple[str, ...]:
    """Make "Doe, Jane", "Jane Doe" and "jane_doe" alike, and an address like its first part."""
    return tuple(sorted(re.findall(r"[^\W_]+", text.partition("@")[0].casefold())))


@dataclass(frozen=True)
class _Student:
    row: list[str]
    id: str
    name: str
    aliases: set[tuple[str, ...]]
    most: str  # what the assignment is out of there
    late: bool = False


@dataclass(frozen=True)
class Export:
    """A Canvas gradebook or a Moodle grading worksheet, and the column to fill."""

    _rows: list[list[str]]
    _column: int
    _students: list[_Student]
    _system: str

    @classmethod
    def read(cls, path: Path, column: str | None, title: str) -> "Export":
        """Tell the two apart by their content, as Moodle translates its headers."""
        wanted = "the header of a Canvas gradebook export or a Moodle grading worksheet"
        rows = _sheets.read(path, lambda cells: sum(map(bool, cells)) > 2, wanted)
        header = [cell.strip() for cell in rows[0]]
        names = [cell.casefold() for cell in header]
        if "id" in names and "section" in names:
            return cls._canvas(rows, header, names, column, title)
        ids = names.index("identifier") if "identifier" in names else 0
        if any(_PARTICIPANT.fullmatch(row[ids].strip()) for row in rows[1:]):
            return cls._moodle(rows, header, names, column, ids)
        raise InputError(f"{path} must have {wanted}, with ID and Section, or with Identifier.")

    @classmethod
    def _canvas(
        cls,
        rows: list[list[str]],
        header: list[str],
        names: list[str],
        column: str | None,
        title: str,
    ) -> "Export":
        titles = {i: m[1] for i, cell in enumerate(header) if (m := _ASSIGNMENT.fullmatch(cell))}
        asked = _words(column or title)
        fitting = [i for i, own in titles.items() if asked in (_words(own), _words(header[i]))]
        target = _only(
            list(titles) if column is None and len(titles) == 1 else fitting,
            [header[i] for i in titles],
        )
        ids, section = names.index("id"), names.index("section")
        possible = (
            row for row in rows[1:] if not row[ids].strip() and number(row[target]) is not None
        )
        most = next((row[target] for row in possible), "")
        first = names.index("student") if "student" in names else 0
        students = [
            _Student(
                row,
                row[ids].strip(),
                " ".join(row[first:ids]).strip(),
                set(map(_words, row[first:section])),
                most,
            )
            for row in rows[1:]
            if row[ids].strip()
        ]
        return cls(rows, target, students, "canvas")

    @classmethod
    def _moodle(
        cls,
        rows: list[list[str]],
        header: list[str],
        names: list[str],
        column: str | None,
        ids: int,
    ) -> "Export":
        asked = (column or "Grade").strip().casefold()
        target = _only([i for i, name in enumerate(names) if name == asked], header)
        most = names.index("maximum grade") if "maximum grade" in names else target + 1
        name = names.index("full name") if "full name" in names else (ids + 1) % len(names)
        students = [
            _Student(
                row,
                participant[1],
                row[name].strip(),
                set(map(_words, [row[name], *row[ids + 1 : target]])),
                "".join(row[most : most + 1]),
                "status" in names and bool(re.search(r"\blate\b", row[names.index("status")])),
            )
            for row in rows[1:]
            if (participant := _PARTICIPANT.fullmatch(row[ids].strip()))
        ]
        return cls(rows, target, students, "moodle")

    def _match(self, result: Result) -> _Student | None:
        if result.system == self._system:
            found = [student for student in self._students if student.id == result.id]
        else:  # the other system's numbers mean nothing here
            name = _words(result.student)
            found = [student for student in self._students if name and name in student.aliases]
        return found[0] if len(found) == 1 else None

    def is_late(self, result: Result) -> bool:
        """Whether Moodle's worksheet calls this student late, as its file names do not."""
        student = self._match(result)
        return bool(student and student.late)

    def fill(
        self, grades: Sequence[Grade], out_of: float, path: Path, *, overwrite: bool
    ) -> dict[str, list[str]]:
        """Write a copy with each final grade filled in, and return who was left out, by reason."""
        left: dict[str, list[str]] = {}
        matches = [(grade, self._match(grade.result)) for grade in grades]
        claims = Counter(student.id for _, student in matches if student)
        for grade, student in matches:
            why = ""
            if student is None or claims[student.id] > 1:
                why = "Matched no one in the gradebook, or not just one"
            elif grade.total is None or grade.unmarked:
                why = "Not in upload.csv until marked or reviewed"
            else:
                most, old = number(student.most) or out_of, student.row[self._column].strip()
                value = figure(grade.total * most / out_of)
                if not number(student.most):
                    left["The gradebook gives no maximum, so these are out of"] = [figure(out_of)]
                elif most != out_of:
                    left[f"Scaled from {figure(out_of)} points to the gradebook's"] = [figure(most)]
                if old not in ("", "-") and number(old) != number(value) and not overwrite:
                    why = "Kept the different grade in the gradebook (--overwrite replaces it)"
                else:
                    student.row[self._column] = (
                        value.replace(".", ",") if "," in student.most else value
                    )
            if why:
                left.setdefault(why, []).append(grade.result.student)
        if missing := [student.name for student in self._students if student.id not in claims]:
            left["In the gradebook, with no submission"] = missing
        _sheets.write(path, self._rows)
        return left


def _only(fitting: list[int], choices: list[str]) -> int:
    if len(fitting) != 1:
        raise InputError(
            "Say which column of the gradebook takes the grades, with --column. It must be in the "
            f"export already. The choices are: {'; '.join(choices) or 'none'}."
        )
    return fitting[0]
