"""Mark the lines of code and of printed output, so that course.css can wrap them well."""

import html
import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

# Pygments writes the first form, and a report the second.
BLOCK = re.compile(r"<pre[^>]*>(?:<span></span>|<code>)(.*?)(?:</code>)?</pre>", re.DOTALL)
COLUMNS = re.compile(r"\S  +[^\s#]")
MOST = 60  # characters that a phone's line holds in the smallest type that can be read


def _lines(block: re.Match[str]) -> str:
    """Give each line its indent. If the lines form columns, say how many characters should fit."""
    marked = block[1].removesuffix("\n").split("\n")  # Pygments closes its tags on each line
    plain = [html.unescape(re.sub("<[^>]*>", "", line)).rstrip() for line in marked]
    aligned = [len(text) for text in plain if COLUMNS.search(text) and len(text) <= MOST]
    fit = f' style="--columns: {max(aligned)}"' if len(aligned) > 1 else ""
    lines = (
        f'<span class="line" style="--indent: {len(text) - len(text.lstrip())}">{line}\n</span>'
        for line, text in zip(marked, plain, strict=True)
    )
    return f"<pre{fit}>{''.join(lines)}</pre>"


def mark(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    """Rewrite the blocks of a page. Their text stays the same, for copying."""
    if "body" in context:
        context["body"] = BLOCK.sub(_lines, context["body"])


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("html-page-context", mark)
    return {"parallel_read_safe": True}
