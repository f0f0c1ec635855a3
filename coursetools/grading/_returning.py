"""The zip that carries the feedback back, each file named as Canvas or Moodle wants it."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from coursetools.grading import _feedback
from coursetools.grading._gradebook import Grade
from coursetools.grading._roster import Match
from coursetools.grading._submissions import MOODLE, outermost
from coursetools.labs._folder import Lab


class _NoWayBackError(Exception):
    """Why the LMS cannot hand this feedback back."""


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of some files. Those that begin with "#!" can be run."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _for_moodle(lab: Lab, grade: Grade) -> tuple[str, bytes]:
    """Keep the downloaded name, as only it says whether Moodle wants a group's number."""
    named = MOODLE.search(grade.work.file)
    if not named or not named["id"]:
        raise _NoWayBackError("Moodle cannot return a file to the default group")
    name = named["name"].replace("_", " ").lstrip(".~")
    path = f"{name}_{named['id']}_assignsubmission_file{named['end'] or '/'}feedback.html"
    return path, _feedback.page(lab, grade)


def _for_canvas(lab: Lab, grade: Grade, team: Sequence[Grade]) -> tuple[str, bytes]:
    """Canvas shows the file under the name of the student's own, so it must be of that kind."""
    name = PurePosixPath(outermost(grade.work.file)).name
    if len({_feedback.notebook(lab, member) for member in team}) > 1:
        raise _NoWayBackError("Canvas would show it to the whole group, whose marks differ")
    if not grade.work.senders[0].upload:
        raise _NoWayBackError("Canvas takes no file for a text entry or a link")
    if name.lower().endswith(".zip"):
        content = zipped({"feedback.ipynb": _feedback.notebook(lab, grade)})
    elif name.lower().endswith((".py", ".txt")):
        content = _feedback.script(lab, grade)
    elif name.lower().endswith((".ipynb", ".json")):
        content = _feedback.notebook(lab, grade)
    else:
        raise _NoWayBackError("it would not open under the name of their file")
    return re.sub(r"_(link[^_]*)$", r"_feedback-\1", name), content  # Canvas skips "..._link..."


def bundle(
    lab: Lab, grades: Sequence[Grade], matches: Mapping[str, Match]
) -> tuple[bytes, dict[str, list[str]]]:
    """Return the zip, and who is not in it, or is in it too early."""
    files: dict[str, tuple[str, bytes]] = {}
    left_out, early = [], []
    teams: dict[str, list[Grade]] = {}
    for grade in grades:
        teams.setdefault(grade.work.team, []).append(grade)
    from_an_lms = any(grade.work.system for grade in grades)
    for grade in grades:
        work, match = grade.work, matches.get(grade.work.key)
        if match and not match.people and not match.doubt:
            continue
        try:
            if match and match.doubt:
                raise _NoWayBackError("the match is uncertain")
            if work.system == "moodle":
                name, content = _for_moodle(lab, grade)
            elif work.system == "canvas":
                name, content = _for_canvas(lab, grade, teams[work.team])
            elif from_an_lms:
                raise _NoWayBackError("the file did not come from the LMS")
            else:
                name, content = f"{work.key}.html", _feedback.page(lab, grade)
        except _NoWayBackError as why:
            left_out.append(f"{work.student} ({why})")
            continue
        # Canvas gives one member's file to the whole group.
        files.setdefault(work.team if work.system == "canvas" else name, (name, content))
        if not grade.final:
            early.append(work.student)
    said = {
        "Not in return.zip, so send the page from feedback/": left_out,
        "In return.zip, but not fully marked yet": early,
    }
    return zipped(dict(files.values())), {why: names for why, names in said.items() if names}
