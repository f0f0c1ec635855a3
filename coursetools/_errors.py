"""The package's one exception and one warning."""

import inspect
import warnings


class InputError(ValueError):
    """Input that cannot be scored. The message names the argument, the cause and the fix."""

    __module__ = "coursetools"


class EvaluationWarning(UserWarning):
    """Input that can be scored, but whose result is likely to mislead."""

    __module__ = "coursetools"


def warn(message: str) -> None:
    """Issue an `EvaluationWarning` that points at the caller's line, not at ours."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("coursetools."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, EvaluationWarning, stacklevel=level)
