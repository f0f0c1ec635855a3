"""A week of marking in any order, held against a small model of what each grade should be."""

import copy
import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from coursetools.grading._kernel import Conditions
from coursetools.grading._record import Record
from coursetools.grading._roster import Roster
from coursetools.grading._run import Run
from coursetools.grading._upload import Upload
from coursetools.labs._folder import load
from tests.grading.making import DOUBLE, MIDDLE, grades, hand_in, notebook, save, table

IDS = {"al": "1", "bo": "2"}
CODE = {DOUBLE: 2, "def double(x): return 0": 0}
# The columns that are typed in, and what each is about.
COLUMNS = {
    "written.csv": {"mark": "why"},
    "marking/ann.csv": {"mark": "why"},
    "grades.csv": {"double": "double", "total": "total", "notes": "notes"},
}
students = st.sampled_from(list(IDS))
works = st.tuples(st.sampled_from(list(CODE)), st.sampled_from(["One.", "Two."]))


@dataclass
class Copy:
    """A sheet, what its printer knew, and what has been typed in it since."""

    name: str
    rows: dict
    work: dict
    standing: dict
    typed: dict = field(default_factory=dict)


def answer(student, topic, work):
    return student, topic, {"double": work[0], "why": work[1], "total": work, "notes": None}[topic]


