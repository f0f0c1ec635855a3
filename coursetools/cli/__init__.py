"""The ``coursetools`` command. Bad input exits with 2 and a short message."""

from typing import Any

import click

from coursetools import InputError, __version__
from coursetools.cli._evaluate import evaluate
from coursetools.cli._grade import grade
from coursetools.cli._gradescope import gradescope
from coursetools.cli._release import release
from coursetools.cli._score import score
from coursetools.cli._start import start

__all__ = ["main"]


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _Refusal(str(error)) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise _Refusal(f"Cannot use {error.filename}: {error.strerror}.") from None


@click.group(cls=_Commands, commands=[start, release, grade, gradescope, evaluate, score])
@click.version_option(__version__, prog_name="coursetools")
def main() -> None:
    """A Jupyter course on model evaluation."""
