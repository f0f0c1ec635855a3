"""Write values, calls and estimators as Python source, with the imports that they need."""

import ast
import inspect
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Code:
    """A listing in three parts, so that a command can say where the data came from."""

    imports: frozenset[tuple[str, str]]  # a module, and a name in it
    source: str
    body: str

    def reading(self, module: str, source: str) -> "Code":
        """Start from a file, which `source` reads with this module of ours."""
        return Code(self.imports | {("coursetools", module)}, source, self.body)

    def __str__(self) -> str:
        lines = ["import numpy as np", "import pandas as pd"]
        for home in sorted({home for home, _ in self.imports}, key=lambda x: (x[0] == "c", x)):
            names = sorted(name for module, name in self.imports if module == home)
            gap = "\n" if home == "coursetools" else ""
            lines.append(f"{gap}from {home} import {', '.join(names)}")
        return "\n".join([*lines, "", self.source, self.body, ""])


def call(function: str, /, *first: str, **settings: object) -> str:
    """Write a call. Settings that are None or empty are left out."""
    given = {k: v for k, v in settings.items() if v is not None and v != () and v != []}
    return wrapped(f"{function}(", [*first, *(f"{k}={v!r}" for k, v in given.items())], ")")


def wrapped(start: str, items: Sequence[str], end: str) -> str:
    """Write items with commas between them, breaking lines only between items."""
    if len(line := start + ", ".join(items) + end) <= 80:
        return line
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1] + item) > 80:
            lines.append("")
        lines[-1] += f" {item},"
    return "\n".join([start, *(f"   {line}" for line in lines), end])


@dataclass
class Writer:
    """Writes estimators as source, and gathers the imports that it needs."""

    imports: set[tuple[str, str]] = field(default_factory=set)

    def source(self, value: Any) -> str:
        """Raise ValueError for what has no source, such as a function of the student's."""
        if isinstance(value, np.generic | np.ndarray | range):
            value = list(value) if isinstance(value, range) else value.tolist()
        if isinstance(value, list | tuple):
            items = ", ".join(map(self.source, value))
            return (
                f"[{items}]"
                if isinstance(value, list)
                else f"({items}{',' if len(value) == 1 else ''})"
            )
        if isinstance(value, dict):
            return "{" + ", ".join(f"{k!r}: {self.source(v)}" for k, v in value.items()) + "}"
        kind = type(value)
        home = kind.__module__.split("._")[0]
        if home.startswith("sklearn.") and getattr(sys.modules[home], kind.__name__, None) is kind:
            settings = [
                f"{name}={self.source(given)}"
                for name, usual in inspect.signature(kind).parameters.items()
                if repr(given := getattr(value, name, usual.default)) != repr(usual.default)
            ]
            self.imports.add((home, kind.__name__))
            return f"{kind.__name__}({', '.join(settings)})"
        try:
            ast.literal_eval(repr(value))
        except SyntaxError:
            raise ValueError(value) from None
        return repr(value)
