"""``coursetools release``."""

from pathlib import Path

import click

from coursetools._errors import InputError
from coursetools._files import write_whole
from coursetools.cli._labs import lab_argument, out_option


@click.command()
@lab_argument
@out_option(help="Where to write the notebook.")
@click.option("--solved", is_flag=True, help="Keep the solutions and the model answers in.")
def release(folder: Path, out: Path, solved: bool) -> None:
    """Write the students' notebook for the lab in the folder LAB.

    It first checks that the lab's right answers get full marks, and that each of its known mistakes
    is caught and named.
    """
    import nbformat

    from coursetools.labs import _folder, _quick, _scoring

    lab = _folder.load(folder)
    if out.resolve() == lab.folder:
        raise InputError("--out is the lab's own folder, and would replace the worked notebook.")
    if faults := _scoring.faults(lab):
        raise InputError("\n".join(["The lab fails its own checks:", *faults]))
    checks = _quick.pack(*lab.for_students)
    target = out / lab.worked.path.name
    if target.exists() and b'"output_type"' in target.read_bytes():
        raise InputError(f"{target} has been run, so it may hold someone's work. Move it first.")
    write_whole(target, f"{nbformat.writes(lab.worked.released(checks, solved=solved))}\n".encode())
    click.echo(f"Wrote {target}, with the solutions" if solved else f"Wrote {target}")
