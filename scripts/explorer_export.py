"""Put explorers on a web page, where they move with no kernel. See docs/explorers.md."""

import ast
import functools
import hashlib
import json
import shutil
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import filelock
import jinja2
import joblib
import matplotlib
from explorer_states import described, recorded, still

from coursetools import explore
from coursetools._files import write_whole
from coursetools.explore._explorer import Explorer

ROOT = Path(__file__).resolve().parent.parent
PLAYER = ROOT / "slides" / "explorers"
CACHE = ROOT / "build" / "explorers"
KEPT = 24 * 3600  # seconds for which the files of an older package stay, as a build may be at them


def call_in(source: str) -> str | None:
    """Return the explorer call that a code cell ends with, such as ``"threshold()"``.

    Give None if there is none, or if it has an argument that only running the cell would tell.
    """
    lines = [line for line in source.splitlines() if not line.startswith(("%", "!"))]
    try:
        *_, last = ast.parse("\n".join(lines)).body
        match last:
            case ast.Expr(
                ast.Call(
                    ast.Attribute(ast.Name("explore") | ast.Attribute(attr="explore"), name)
                ) as call
            ):
                bare = ast.unparse(ast.Call(ast.Name(name), call.args, call.keywords))
                _parsed(bare)
                return bare
    except (SyntaxError, ValueError, TypeError):
        pass
    return None


def export(calls: Iterable[str], folder: Path) -> None:
    """Write ``player.js``, ``player.css``, and each explorer's still and states into `folder`."""
    cache, names = _cache(), {_name(call): call for call in calls}
    missing = [call for name, call in names.items() if not (cache / f"{name}.js").exists()]
    in_parallel = joblib.Parallel(-1 if len(missing) > 1 else 1, batch_size=1)
    in_parallel(joblib.delayed(_record)(call, cache) for call in missing)
    folder.mkdir(parents=True, exist_ok=True)
    files = [cache / f"{name}.{kind}" for name in names for kind in ("png", "js")]
    for file in [PLAYER / "player.js", PLAYER / "player.css", *files]:
        shutil.copyfile(file, folder / file.name)


def html(call: str, url: str) -> str:
    """Return an explorer's ``<figure>``, for a page that finds the exported folder at `url`."""
    about = json.loads(_describe(call, _cache()).read_bytes())
    template = jinja2.Template(
        (PLAYER / "figure.html").read_text("utf-8"),
        autoescape=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return str(template.render(about, name=_name(call), folder=url.rstrip("/") or "."))


def _parsed(call: str) -> tuple[str, list[Any], dict[str, Any]]:
    """Return a call's explorer and its arguments, and run none of it."""
    match ast.parse(call, mode="eval").body:
        case ast.Call(ast.Name(name), args, keywords) if name in explore.__all__:
            named = {each.arg: ast.literal_eval(each.value) for each in keywords if each.arg}
            if len(named) == len(keywords):
                return name, [ast.literal_eval(each) for each in args], named
    raise ValueError(f"{call} is not a call of an explorer with its arguments written out.")


def _name(call: str) -> str:
    name, args, named = _parsed(call)
    return f"{name}-{hashlib.sha256(call.encode()).hexdigest()[:8]}" if args or named else name


@functools.cache
def _built(call: str) -> Explorer:
    name, args, named = _parsed(call)
    explorer: Explorer = getattr(explore, name)(*args, **named)
    return explorer


@functools.cache
def _version() -> str:
    """Return a digest of all that decides the pictures."""
    digest = hashlib.sha256(matplotlib.__version__.encode())
    for path in sorted([*ROOT.glob("coursetools/**/*.py"), *ROOT.glob("scripts/explorer_*.py")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _cache() -> Path:
    folder = CACHE / _version()
    folder.mkdir(parents=True, exist_ok=True)
    for other in CACHE.iterdir():
        if other != folder and other.stat().st_mtime < time.time() - KEPT:
            shutil.rmtree(other, ignore_errors=True)
    return folder


def _once(path: Path, make: Callable[[], bytes]) -> Path:
    """Write a file unless it is there. Another process sees all of it or none."""
    with filelock.FileLock(f"{path}.lock"):
        if not path.exists():
            write_whole(path, make())
    return path


def _describe(call: str, cache: Path) -> Path:
    return _once(
        cache / f"{_name(call)}.json", lambda: json.dumps(described(_built(call))).encode()
    )


def _record(call: str, cache: Path) -> None:
    name = _name(call)
    _describe(call, cache)
    _once(cache / f"{name}.png", lambda: still(_built(call)))
    _once(cache / f"{name}.js", lambda: recorded(_built(call), name).encode())
