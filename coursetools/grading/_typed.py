"""Take what people typed in the sheets into the record."""

import hashlib
import re
from pathlib import Path

from coursetools._errors import InputError
from coursetools._files import write_whole
from coursetools.grading import _format_1
from coursetools.grading._gradebook import AUTO, PENALTY, RECIPIENT
from coursetools.grading._marking import (
    GRADES,
    MARKING,
    NO_ANSWER,
    OF_WRITTEN,
    STAMP,
    WRITTEN,
    grades_columns,
)
from coursetools.grading._record import STATE, TOTAL, Printed, Record, Shown, digest
from coursetools.grading._sheets import Row, Sheet, figure, number, survives_as
from coursetools.labs._folder import Lab

_FAULTS_SHOWN = 10


def _without(remarks: list[str], text: str) -> str:
    """Take our own sentences out of a cell of notes, whatever became of their accents."""
    for remark in remarks:
        words = (re.sub(r"[^\x00-\x7f]", ".", re.escape(word)) for word in remark.split())
        text = re.sub(r"\s+".join(words), "", text, count=1)
    return text.strip()


class Intake:
    """One reading of all the sheets in an output folder. Reading them again adds nothing."""

    def __init__(self, lab: Lab, record: Record, out: Path) -> None:
        self._lab, self._record, self._out = lab, record, out
        self._most = lab.points | dict.fromkeys([TOTAL, f"/{PENALTY}"], sum(lab.points.values()))
        self.sheets: dict[str, Sheet] = {}
        self.strays: dict[str, list[Row]] = {}  # rows about nobody that we know, which stay
        self._faults: list[str] = []
        paths = [out / WRITTEN, *sorted((out / MARKING).glob("[!.~]*.[cC][sS][vV]")), out / GRADES]
        for path in filter(Path.exists, paths):
            try:
                self._open(path)
            except InputError as fault:
                self._faults.append(str(fault))
        old, record.format_1 = record.format_1, None
        if old is not None:
            self._refuse_faults()
            _format_1.add_works(lab, record, old, self.sheets, out)
        self._keys = {n: key for key, w in record.works.items() for n in (key, w.pseudonym)}
        for name, sheet in self.sheets.items():
            if name == GRADES and old is not None:
                _format_1.add_rows(lab, record, old, sheet)
            for row in sheet.rows:
                try:
                    self._take(name, sheet, row)
                except InputError as fault:
                    self._faults.append(f"In {sheet.path}, {fault}")
        record.save()
        self._refuse_faults()

    def _refuse_faults(self) -> None:
        if self._faults:
            more = len(self._faults) - _FAULTS_SHOWN
            end = f"There are {more} more. " if more > 0 else ""
            raise InputError(
                "\n".join([*self._faults[:_FAULTS_SHOWN], f"{end}No sheet was changed."])
            )

    def _open(self, path: Path) -> None:
        name = path.relative_to(self._out).as_posix()
        if name == GRADES:
            sheet = Sheet.open(path, grades_columns(self._lab), [[STAMP], ["key", TOTAL]])
        else:
            sheet = Sheet.open(path, OF_WRITTEN, [["mark", STAMP], ["mark", "key", "question"]])
        mark = hashlib.sha256(sheet.content).hexdigest()[:8]
        copy = self._out / STATE / "sheets" / f"{path.stem}-{mark}.csv"
        if not copy.exists():
            write_whole(copy, sheet.content)
        self.sheets[name] = sheet

    def _printed(self, name: str, sheet: Sheet, row: Row) -> Printed | None:
        """Find what a row showed before anyone typed in it."""
        stamp, given = (row.get(column, "").strip().casefold() for column in (STAMP, "key"))
        key, question = self._keys.get(given), row.get("question", "").strip().casefold()
        if printed := self._record.printed.get(stamp):
            asked = "" if name == GRADES else question or printed.question.casefold()
            misfiled = (name == GRADES) == bool(printed.question)
            if (given and key != printed.key) or asked != printed.question.casefold() or misfiled:
                raise InputError(
                    f"the row of {row.get('student', given)} has the stamp of another row. Was "
                    "only part of the sheet sorted, or the row copied?"
                )
            return printed
        if name != GRADES:
            known = [q.name for q in self._lab.written if q.name.casefold() == question]
            if key and known:
                return self._unstamped(key, known[0], sheet, row)
        elif not stamp and (printed := self._record.printed.get(_format_1.stamp(given))):
            return _format_1.checked(self._lab, printed, row)
        elif stamp or key:
            raise InputError(
                f"the row of {row.get('student', given)} has no stamp that {self._out / STATE} "
                "knows, so what was typed cannot be told from what was computed. Bring back that "
                f"folder or the column {STAMP!r}, or move the sheet away and type in the new one."
            )
        return None

    def _unstamped(self, key: str, question: str, sheet: Sheet, row: Row) -> Printed:
        """A row that we did not print is tied to the answer that it quotes."""
        versions, quoted = self._record.versions[key], row.get("answer", "").strip()
        bases = {
            work.basis(question)
            for work in versions
            if not quoted
            or survives_as(work.answers.get(question) or NO_ANSWER, quoted, unicode=sheet.unicode)
        }
        if len(bases) > 1 and row["mark"].strip():
            raise InputError(
                f"{row.get('student', key)} has a mark for {question}, and has answered it more "
                f"than once. Type it in a sheet that has the column {STAMP!r}."
            )
        earlier = not bases or _format_1.ANSWER_CHANGED in row.get("note", "")
        basis = digest("earlier", quoted.split()) if earlier else min(bases)
        cells = {
            "mark": Shown(question, basis, "", []),
            "comment": Shown(f"{question}/comment", basis, "", []),
        }
        return Printed("", key, question, cells, [_format_1.ANSWER_CHANGED])

    def _mark(self, name: str, row: Row, column: str, key: str, cell: Shown) -> str | None:
        """Read a changed cell for a mark. None means that it says nothing new."""
        text, most = row[column].strip(), self._most[cell.topic]
        if text and text.casefold() != AUTO:
            value = number(text)
            if value is None or not 0 <= value <= most:
                where = f"{column} {row.get('question', '')}".strip()
                raise InputError(
                    f"{row.get('student', key)} has {text!r} under {where}. It must be a number "
                    f"from 0 to {figure(most)}, or empty."
                )
            return figure(abs(value))
        if name != GRADES:
            return ""
        # Clearing a cell of grades.csv brings back the marker's mark, or else the computed one.
        entries = self._record.entries[key][cell.topic]
        marked = [e.text for e in entries if e.basis == cell.basis and e.sheet != GRADES]
        overridden = any(e.id in cell.entries and e.sheet == GRADES for e in entries)
        return (marked or [""])[-1] if overridden or (text and not cell.entries) else None

    def _take(self, name: str, sheet: Sheet, row: Row) -> None:
        printed = self._printed(name, sheet, row)
        if printed is None:
            self.strays.setdefault(name, []).append(row)
            return
        ours = grades_columns(self._lab) if name == GRADES else OF_WRITTEN
        added = [column for column in sheet.columns if column not in ours]
        notes = "note" if printed.question else "notes"
        texts = [notes, *added] if printed.question else [notes, RECIPIENT, PENALTY, *added]
        cells = {c: Shown(f"{printed.question}/{c}", "", "", []) for c in texts} | printed.cells
        # Marks come last, so that the rest of the row is kept even if one is refused.
        for column in sorted(
            cells.keys() & row.keys(), key=lambda c: (cells[c].topic in self._most, c)
        ):
            cell, text = cells[column], row[column].strip()
            text = _without(printed.remarks, text) if column == notes else text
            if survives_as(cell.text, text, unicode=sheet.unicode):
                continue
            typed = (
                self._mark(name, row, column, printed.key, cell)
                if cell.topic in self._most
                else text
            )
            known = {(e.basis, e.text) for e in self._record.entries[printed.key][cell.topic]}
            if typed is not None and (printed.stamp or (cell.basis, typed) not in known):
                self._record.enter(printed.key, cell, typed, name)

    def attention(self) -> dict[str, list[str]]:
        """Say which sheets and rows could not be read in full, or not for certain."""
        beside = [
            *self._out.glob("written?*"),
            *self._out.glob("grades?*"),
            *self._out.glob(f"{MARKING}/[!.~]*"),
        ]
        names = sorted(path.relative_to(self._out).as_posix() for path in beside if path.is_file())
        found = {
            f"Not read (marks are read from {WRITTEN}, {GRADES} and CSV files in {MARKING}/)": [
                name for name in names if name not in self.sheets
            ],
            "Rows that belong to no student or question here, and do not count": [
                f"{row.get('student') or row.get('key') or 'no name'} in {name}"
                for name, rows in self.strays.items()
                for row in rows
            ],
            f"Not saved as UTF-8, so check the accents ({STATE}/sheets/ keeps it as saved)": [
                f"{name} (read as {sheet.encoding})"
                for name, sheet in self.sheets.items()
                if not sheet.unicode and not sheet.content.isascii()
            ],
        }
        return {why: names for why, names in found.items() if names}
