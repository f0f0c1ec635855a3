"""``python -m coursetools``, for when the ``coursetools`` command is not on the path."""

from coursetools.cli import main

__all__: list[str] = []

if __name__ == "__main__":
    main(prog_name="coursetools")
