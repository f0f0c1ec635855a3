"""Write the Binder badge into the README, for the repository that a git remote names."""

import argparse
import re
import subprocess
from pathlib import Path
from urllib.parse import quote, urlsplit

ROOT = Path(__file__).resolve().parent.parent
BINDER = "https://mybinder.org"
FIRST_PAGE = "notebooks/00_start_here.ipynb"
PLACE = re.compile(r"(<!-- binder -->\n).*?(<!-- /binder -->)", re.DOTALL)


def launch_address(remote: str, notebook: str = FIRST_PAGE) -> str:
    """Return the link that opens a `notebook` of `remote` on Binder, without any name or token."""
    scp = re.fullmatch(r"(?:[^@/]+@)?([^:/\\]{2,}):(?!//)(.+)", remote)
    parts = urlsplit(f"ssh://{scp[1]}/{scp[2]}" if scp else remote)
    host, path = parts.hostname, parts.path.strip("/")
    if not host or not path or parts.scheme not in {"https", "http", "ssh", "git"}:
        raise ValueError("the remote is not a network address, so Binder could not fetch it")
    project = path.removesuffix(".git")
    if host in {"github.com", "ssh.github.com", "www.github.com"}:
        source = f"gh/{quote(project)}"
    elif host == "gitlab.com":
        source = f"gl/{quote(project, safe='')}"
    else:
        web = parts.scheme.startswith("http")
        port = f":{parts.port}" if web and parts.port else ""
        source = "git/" + quote(
            f"{parts.scheme if web else 'https'}://{host}{port}/{path}", safe=""
        )
    return f"{BINDER}/v2/{source}/HEAD?urlpath=lab/tree/{quote(notebook)}"


def _in_repository(notebook: Path) -> str:
    if not notebook.is_file() or not notebook.resolve().is_relative_to(ROOT / "notebooks"):
        raise ValueError(f"{notebook} is not a file in {ROOT / 'notebooks'}")
    return notebook.resolve().relative_to(ROOT).as_posix()


def main() -> None:
    """Replace whatever stands between the README's two binder comments."""
    parser = argparse.ArgumentParser(prog="python course.py badge", description=__doc__)
    parser.add_argument("remote", nargs="?", default="origin", help="its name (default: origin)")
    parser.add_argument("--link", metavar="NOTEBOOK", help="only print the link that opens it")
    arguments = parser.parse_args()
    name, readme = arguments.remote, ROOT / "README.md"
    try:
        git = ["git", "-C", str(ROOT), "remote", "get-url", "--", name]
        found = subprocess.run(git, capture_output=True, text=True)
        if found.returncode:
            raise ValueError(f"there is no git remote {name!r}; add one with git remote add")
        if arguments.link is not None:
            print(launch_address(found.stdout.strip(), _in_repository(Path(arguments.link))))
            return
        address = launch_address(found.stdout.strip())
        badge = f"[![Launch the course on Binder]({BINDER}/badge_logo.svg)]({address})\n"
        text, places = PLACE.subn(lambda m: m[1] + badge + m[2], readme.read_text("utf-8"))
        if not places:
            raise ValueError("README.md needs the lines <!-- binder --> and <!-- /binder -->")
    except (ValueError, OSError) as error:
        parser.exit(2, f"No link was made: {error}.\n")
    readme.write_text(text, encoding="utf-8", newline="\n")
    print(f"README.md now launches {address}")


if __name__ == "__main__":
    main()
