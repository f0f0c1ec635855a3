"""Take single files from npm packages, so that a page need ask nothing of another host."""

import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import click

CACHE = Path(__file__).resolve().parent.parent / "build"


def read(package: str, version: str, name: str) -> bytes:
    """Return one file of a package, which npm fetches the first time."""
    archive = CACHE / f"{package}-{version}.tgz"
    if not archive.exists():
        if not (npm := shutil.which("npm")):
            raise click.ClickException(
                f"This needs a copy of {package}, which npm fetches, and npm is not on the PATH. "
                "Install Node.js, which includes it, and run this again."
            )
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as partial:
            command = [npm, "pack", "--loglevel=error", f"{package}@{version}"]
            if subprocess.run(command, cwd=partial, stdout=subprocess.DEVNULL).returncode:
                raise click.ClickException(
                    f"npm could not fetch {package}; its reason is above. "
                    "The first build needs a network."
                )
            Path(partial, archive.name).replace(archive)
    with tarfile.open(archive) as files:
        member = files.extractfile(f"package/{name}")
        assert member is not None
        return member.read()


def add_mathjax(folder: Path) -> None:
    """Put MathJax in ``mathjax`` under `folder`. This script of it needs no fonts or plug-ins."""
    (folder / "mathjax").mkdir(parents=True, exist_ok=True)
    for name in ["es5/tex-svg-full.js", "LICENSE"]:
        (folder / "mathjax" / Path(name).name).write_bytes(read("mathjax", "3.2.2", name))
