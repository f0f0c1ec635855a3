"""Read what a student handed in as a list of cells, and find their written answers in it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from coursetools._files import decoded
from coursetools.labs._notebook import PLACEHOLDER, Worked

_MOST_CELLS = 2000
_LONGEST_ANSWER = 20_000  # characters; a spreadsheet's cell holds 32,767
_SCRIPT_CELL = re.compile(r"^(?=# In\[.*\]:|# ?%%)", re.MULTILINE)


class UnreadableError(Exception):
    """Why a submission needs a person to look at it."""


@dataclass(frozen=True)
class Cell:
    """A cell's kind, such as "code" or "markdown", its text, and its id if it kept one."""

    kind: str
    source: str
    id: str = ""


def _cell(cell: dict[str, Any]) -> Cell:
    source = cell.get("source", cell.get("input")) or ""
    text = "".join(source).replace("\r\n", "\n").encode(errors="replace").decode()
    return Cell(str(cell.get("cell_type")), text, str(cell.get("id", "")))


def cells_of(name: str, content: bytes) -> list[Cell]:
    """Read a notebook of any version under any name, or a script exported from one."""
    text, suffix = decoded(content).strip(), PurePosixPath(name).suffix.lower()
    if not text:
        raise UnreadableError("The file is empty.")
    if not text.startswith("{"):
        if suffix == ".py":
            return [Cell("code", piece) for piece in _SCRIPT_CELL.split(text.replace("\r\n", "\n"))]
        kind = (
            "a PDF"
            if text.startswith("%PDF")
            else "a web page"
            if text.startswith("<")
            else "something else"
        )
        raise UnreadableError(f"The file is not a notebook, but {kind}.")
    try:
        # Not nbformat, which refuses a notebook over faults that do not touch its code.
        notebook = json.loads(text, strict=False)
        sheets = notebook.get("worksheets") or [notebook]
        cells = [_cell(cell) for sheet in sheets for cell in sheet["cells"]]
    except json.JSONDecodeError as error:
        cause = "holds a git merge conflict" if "\n<<<<<<< " in text else "is damaged or cut short"
        raise UnreadableError(f"The notebook {cause} (line {error.lineno}).") from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        raise UnreadableError("The file is JSON, but not a notebook.") from None
    if len(cells) > _MOST_CELLS:
        raise UnreadableError(f"The notebook has over {_MOST_CELLS:,} cells.")
    return cells


def _heading(source: str) -> str:
    return source.strip().partition("\n")[0].strip()


def written_answers(worked: Worked, cells: Sequence[Cell]) -> dict[str, str]:
    """Return all that stands between each written question and the lab's next cell of its own.

    That finds an answer typed under the question, in several cells, or in a cell of the wrong kind.
    """
    given = {_heading(cell.source) for cell in worked.given}
    answers = {}
    for name, prompt in worked.prompts.items():
        lines, inside = [], False
        for cell in cells:
            if _heading(cell.source) == _heading(prompt.source) or cell.id == prompt.get("id"):
                inside, asked = True, set(prompt.source.splitlines())
                lines += [line for line in cell.source.splitlines() if line not in asked]
            elif _heading(cell.source) in given:
                inside = False
            elif inside or cell.id == worked.answer_id(name):
                lines += ["", *cell.source.splitlines()]
        text = "\n".join(lines).replace(PLACEHOLDER, "").strip()
        cut = " [cut short: the rest is in the notebook]" * (len(text) > _LONGEST_ANSWER)
        answers[name] = text[:_LONGEST_ANSWER] + cut
    return answers