class Week(RuleBasedStateMachine):
    lab = None

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.root = Path(self.folder.name)
        self.out = self.root / "out"
        export = "Student,ID,Section,Lab (1)\n" + "".join(f"{n},{i},A,\n" for n, i in IDS.items())
        self.roster = Roster.read(hand_in(self.root, {"e.csv": export}) / "e.csv", None, "")
        self.downloads, self.work, self.uploads = [], {}, {}
        self.standing, self.ever = {}, []  # marks by answer, and all that were taken in
        self.on_disk, self.copies, self.history = {}, [], []

    def teardown(self):
        if self.downloads:
            self.run(0, None)
        self.folder.cleanup()

    def values(self, *where):
        return {mark[2] for mark in self.standing.get(answer(*where), ()) if mark[2]}

    def expected(self, student):
        work = self.work[student]
        double, why, total = (self.values(student, t, work) for t in ("double", "why", "total"))
        double = double or {CODE[work[0]]}
        totals = [mark[0] for mark in self.ever if mark[0][:2] == (student, "total")]
        outdated = totals and answer(student, "total", work) not in totals
        if len(total) == 1:
            return float(*total), True
        if total or len(double) > 1 or (outdated and self.values(student, "total", totals[-1][2])):
            return None, False
        return float(*double) + 4 + (float(*why) if len(why) == 1 else 0), len(why) == 1

    def take_in_sheets(self):
        for sheet in self.on_disk.values():
            for (student, topic), value in sheet.typed.items():
                where = answer(student, topic, sheet.work[student])
                seen = sheet.standing.get(where, frozenset())
                if (mark := (where, seen, value)) not in self.ever and (value or seen):
                    self.ever.append(mark)
                    self.standing[where] = self.standing.get(where, frozenset()) - seen | {mark}

    @initialize(work=works)
    def begin(self, work):
        self.hand_in({"al": work}, None)

    @rule(batch=st.dictionaries(students, works, min_size=1), stop=st.none() | st.integers(0, 12))
    def hand_in(self, batch, stop):
        number = len(self.downloads) + 100
        files = {
            f"{name}_{IDS[name]}_{number}{IDS[name]}_lab.ipynb": notebook(code, MIDDLE, answer=text)
            for name, (code, text) in batch.items()
        }
        self.downloads.append((hand_in(self.root / str(number), files), batch))
        self.run(len(self.downloads) - 1, stop)

    @rule(which=st.integers(0, 9), stop=st.none() | st.integers(0, 12))
    def grade_again(self, which, stop):
        self.run(which % len(self.downloads), stop)

    def run(self, which, stop):
        """Grade a download, and be interrupted after writing `stop` files."""
        source, batch = self.downloads[which]
        replaced, real = [], Path.replace

        def replace(draft, path):
            if len(replaced) == stop:
                raise KeyboardInterrupt
            replaced.append(path.relative_to(self.out).as_posix())
            return real(draft, path)

        finished = False
        with mock.patch.object(Path, "replace", replace):
            try:
                run = Run(self.lab, self.out, Upload(self.lab, self.roster, {}, False))
                run.grade(source, Conditions(None, 4, 500), 1, {"names": ["ann"]})
                finished = True
            except KeyboardInterrupt:
                pass
        record = Record(self.out, ["why"])
        assert record.history[: len(self.history)] == self.history
        self.history = record.history
        if finished or ".grading/record.json" in replaced:
            self.take_in_sheets()
        on_record = {work.file for work in record.works.values()}
        for name, work in batch.items():
            taken = finished or next(source.glob(f"{name}_*")).name in on_record
            if taken and which >= self.uploads.get(name, 0):
                self.work[name], self.uploads[name] = work, which
        for name in COLUMNS:
            if finished or name in replaced:
                rows = {row["student"]: row for row in table(self.out / name)}
                self.on_disk[name] = Copy(name, rows, dict(self.work), dict(self.standing))
        if finished:
            self.check()
        else:
            assert "upload.csv" in replaced or not (self.out / "upload.csv").exists()

    def check(self):
        expected = {student: self.expected(student) for student in self.work}
        rows = grades(self.out)
        found = {name: float(row["total"]) if row["total"] else None for name, row in rows.items()}
        assert found == {name: total for name, (total, _) in expected.items()}
        uploaded = {row["Student"]: float(row["Lab (1)"]) for row in table(self.out / "upload.csv")}
        assert uploaded == {name: total for name, (total, final) in expected.items() if final}
        kept = {(r["student"], r["what"], r["value"]) for r in table(self.out / "history.csv")}
        assert {(*where[:2], value) for where, _, value in self.ever} <= kept
        for student, work in self.work.items():
            assert all(n in rows[student]["notes"] for n in self.values(student, "notes", work))

    @rule(name=st.sampled_from(list(COLUMNS)))
    def open_a_sheet(self, name):
        self.copies.append(copy.deepcopy(self.on_disk[name]))

    @precondition(lambda self: self.copies)
    @rule(data=st.data(), value=st.sampled_from(["", "0", "1", "2"]), only_that_row=st.booleans())
    def type_and_save(self, data, value, only_that_row):
        sheet = self.copies[data.draw(st.integers(0, len(self.copies) - 1))]
        student = data.draw(st.sampled_from(list(sheet.rows)))
        column, topic = data.draw(st.sampled_from(list(COLUMNS[sheet.name].items())))
        if topic == "notes":
            value = f"Note {value or 3}"
        sheet.typed.pop((student, topic), None)
        if value != sheet.rows[student][column]:
            sheet.typed[student, topic] = value
        saved = copy.deepcopy(sheet)
        if only_that_row:
            saved.rows = {student: saved.rows[student]}
            saved.typed = {cell: text for cell, text in saved.typed.items() if cell[0] == student}
        self.save(saved)

    @precondition(lambda self: self.copies)
    @rule(which=st.integers(0, 9))
    def save_an_old_copy(self, which):
        self.save(copy.deepcopy(self.copies[which % len(self.copies)]))

    def save(self, sheet):
        columns = COLUMNS[sheet.name].items()
        rows = [
            row | {c: sheet.typed[name, t] for c, t in columns if (name, t) in sheet.typed}
            for name, row in sheet.rows.items()
        ]
        save(self.out / sheet.name, rows)
        self.on_disk[sheet.name] = sheet


@pytest.mark.parametrize("weeks", [12, pytest.param(100, marks=pytest.mark.slow)])
def test_no_typed_mark_is_lost_and_no_total_is_wrong(lab, runs, monkeypatch, weeks):
    monkeypatch.setattr(Week, "lab", load(lab))
    monkeypatch.setattr(os, "fsync", lambda file: None)
    limits = settings(
        max_examples=weeks,
        stateful_step_count=40,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(weeks)(Week), settings=limits)
