"""The package's one exception and one warning."""

import inspect
import linecache
import traceback
import warnings


class InputError(ValueError):
    """Input that cannot be scored. The message names the argument, the cause and the fix."""

    __module__ = "coursetools"

    def _render_traceback_(self) -> list[str]:
        """Have a notebook show the message and the reader's own lines, and none of ours."""
        own = [
            f"  line {number}: {linecache.getline(frame.f_code.co_filename, number).strip()}"
            for frame, number in traceback.walk_tb(self.__traceback__)
            if frame.f_globals.get("__name__") == "__main__"
        ]
        return [f"{type(self).__name__}: {self}", *getattr(self, "__notes__", []), *own[-3:]]


class EvaluationWarning(UserWarning):
    """Input that can be scored, but whose result is likely to mislead."""

    __module__ = "coursetools"


def warn(message: str) -> None:
    """Issue an `EvaluationWarning` that points at the caller's line, not at ours."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("coursetools."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, EvaluationWarning, stacklevel=level)
