"""A student's own copy of the lessons, kept up to date without ever losing their work."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from coursetools._errors import InputError
from coursetools._files import write_whole

# What we last put in the folder: {"format": 1, "files": {relative path: SHA-256}}.
RECORD = ".coursetools.json"
_FORMAT = 1


@dataclass
class Changes:
    """The notebooks that were added, those brought up to date, and those left as the student's."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)


def lessons() -> Path:
    """Find the originals: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parent
    return package / "_lessons" if (package / "_lessons").is_dir() else package.parent / "notebooks"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    """Without a readable record, every notebook that differs counts as the student's."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        newer, files = record["format"] > _FORMAT, dict(record.get("files", {}))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}
    if newer:
        raise InputError(
            f"{folder} was set up by a newer coursetools. Upgrade, or name another folder."
        )
    return files


def copy_lessons(source: Path, folder: Path) -> Changes:
    """Copy the notebooks under `source` into `folder`, replacing only those we put there as is."""
    changes = Changes()
    if folder.exists() and folder.samefile(source):
        return changes
    if folder.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{folder} is among the original lessons. Name a folder somewhere else.")
    before = _read_record(folder)
    record = dict(before)
    for original in sorted(source.rglob("*.ipynb")):
        name = original.relative_to(source).as_posix()
        if ".ipynb_checkpoints" in name:
            continue
        copy, content = folder / name, original.read_bytes()
        present = _digest(copy.read_bytes()) if copy.is_file() else None
        if present != _digest(content):
            untouched = present == before.get(name) if present else not copy.exists()
            if copy.is_symlink() or not untouched:
                changes.kept.append(name)
                continue
            write_whole(copy, content)
            (changes.updated if present else changes.added).append(name)
        record[name] = _digest(content)
    if record != before:
        text = json.dumps({"format": _FORMAT, "files": record}, indent=1)
        write_whole(folder / RECORD, text.encode())
    return changes
