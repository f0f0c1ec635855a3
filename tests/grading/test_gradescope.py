"""The autograder, built and run as Gradescope does it."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.grading.making import DOUBLE, MIDDLE, RIGHT, command, hand_in, notebook


def test_the_zip_has_its_scripts_at_the_root(lab, tmp_path):
    said = command("gradescope", lab, "--out", tmp_path / "autograder.zip").output
    assert ("Autograder points: 6" in said, "manually: Why? (3 points)" in said) == (True, True)
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111
        assert {"lab/lab.toml", "coursetools/labs/_quick.py"} <= set(archive.namelist())
        needed = archive.read("requirements.txt").decode()
    assert ("scikit-learn" in needed, "jupyterlab" in needed) == (True, False)


def test_all_of_gradescopes_folder_is_one_student(grade, out, tmp_path):
    hand_in(tmp_path, {"submission_metadata.json": "{}"})
    files = {"old.ipynb": notebook("1"), "lab.ipynb": RIGHT, "notes.pdf": "%PDF", "data/a.txt": ""}
    grade(files, batch="submission")
    assert json.loads((out / "results.json").read_text())["score"] == 6


@pytest.fixture(scope="module")
def root(lab):
    if os.name == "nt" or os.geteuid() != 0:
        pytest.skip("Gradescope's scripts run as root")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        command("gradescope", lab, "--out", root / "autograder.zip")
        shutil.unpack_archive(root / "autograder.zip", root / "source")
        (root / "autograder.zip").unlink()
        Path(shutil.copy(root / "source/run_autograder", root)).chmod(0o755)
        subprocess.run(["bash", root / "source/setup.sh"], check=True)
        yield root


def autograde(root, files):
    for name in ("submission", "results"):
        shutil.rmtree(root / name, ignore_errors=True)
        (root / name).mkdir()
    hand_in(root, {"submission_metadata.json": "{}"})
    hand_in(root / "submission", files)
    subprocess.run([root / "run_autograder"], cwd=root, check=True)
    return json.loads((root / "results/results.json").read_text())


@pytest.mark.slow
def test_a_notebook_with_its_data_is_scored(root):
    results = autograde(root, {"tiny.ipynb": RIGHT, "data.csv": "1,2"})
    assert (results["score"], [test["score"] for test in results["tests"]]) == (6, [2, 4])


@pytest.mark.slow
@pytest.mark.parametrize("files", [{"tiny.pdf": "%PDF"}, {}])
def test_what_needs_review_still_has_valid_results(root, files):
    results = autograde(root, files)
    assert (results["score"], "This is not a zero" in results["output"]) == (0, True)


@pytest.mark.slow
def test_the_students_code_cannot_open_the_lab_or_the_results(root):
    cells = [f"open('{root}/source/lab/cases.py')", f"open('{root}/results/results.json', 'w')"]
    results = autograde(root, {"tiny.ipynb": notebook(DOUBLE, MIDDLE, *cells)})
    assert (results["score"], results["output"].count("PermissionError")) == (6, 2)
