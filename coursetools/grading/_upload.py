"""The file that carries the final grades to Canvas or Moodle, and changes nothing else there."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from coursetools._errors import InputError
from coursetools.grading._gradebook import RECIPIENT, Grade
from coursetools.grading._roster import Match, Person, Roster
from coursetools.grading._sheets import Verbatim, encoded, figure, number
from coursetools.labs._folder import Lab

# Canvas takes these in this order. Any other column would be an assignment to change.
_IDENTITY = ["student", "lastname", "firstname", "id", "sis user id", "sis login id"]
_IDENTITY += ["integration id", "root account", "section"]
_OUR_COMMENT = re.compile(r"(<p>)?Lab result: .*?has the details\.(</p>)?", re.DOTALL)


@dataclass(frozen=True)
class Upload:
    """A roster, and how to turn points into its grades. `scale` has the least for each label."""

    lab: Lab
    roster: Roster
    scale: Mapping[str, float]
    overwrite: bool

    def __post_init__(self) -> None:
        labels = self._labels(self.roster.people[0]) if self.roster.people else []
        if self.scale and not labels:
            raise InputError("--scale is for a Moodle worksheet that is graded on a scale.")
        least = [self.scale.get(label, 0 if i == 0 else -1) for i, label in enumerate(labels)]
        rising = least == sorted(set(least)) and least[:1] == [0] and least[-1] <= self._out_of
        if self.scale and (not rising or set(self.scale) - set(labels)):
            raise InputError(
                f"The scale is {', '.join(labels)}. --scale needs the least points, out of "
                f"{figure(self._out_of)} and rising, for each label after the first."
            )

    @property
    def _out_of(self) -> float:
        return sum(self.lab.points.values())

    def _most(self, person: Person) -> str:
        """Return the cell that gives the maximum grade, or the labels of a scale."""
        if self.roster.system == "canvas":
            return self.roster.most
        place = self.roster.index("maximum grade", "scale")
        place = self.roster.column + 1 if place is None else place
        return "".join(person.row[place : place + 1]).strip()

    def _labels(self, person: Person) -> list[str]:
        lines = self._most(person).splitlines()
        return [line.strip() for line in lines] if len(lines) > 1 else []

    def _value(self, person: Person, total: float, said: dict[str, list[str]]) -> str | None:
        if labels := self._labels(person):
            if self.scale:
                return [name for name in labels if total >= self.scale.get(name, 0)][-1]
            return {0: labels[0], self._out_of: labels[-1]}.get(total)
        most = number(self._most(person))
        if not most:
            said["The gradebook gives no maximum, so these are out of"] = [figure(self._out_of)]
        elif most != self._out_of:
            said[f"Scaled from {figure(self._out_of)} points to the gradebook's"] = [figure(most)]
        value = figure(round(total * (most or self._out_of) / self._out_of, 2))
        # Moodle reads numbers in the uploader's language, and Canvas by the file's separator.
        comma = self.roster.system == "moodle" and "," in self._most(person)
        return value.replace(".", ",") if comma else value

    def _obstacle(self, person: Person, value: str | None) -> str:
        old, locked = (
            person.row[self.roster.column].strip(),
            self.roster.index("grade can be changed"),
        )
        if value is None:
            example = ",".join(f"{label}=POINTS" for label in self._labels(person)[1:])
            return f'Not in upload.csv until the scale is set, with --scale "{example}"'
        if old.casefold() == "ex":
            return "Excused in the gradebook, and left so"
        if locked is not None and person.row[locked].strip().casefold() == "no":
            return "Locked in the gradebook, and left so"
        same = old == value or (number(old) is not None and number(old) == number(value))
        if old not in ("", "-") and not same and not self.overwrite:
            return "Kept the different grade in the gradebook (--overwrite replaces it)"
        return ""

    def _comments(self) -> int | None:
        """Find Moodle's comments. In any language they come after "Last modified (grade)"."""
        header = self.roster.header
        if self.roster.index("identifier") is not None:
            return self.roster.index("feedback comments")
        return len(header) - 1 if "(" in header[-2] and "(" not in header[-1] else None

    def _summary(self, grade: Grade) -> str:
        lost = [q.title for q in self.lab.questions if (grade.points[q.name].value or 0) < q.points]
        text = f"Lab result: {figure(grade.total.value or 0)} of {figure(self._out_of)}. "
        if lost and not grade.total.typed:
            text += f"Points were lost on {', '.join(f'“{title}”' for title in lost)}. "
        if grade.penalty:
            text += f"Your instructor took off {figure(grade.penalty)}. "
        return f"<p>{html.escape(text)}The feedback file has the details.</p>"

    def _row(self, person: Person, grade: Grade, value: str) -> list[str]:
        row = list(person.row)
        row[self.roster.column] = Verbatim(value)
        if self.roster.system == "moodle" and (place := self._comments()) is not None:
            row[place] = self._summary(grade) + _OUR_COMMENT.sub("", row[place])
        return row

    def sheet(
        self, grades: Sequence[Grade], matches: Mapping[str, Match]
    ) -> tuple[bytes, dict[str, list[str]]]:
        """Return the file, and who is not in it, by reason."""
        said: dict[str, list[str]] = {}
        rows: dict[Person, list[str]] = {}
        for grade in grades:
            match, student = matches[grade.work.key], grade.work.student
            if match.doubt:
                why = f"Not uploaded until {RECIPIENT!r} in grades.csv says whose it is"
                said.setdefault(why, []).append(f"{student} ({match.doubt})")
            if match.as_group:
                why = (
                    "Taken for a group's, whose grade Canvas passes on from one member to the rest"
                )
                said.setdefault(why, []).append(f"{student} ({match.people[0].name})")
            if match.people and not grade.final:
                said.setdefault("Not in upload.csv until marked or reviewed", []).append(student)
            for person in match.people if grade.final else []:
                value = self._value(person, grade.total.value or 0, said)
                if why := self._obstacle(person, value):
                    said.setdefault(why, []).append(person.name)
                else:
                    rows[person] = self._row(person, grade, value or "")
        people, header = self.roster.people, self.roster.header
        matched = {person for match in matches.values() for person in match.people}
        if missing := [person.name for person in people if person not in matched]:
            grouped = any(match.as_group for match in matches.values())
            said["In the gradebook, with no submission" + (" of their own" if grouped else "")] = (
                missing
            )
        places = list(range(len(header)))
        if self.roster.system == "canvas":
            identity = map(self.roster.index, _IDENTITY)
            places = [*(place for place in identity if place is not None), self.roster.column]
        lines = [header, *(rows[person] for person in people if person in rows)]
        return encoded([line[place] for place in places] for line in lines), said
