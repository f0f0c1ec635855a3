"""Write down what each lesson is about, for static/search.js to rank the lessons by."""

import json
import re
from typing import Any

from course_glossary import ENTRY
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

LESSON = re.compile(r"notebooks/\d\w+")


def _text(section: nodes.section) -> str:
    """Return the prose and the code of a section, without its outputs or its subsections."""
    parts = [part for part in section[1:] if not isinstance(part, nodes.section)]
    return " ".join(
        found.astext()
        for part in parts
        for found in part.findall(nodes.TextElement)
        if isinstance(found, nodes.paragraph) or "cell_input" in found.parent["classes"]
    )


def _lesson(app: Sphinx, docname: str, glossary: str) -> dict[str, Any]:
    sections = list(app.env.get_doctree(docname).findall(nodes.section))
    entries = [entry for entry in ENTRY.finditer(glossary) if f"{docname}.ipynb" in entry[3]]
    return {
        "name": docname,
        "title": app.env.titles[docname].astext(),
        "terms": [term for entry in entries for term in (entry[1] + entry[2]).split(" · ")],
        "sections": [
            {"id": section["ids"][0], "heading": section[0].astext(), "text": _text(section)}
            for section in sections
        ],
    }


def add(app: Sphinx, page: str, template: str, context: object, doctree: object) -> None:
    """Give the search page the lessons, and the script that ranks them."""
    if page != "search":
        return
    glossary = app.env.doc2path("docs/glossary").read_text("utf-8")
    names = sorted(filter(LESSON.fullmatch, app.env.found_docs))
    lessons = json.dumps([_lesson(app, name, glossary) for name in names])
    (app.outdir / "_static").mkdir(exist_ok=True)
    (app.outdir / "_static" / "lessons.js").write_text(f"const LESSONS = {lessons};", "utf-8")
    for script in ["lessons.js", "search.js"]:
        app.add_js_file(script, loading_method="defer")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("html-page-context", add)
    return {"parallel_read_safe": True}
