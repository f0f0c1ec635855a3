"""``coursetools grade``."""

import os
import re
from pathlib import Path

import click

from coursetools._errors import InputError
from coursetools._results import counted
from coursetools.cli._labs import lab_argument, out_option

_NAMES_SHOWN, _CHANGES_SHOWN = 6, 20


def _marker_names(context: object, option: object, text: str | None) -> list[str] | None:
    if text is None:
        return None
    names = [name.strip() for name in text.split(",") if name.strip()]
    distinct = len({name.casefold() for name in names}) == len(names)
    if not distinct or not all(re.fullmatch(r"\w[\w -]*", name) for name in names):
        raise click.BadParameter("give different names of letters and digits, such as ann,bo.")
    return names


def _scale(context: object, option: object, text: str | None) -> dict[str, float]:
    pairs = [part.rpartition("=") for part in text.split(",")] if text else []
    try:
        return {label.strip(): float(points) for label, _, points in pairs}
    except ValueError:
        raise click.BadParameter(
            'give points for each label, such as "Pass=14,Merit=22".'
        ) from None


def _account(context: object, option: object, name: str | None) -> str | None:
    if name is not None:
        if os.name == "nt" or os.geteuid() != 0:
            raise click.BadParameter("only root can run code as someone else.")
        import pwd

        if name not in {entry.pw_name for entry in pwd.getpwall()}:
            raise click.BadParameter(f"this machine has no account {name!r}.")
    return name


def _say(line: str) -> None:
    click.echo("".join(filter(str.isprintable, line)))  # a student chose some of its letters


@click.command()
@lab_argument
@click.argument("source", metavar="SUBMISSIONS", type=click.Path(exists=True, path_type=Path))
@out_option(help="Where to write the grades.")
@click.option(
    "--markers",
    metavar="ANN,BO",
    callback=_marker_names,
    help="Give each marker a sheet of their own, in DIR/marking/. Remembered.",
)
@click.option(
    "--split",
    type=click.Choice(["student", "question"]),
    help="How the markers share the answers [student]. Remembered.",
)
@click.option(
    "--anonymous/--named", default=None, help="Hide names in the sheets for marking. Remembered."
)
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your Canvas or Moodle export, from which to make DIR/upload.csv.",
)
@click.option("--column", help="The gradebook's column for the grades, if that is not obvious.")
@click.option(
    "--scale",
    metavar="LABEL=POINTS,...",
    callback=_scale,
    help="For a Moodle scale: the least points that earn each label after the first.",
)
@click.option("--overwrite", is_flag=True, help="Replace grades that the gradebook already has.")
@click.option(
    "--jobs", type=click.IntRange(1), help="How many to grade at once [one for each core]."
)
@click.option(
    "--time-limit", type=click.FloatRange(0.1), help="Seconds for a cell [the lab's own, or 20]."
)
@click.option("--no-sandbox", is_flag=True, help="Let students' code run with all your rights.")
@click.option(
    "--user", callback=_account, help="With --no-sandbox, as root: run their code as this user."
)
def grade(
    folder: Path,
    source: Path,
    out: Path,
    markers: list[str] | None,
    split: str | None,
    anonymous: bool | None,
    gradebook: Path | None,
    column: str | None,
    scale: dict[str, float],
    overwrite: bool,
    jobs: int | None,
    time_limit: float | None,
    no_sandbox: bool,
    user: str | None,
) -> None:
    """Grade SUBMISSIONS, a folder or a zip of notebooks, for the lab in the folder LAB.

    Run it again to resume, to add late work, or to take in the marks that were typed in the sheets.
    Only what has changed is run again, and it says which grades changed, and why.
    """
    import joblib

    from coursetools.grading import _run
    from coursetools.grading._kernel import Conditions
    from coursetools.grading._roster import Roster
    from coursetools.grading._sandbox import Sandbox
    from coursetools.grading._upload import Upload
    from coursetools.labs._folder import load

    if source.resolve().is_relative_to(out.resolve()) and source.is_dir():
        raise InputError("--out must not be the folder of submissions, or hold it.")
    outgoing = {(out / name).resolve() for name in _run.OUTGOING}
    if clash := outgoing & {path.resolve() for path in (source, gradebook) if path}:
        raise InputError(f"{clash.pop()} is written anew in each run. Give the LMS's own file.")
    if user and not no_sandbox:
        raise InputError("--user is for use with --no-sandbox.")
    lab = load(folder)
    upload = None
    if gradebook:
        upload = Upload(lab, Roster.read(gradebook, column, lab.title), scale, overwrite)
    run = _run.Run(lab, out, upload)
    out.mkdir(parents=True, exist_ok=True)
    sandbox = (
        None if no_sandbox else Sandbox.open([folder, source, out, *filter(None, [gradebook])])
    )
    conditions = Conditions(sandbox, time_limit or lab.seconds, lab.megabytes, user)
    sharing = {"names": markers, "split": split, "anonymous": anonymous}
    sharing = {name: value for name, value in sharing.items() if value is not None}
    try:
        report = run.grade(source, conditions, jobs or joblib.cpu_count(), sharing)
    except KeyboardInterrupt:
        click.echo("Interrupted. Run the same command again to carry on from here.", err=True)
        raise SystemExit(130) from None

    graded = sum(grade.total.value is not None for grade in report.grades)
    resumed = f" ({report.resumed} as before)" if report.resumed else ""
    click.echo(f"Graded {graded} of {counted(len(report.grades), 'student')}{resumed}.")
    changed = len(report.changes)
    click.echo(f"{counted(changed, 'grade')} changed:" if changed else "No earlier grade changed.")
    for change in report.changes[:_CHANGES_SHOWN]:
        _say(f"  {change}")
    if changed > _CHANGES_SHOWN:
        click.echo(f"  and {changed - _CHANGES_SHOWN} more, in summary.html and history.csv")
    for what, names in report.attention.items():
        more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
        _say(f"{what}: {'; '.join(names[:_NAMES_SHOWN])}{more}")
    click.echo(f"See {out / 'grades.csv'} and {out / 'summary.html'}")
