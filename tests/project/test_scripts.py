import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError

from scripts.badge import launch_address
from scripts.refresh import refresh
from tests.lessons.reading import ROOT


@pytest.mark.parametrize(
    ("remote", "source"),
    [
        ("https://github.com/owner/repo.git", "gh/owner/repo"),
        ("https://someone:secret@github.com/owner/repo/", "gh/owner/repo"),
        ("git@github.com:owner/repo.git", "gh/owner/repo"),
        ("ssh://git@ssh.github.com:443/owner/repo", "gh/owner/repo"),
        ("git@gitlab.com:group/sub/repo.git", "gl/group%2Fsub%2Frepo"),
        ("https://a:secret@git.example:8443/r.git", "git/https%3A%2F%2Fgit.example%3A8443%2Fr.git"),
    ],
)
def test_launch_addresses(remote, source):
    page = "lab/tree/notebooks/00_start_here.ipynb"
    assert launch_address(remote) == f"https://mybinder.org/v2/{source}/HEAD?urlpath={page}"


@pytest.mark.parametrize("remote", ["/srv/repo.git", "../repo", "file:///srv/repo", r"C:\repo"])
def test_a_local_remote_has_no_launch_address(remote):
    with pytest.raises(ValueError, match="not a network address"):
        launch_address(remote)


def test_the_badge_command_writes_one_badge_and_only_with_a_remote(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("README.md", "course.py"):
        shutil.copy(ROOT / name, tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    badge, readme = [sys.executable, tmp_path / "course.py", "badge"], tmp_path / "README.md"

    refused = subprocess.run(badge, capture_output=True, text=True)
    assert (refused.returncode, "no git remote 'origin'" in refused.stderr) == (2, True)
    assert readme.read_bytes() == (ROOT / "README.md").read_bytes()
    for action, repo in [("add", "old"), ("set-url", "new")]:
        remote = ["git", "remote", action, "origin", f"git@github.com:owner/{repo}.git"]
        subprocess.run(remote, cwd=tmp_path, check=True)
        subprocess.run(badge, check=True)
    assert readme.read_text("utf-8").count("badge_logo.svg") == 1
    assert "/gh/owner/new/" in readme.read_text("utf-8")

    lab = tmp_path / "notebooks/labs/a & b.ipynb"
    assert subprocess.run([*badge, "--link", lab], capture_output=True).returncode == 2
    lab.parent.mkdir(parents=True)
    lab.touch()
    link = subprocess.check_output([*badge, "--link", lab], text=True).strip()
    assert link.endswith("/gh/owner/new/HEAD?urlpath=lab/tree/notebooks/labs/a%20%26%20b.ipynb")


def test_refresh_saves_outputs_alone_and_nothing_after_a_failure(tmp_path):
    path = tmp_path / "lesson.ipynb"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("6 * 7")])
    nbformat.write(notebook, path)
    refresh(path)
    [cell] = nbformat.read(path, 4).cells
    assert (cell.outputs[0].data["text/plain"], cell.metadata) == ("42", {})

    notebook.cells.append(nbformat.v4.new_code_cell("1 / 0"))
    nbformat.write(notebook, path)
    with pytest.raises(CellExecutionError):
        refresh(path)
    assert nbformat.read(path, 4) == notebook
