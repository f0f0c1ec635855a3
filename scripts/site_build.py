"""Build the static site from the saved notebooks, the guides and the docstrings, with slides."""

import importlib
import importlib.util
import os
import pkgutil
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import badge
import click
import jinja2

import coursetools

ROOT = Path(__file__).resolve().parent.parent
# Only these are published. Nothing under instructor/ is.
SOURCES = ["notebooks/*.ipynb", "notebooks/labs/*.ipynb", "docs/*.md", "docs/*.png", "docs/*.svg"]
NEEDED = ["myst_nb", "playwright", "sphinx_book_theme", "sphinx_revealjs"]
MANIFEST = ".site-files"  # what the last build wrote, so that the next removes nothing else
LINK = re.compile(r"(?<!!)\[([^\]]+)\]\(([^):#\s]+)(?:#[^)]*)?\)")


def public_modules() -> list[str]:
    """Name the modules of the package that offer something in ``__all__``."""
    names = [found.name for found in pkgutil.iter_modules(coursetools.__path__)]
    public = [f"coursetools.{name}" for name in names if not name.startswith("_")]
    return [name for name in public if importlib.import_module(name).__all__]


def without_dead_links(page: Path, published: set[Path]) -> str:
    """Return a guide, with each link to a file that is not published reduced to its text."""

    def keep(link: re.Match[str]) -> str:
        target = (page.parent / link[2]).resolve()
        return link[1] if target.exists() and target not in published else link[0]

    return LINK.sub(keep, page.read_text("utf-8"))


def binder(root: Path) -> str:
    """Return the address that a notebook's path completes to open it on Binder, or "" if none."""
    if repository := os.environ.get("GITHUB_REPOSITORY"):
        remote = f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{repository}"
    elif git := shutil.which("git"):
        command = [git, "-C", str(root), "remote", "get-url", "origin"]
        remote = subprocess.run(command, capture_output=True, text=True).stdout.strip()
    else:
        return ""
    try:
        return badge.launch_address(remote, notebook="")
    except ValueError:
        return ""


def gather(root: Path, source: Path, pdfs: bool = True) -> None:
    """Lay out what Sphinx will read in `source`, at the same relative paths as in `root`."""
    published = {path for pattern in SOURCES for path in root.resolve().glob(pattern)}
    for path in published:
        copy = source / path.relative_to(root.resolve())
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".md":
            copy.write_text(without_dead_links(path, published), "utf-8")
        else:
            shutil.copyfile(path, copy)

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ROOT / "site"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )

    def write(page: str, template: str, **values: object) -> None:
        (source / page).parent.mkdir(exist_ok=True)
        (source / page).write_text(templates.get_template(template).render(values), "utf-8")

    def names(pattern: str) -> list[str]:
        return sorted(path.stem for path in source.glob(pattern))

    modules = public_modules()
    for module in modules:
        write(f"api/{module}.rst", "module.rst", module=module)
    write("api/index.rst", "api.rst", modules=modules)
    write(
        "index.md",
        "index.md",
        lessons=names("notebooks/*.ipynb"),
        labs=names("notebooks/labs/*.ipynb"),
        guides=names("docs/*.md"),
        pdfs=pdfs,
    )


def publish(built: Path, folder: Path) -> None:
    """Replace the last build in `folder`, and leave any other file there alone."""
    manifest = folder / MANIFEST
    before = set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()
    for path in list(folder.rglob("*")):
        if path.is_file() and path.relative_to(folder).as_posix() in before:
            path.unlink()
    files = [path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()]
    folder.mkdir(parents=True, exist_ok=True)
    manifest.write_text("\n".join(sorted(files)), "utf-8")
    shutil.copytree(built, folder, dirs_exist_ok=True)


@click.command()
@click.argument(
    "folder",
    metavar="[DIR]",
    default=ROOT / "build" / "site",
    type=click.Path(file_okay=False, path_type=Path),
)
def main(folder: Path) -> None:
    """Build the site in DIR, or in build/site. Any warning is an error."""
    if folder.exists() and any(folder.iterdir()) and not (folder / MANIFEST).exists():
        raise click.UsageError(f"{folder} holds other files. Name a new or an empty folder.")
    if not all(map(importlib.util.find_spec, NEEDED)):
        raise click.ClickException("Sphinx is not installed here. Run: python course.py site")
    import slides_build  # which needs them

    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch).resolve() / "source", Path(scratch, "html")
        slides_build.build_course(built / "slides")
        gather(ROOT, source, pdfs=any(built.glob("slides/*.pdf")))
        options = ["--quiet", "--fail-on-warning", "--conf-dir", str(ROOT / "site")]
        options += ["--doctree-dir", str(Path(scratch, "doctrees"))]
        options += ["--define", f"course_binder={binder(ROOT)}"]
        sphinx = subprocess.run(
            [sys.executable, "-m", "sphinx", *options, source, built],
            stderr=subprocess.PIPE,
            text=True,
        )
        # A warning should name the file to mend, and not its short-lived copy.
        click.echo(sphinx.stderr.replace(f"{source}{os.sep}", ""), err=True, nl=False)
        if sphinx.returncode:
            raise click.ClickException(f"Mend what is listed above. {folder} is left as it was.")
        try:
            publish(built, folder)
        except OSError as error:
            raise click.ClickException(f"Cannot write the site to {folder}: {error}") from None
    click.echo(f"The site is built. Open {folder / 'index.html'}")


if __name__ == "__main__":
    main(prog_name="python course.py site")
