"""Show each picture at the size it was drawn, and give a phone a narrower form of a wide one."""

import hashlib
import html
import shutil
from pathlib import Path

import course_stacking
from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

NARROW = "(max-width: 640px)"  # as in course.css
ORDER = "Top to bottom here is left to right on a wider screen."


def _markup(path: Path, alt: str, width: int | None, folder: Path, url: str) -> str:
    """Copy a picture to `folder`, which the page finds at `url`, and return its HTML."""
    name = hashlib.sha256(path.read_bytes()).hexdigest()[:16]
    shutil.copyfile(path, folder / f"{name}.png")
    source = note = ""
    with Image.open(path) as picture:
        dpi = picture.info.get("dpi", (96, 96))
        width = narrow = width or round(picture.width * 96 / dpi[0])
        zoom = picture.width / width
        height = round(picture.height / zoom)
        if width > course_stacking.FITS:
            panels = course_stacking.apart(picture, width)
            if len(pieces := [piece for panel in panels for piece in panel]) > 1:
                stack = course_stacking.stacked(pieces, zoom)
                stack.save(folder / f"{name}-narrow.png", dpi=dpi)
                narrow = round(stack.width / zoom)
                source = (
                    f'<source media="{NARROW}" srcset="{url}{name}-narrow.png" '
                    f'width="{narrow}" height="{round(stack.height / zoom)}">'
                )
                note = f'<span class="order">{ORDER}</span>' if len(panels) > 1 else ""
    return (
        f'<span class="picture" style="--wide: {width}px; --narrow: {narrow}px">'
        f'<a href="{url}{name}.png"><picture>{source}<img src="{url}{name}.png" '
        f'alt="{html.escape(alt)}" width="{width}" height="{height}"></picture></a></span>{note}'
    )


def place(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Replace each PNG on a page. MyST-NB has taken its width from the output's metadata."""
    folder = app.outdir / "_images"
    folder.mkdir(parents=True, exist_ok=True)
    url = relative_uri(app.builder.get_target_uri(docname), "_images/")
    for image in list(doctree.findall(nodes.image)):
        path = app.srcdir / image["uri"]
        if path.suffix == ".png" and path.is_file():
            drawn = str(image.get("width", "")).removesuffix("px")
            width = int(drawn) if drawn.isdecimal() else None
            markup = _markup(path, image.get("alt", ""), width, folder, url)
            image.parent.replace(image, nodes.raw("", markup, format="html"))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("doctree-resolved", place)
    return {"parallel_read_safe": True}
