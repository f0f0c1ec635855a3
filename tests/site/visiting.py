"""Serve a folder on localhost, and open each of its pages as a phone and a desktop would."""

import contextlib
import functools
import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urldefrag, urlsplit

import npm_files
import pytest

SITE = Path(os.environ.get("COURSETOOLS_SITE", "")).resolve()
NEEDS_A_SITE = []
if not os.environ.get("COURSETOOLS_SITE"):
    NEEDS_A_SITE = [pytest.mark.slow, pytest.mark.skip("name a built site in COURSETOOLS_SITE")]
SMALL_PHONE = {"width": 360, "height": 740}
PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
PREFIX = "/course/"  # GitHub Pages serves a repository below its name, not at the root
INSPECT = Path(__file__).with_name("faults.js").read_text("utf-8")
MEASURE = Path(__file__).with_name("layout.js").read_text("utf-8")
AXE = Path(__file__).with_name("violations.js").read_text("utf-8")
# The browser then refuses to ask another host for anything, and says what it was asked for.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
WATCH = """window.refused = [];
    addEventListener("securitypolicyviolation", (event) => refused.push(event.blockedURI))"""
FAULTS = [
    "broken link",
    "missing picture",
    "missing alt text",
    "unrendered formula",
    "too wide",
    "code cut off",
    "small type",
    "unmarked scrolling",
    "axe violation",
    "other host",
    "failed request",
    "script error",
]


@contextlib.contextmanager
def served(folder):
    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def do_GET(self):
            if not self.path.startswith(PREFIX):
                return self.send_error(404)
            self.path = self.path[len(PREFIX) - 1 :]
            return super().do_GET()

        def end_headers(self):
            self.send_header("Content-Security-Policy", POLICY)
            self.send_header("Cache-Control", "max-age=3600")
            super().end_headers()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()


def pages(folder):
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*.html"))
    return sorted(path for path in paths if not path.startswith(("_static/", "slides/")))


@functools.cache
def _axe():
    return npm_files.read("axe-core", "4.14.1", "axe.min.js").decode()


def violations(page):
    """List what axe-core, with all its usual rules, finds serious or critical in the open page."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    return page.evaluate(AXE)


def survey(browser, folder, address):
    """Return, for each kind of fault, a list of (page, detail)."""
    found, seen, name = {fault: [] for fault in FAULTS}, {}, None
    origin = address.removesuffix(PREFIX) + "/"

    def check(response):
        if response.status >= 400 and not response.url.endswith("/favicon.ico"):
            found["failed request"].append((name, response.url))

    with browser.new_context(viewport=DESKTOP, reduced_motion="reduce") as context:
        context.add_init_script(WATCH)
        page = context.new_page()
        page.on("response", check)
        page.on("pageerror", lambda error: found["script error"].append((name, error.message)))
        for name in pages(folder):
            page.goto(address + name)
            seen[name] = page.evaluate(INSPECT)
            for fault, details in seen[name]["faults"].items():
                found[fault] += [(name, detail) for detail in details]
            for size in (DESKTOP, SMALL_PHONE, PHONE):
                page.set_viewport_size(size)
                faults = page.evaluate(MEASURE)
                if size is not SMALL_PHONE:
                    faults["axe violation"] = violations(page)
                for fault, details in faults.items():
                    found[fault] += [(f"{name} at {size['width']}", each) for each in details]
            found["other host"] += [(name, url) for url in page.evaluate("refused")]

    for name, report in seen.items():
        for link in sorted(set(report["links"])):
            if not link.startswith(origin):
                continue
            url, anchor = urldefrag(link)
            target = unquote(urlsplit(url).path).removeprefix(PREFIX)
            exists = url.startswith(address) and (folder / target).is_file()
            anchors = seen.get(target, {}).get("anchors", [])
            if not exists or (anchor and unquote(anchor) not in anchors):
                found["broken link"].append((name, link))
    return {fault: sorted(set(cases)) for fault, cases in found.items()}
