"""The command that starts a kernel where it can see and reach nothing of value."""

import os
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import coursetools
from coursetools._errors import InputError

SCRATCH_BYTES = 200_000_000
_PACKAGE = Path(coursetools.__file__).resolve().parent
_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"]
_SYSTEM += ["/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts", "/etc/localtime"]
_WITHOUT = (
    "To grade without a sandbox, pass --no-sandbox. Students' code can then do whatever you can, "
    "though the limits on time and memory still apply."
)


def _views(private: Sequence[Path]) -> list[str]:
    """Show the system and Python read-only, and cover anything private that lies within them."""
    libraries = [*site.getsitepackages(), *(p for p in sys.path if p.endswith("-packages"))]
    python = [sys.prefix, sys.base_prefix, os.path.realpath(sys.executable), *libraries]
    shown = {Path(path) for path in [*_SYSTEM, *python, str(_PACKAGE)] if Path(path).exists()}
    # A checkout holds the solutions too, in instructor/ and in its history.
    checkout = [_PACKAGE.parent / name for name in ("instructor", ".git", "tests")]
    steps = [(path, ["--ro-bind", str(path), str(path)]) for path in shown]
    for secret in {path.resolve() for path in [*private, *checkout] if path.exists()}:
        for view in shown:
            if secret.is_relative_to(view.resolve()):
                place = view / secret.relative_to(view.resolve())
                cover = (
                    ["--tmpfs", str(place)]
                    if secret.is_dir()
                    else ["--ro-bind", os.devnull, str(place)]
                )
                steps.append((place, cover))
    return [
        word for _, words in sorted(steps, key=lambda step: len(step[0].parts)) for word in words
    ]


@dataclass(frozen=True)
class Sandbox:
    """Bubblewrap, with the arguments that every kernel shares."""

    _program: str
    _views: list[str]

    @classmethod
    def open(cls, private: Sequence[Path]) -> "Sandbox":
        """Check that a sandbox works here, and hide the `private` files and folders from it."""
        program = shutil.which("bwrap")
        if program is None:
            raise InputError(
                "Students' code is run inside bubblewrap, which is not installed. It exists only "
                f"for Linux (apt install bubblewrap). {_WITHOUT}"
            )
        if (
            "--disable-userns"
            not in subprocess.run([program, "--help"], capture_output=True, text=True).stdout
        ):
            raise InputError(f"The sandbox needs bubblewrap 0.8 or later. {_WITHOUT}")
        views = _views(private)
        covers = [views[i + 1] for i, word in enumerate(views) if word == "--tmpfs"]
        sandbox = cls(program, [*views, *(w for place in covers for w in ("--remount-ro", place))])
        trial = subprocess.run(
            sandbox.wrap([sys.executable, "-c", ""]), capture_output=True, text=True
        )
        if trial.returncode:
            raise InputError(
                f"bubblewrap cannot start a sandbox here ({trial.stderr.strip()}). {_WITHOUT}"
            )
        return sandbox

    def _wrap(self, options: str, command: Sequence[str]) -> list[str]:
        options += " --unshare-user --die-with-parent --new-session --dev /dev --chdir /tmp"
        options += f" --size {SCRATCH_BYTES} --tmpfs /dev/shm --size {SCRATCH_BYTES} --tmpfs /tmp"
        sealed = ["--remount-ro", "/dev", "--remount-ro", "/"]
        return [self._program, *options.split(), *self._views, *sealed, "--", *command]

    def wrap(self, command: Sequence[str]) -> list[str]:
        """Return `command` to be run inside."""
        return self._wrap("--unshare-all --disable-userns --cap-drop ALL --proc /proc", command)

    def wrap_trusted(self, command: Sequence[str]) -> list[str]:
        """Return our own `command`, to be run with the same files and able to start sandboxes."""
        return self._wrap("--bind /proc /proc", command)

    @property
    def counts_own_processes(self) -> bool:
        """Whether a limit on processes counts only the sandbox's, as it does from Linux 5.14."""
        return tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) >= (5, 14)
