"""Find the running notebook's saved file, and say which written answers are blank in it."""

import contextlib
import inspect
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from coursetools.labs._answers import Cell, Place, UnreadableError, cells_of


def _named(namespace: Mapping[str, Any]) -> list[Path]:
    """List the files that VS Code or Jupyter named when the kernel started. They may have moved."""
    names = [namespace.get("__vsc_ipynb_file__"), namespace.get("__session__")]
    paths = [Path(n) for n in [*names, os.environ.get("JPY_SESSION_NAME")] if isinstance(n, str)]
    # A relative name starts from the server's folder, and a kernel starts in the notebook's.
    return [path if path.is_absolute() else Path(path.name).absolute() for path in paths]


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _definitions(namespace: Mapping[str, Any], names: Iterable[str]) -> list[str]:
    found = []
    for name in names:
        with contextlib.suppress(LookupError, OSError, TypeError, SyntaxError):
            found.append(_squeezed(inspect.getsource(namespace[name])))
    return found


def _find(
    places: Iterable[Place], namespace: Mapping[str, Any], functions: Iterable[str]
) -> tuple[Path, list[Cell]] | None:
    """Return the one copy of this lab that is the running notebook, if that can be told."""
    named, copies = _named(namespace), {}
    folders = {Path.cwd(), *(path.parent for path in named)}
    for path in [*named, *(each for folder in folders for each in folder.glob("*.ipynb"))]:
        with contextlib.suppress(OSError, UnreadableError):
            cells = cells_of(path.name, path.read_bytes())
            if any(place.asked_in(cell) for place in places for cell in cells):
                copies[path.resolve()] = cells
    definitions = _definitions(namespace, functions)
    texts = {path: _squeezed("".join(c.source for c in cells)) for path, cells in copies.items()}
    alike = [path for path, text in texts.items() if all(each in text for each in definitions)]
    own = [path.resolve() for path in named if path.resolve() in copies][:1]
    # The named file may lack the latest code. If another has it, that one was "saved as".
    found = own if not alike or set(own) & set(alike) else alike
    return (found[0], copies[found[0]]) if len(found) == 1 else None


def report(
    written: Mapping[str, Mapping[str, Any]], namespace: Mapping[str, Any], functions: Iterable[str]
) -> list[str]:
    """Return a line for each of the `written` questions, which are `Place` fields by title."""
    places = {title: Place(**place) for title, place in written.items()}
    try:
        saved = _find(places.values(), namespace, functions)
    except OSError:  # the working folder is gone
        saved = None
    if saved is None:
        return [
            "This check cannot tell which saved file is this notebook, so it has not seen your "
            "written answers. Save and run it again, or look at these yourself:",
            *(f"? {title}" for title in places),
        ]
    path, cells = saved
    return [
        f"Written answers, as last saved in {path.name}. If you have typed since, save and run "
        "this again.",
        *(
            f"• {title}: Answered. A person will mark it."
            if place.answer(cells)
            else f"○ {title}: Blank."
            for title, place in places.items()
        ),
    ]
