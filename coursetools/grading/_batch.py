"""Grade a batch in parallel, keeping each result so that an interrupted batch resumes."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass, field
from pathlib import Path

from coursetools import __version__
from coursetools._files import write_whole
from coursetools._progress import progress
from coursetools.grading import _attempt, _reading, _submissions
from coursetools.grading._kernel import Conditions, StoppedError
from coursetools.grading._reading import Cell, UnreadableError
from coursetools.grading._submissions import File, Submission
from coursetools.labs._folder import Lab
from coursetools.labs._scoring import Mark

STATE = ".grading"  # the folder, within the output, of what only we read


@dataclass
class Result:
    """One student's marks for code, or with none, the reason in `notes`."""

    key: str
    student: str
    id: str
    system: str
    file: str
    late: bool = False
    repeated: bool = False
    marks: dict[str, Mark] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    troubles: list[str] = field(default_factory=list)  # for the student too
    notes: list[str] = field(default_factory=list)
    resumed: bool = False


def _notebooks(
    files: Sequence[File], nested: bool = False
) -> Iterator[tuple[File, list[Cell] | str]]:
    """Yield each file with its cells, or with the reason that it has none."""
    likely_first = sorted(files, key=lambda file: (".ipynb" in file.path, file.when), reverse=True)
    for i, file in enumerate(likely_first):
        try:
            if i >= _submissions.MOST_OWN_FILES:
                raise UnreadableError("There were too many files to read this one.")
            content = file.read()
            if not nested and (members := _submissions.inside(file, content)):
                yield from _notebooks(members, nested=True)
            else:
                yield file, _reading.cells_of(file.path, content)
        except UnreadableError as why:
            yield file, str(why)


def _choose(lab: Lab, submission: Submission, result: Result) -> list[Cell]:
    """Pick the newest notebook that has work on this lab in it, and note the other files."""
    names = [question.name for question in lab.coding]
    best: tuple[tuple[object, ...], File, list[Cell]] | None = None
    seen: list[tuple[File, str]] = []
    for file, cells in _notebooks(submission.files):
        if isinstance(cells, str):
            seen.append((file, cells))
            continue
        ours, begun = _reading.progress_on(lab.worked, names, cells)
        seen.append(
            (file, "" if ours else "It defines none of this lab's functions. Is it another lab?")
        )
        rank = (begun, not file.path.endswith(".py"), file.when, file.path)
        if ours and (best is None or rank > best[0]):
            best = rank, file, cells
    chosen, reason = (best[1], "") if best else seen[0]
    result.file, result.late = chosen.path, submission.is_late(chosen.path)
    others = [
        f"{file.path} ({why.rstrip('.')})" if why else file.path
        for file, why in seen
        if file is not chosen
    ]
    if others:
        result.repeated = True
        more = f" and {len(others) - 10} more" * (len(others) > 10)
        result.notes.append(f"Also handed in, and not graded: {'; '.join(others[:10])}{more}.")
    if best is None:
        raise UnreadableError(reason)
    if not best[0][0]:
        result.notes.append("No coding question was begun. Was the notebook saved?")
    return best[2]


def _grade(lab: Lab, submission: Submission, conditions: Conditions, out: Path) -> Result:
    result = Result(
        submission.key,
        submission.student,
        submission.id,
        submission.system,
        submission.files[0].path,
    )
    kept = out / STATE / "results" / f"{result.key}.json"
    try:
        cells = _choose(lab, submission, result)
        result.answers = _reading.written_answers(lab.worked, cells)
        code = [(i, cell.source) for i, cell in enumerate(cells) if cell.kind == "code"]
        terms = [__version__, lab.digest, conditions.seconds, conditions.megabytes, code]
        digest = hashlib.sha256(json.dumps(terms).encode()).hexdigest()
        result.resumed = _recall(kept, digest, result)
        if not result.resumed:
            result.marks, result.troubles = _attempt.run(lab, cells, conditions)
            marks = {name: asdict(mark) for name, mark in result.marks.items()}
            write_whole(kept, json.dumps([digest, marks, result.troubles]).encode())
    except UnreadableError as why:
        result.notes.insert(0, str(why))
    except Exception as error:  # whatever it was, the rest of the batch goes on
        what = f"the lab's setup {error}" if isinstance(error, StoppedError) else repr(error)
        result.notes.insert(
            0, f"The grader failed on this one, and will try it again next time: {what}."
        )
    return result


def _recall(kept: Path, digest: str, result: Result) -> bool:
    """Fill in `result` from an earlier run of the same code on the same terms, if any."""
    try:
        theirs, marks, troubles = json.loads(kept.read_bytes())
        if theirs == digest:
            result.marks, result.troubles = {name: Mark(**m) for name, m in marks.items()}, troubles
    except (OSError, ValueError, TypeError):
        pass
    return bool(result.marks)


def grade_all(
    lab: Lab, batch: Sequence[Submission], conditions: Conditions, out: Path, jobs: int
) -> list[Result]:
    """Return a result for every student, in the same order."""
    with ThreadPoolExecutor(jobs) as pool:
        futures = [pool.submit(_grade, lab, submission, conditions, out) for submission in batch]
        try:
            for _ in progress(as_completed(futures), len(futures), "student"):
                pass
        except BaseException:
            conditions.cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise
    return [future.result() for future in futures]
