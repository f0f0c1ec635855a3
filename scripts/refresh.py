"""Run notebooks again, and save them with their outputs and nothing about this machine."""

import os
import sys
from pathlib import Path

import click
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

ROOT = Path(__file__).resolve().parent.parent
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
# A saved widget has no kernel behind it, and would show an error in place of its still picture.
WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    """Run one notebook from the top. If a cell fails, the file is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


@click.command()
@click.argument("notebooks", nargs=-1, type=click.Path(True, dir_okay=False, path_type=Path))
def main(notebooks: tuple[Path, ...]) -> None:
    """Refresh NOTEBOOKS, or every lesson and worked lab."""
    os.environ["COURSETOOLS_PROGRESS"] = "0"
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # as in the tests
    for path in notebooks or sorted(
        [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("instructor/*/*.ipynb")]
    ):
        click.echo(path.name)
        try:
            refresh(path)
        except CellExecutionError as error:
            sys.exit(f"{path.name} is left as it was, because a cell failed.\n{error}")


if __name__ == "__main__":
    main()
