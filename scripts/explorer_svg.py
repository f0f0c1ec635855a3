"""A Matplotlib renderer for thousands of drawings that have most of their SVG in common.

A drawing is a list of marks. A mark is a look (clipping and paint), a shape, and the places at
which the shape is repeated. Each look and shape is stored once, however many drawings use it.
"""

import base64
import html
import io
import re
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path as File
from typing import Any

import matplotlib as mpl
import numpy as np
from fontTools import subset  # type: ignore[import-untyped]
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

FINENESS = 10  # units in a pixel. Coordinates are whole units.
_COMMANDS = {Path.MOVETO: "m%d %d", Path.LINETO: "l%d %d", Path.CLOSEPOLY: "z%.0s%.0s"}


class Table(dict[Any, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


class Recorder(RendererBase):
    """Records what artists draw.

    Attributes
    ----------
    pieces : Table
        The looks, which open an ``<svg>``, and the shapes, whose first ``@`` stands for a place.
    drawings : Table
        Tuples of marks, each ``(look, shape, places)``.
    """

    def __init__(self, figure: Figure, name: str) -> None:
        super().__init__()
        self.pieces, self.drawings = Table(), Table()
        self._name, self._dpi, self._box = name, figure.dpi, figure.bbox.frozen()
        self._page = Affine2D().translate(0, -self._box.height).scale(FINENESS, -FINENESS).frozen()
        self._ruler: Any = FigureCanvasAgg(Figure(dpi=figure.dpi)).get_renderer()  # type: ignore[no-untyped-call]
        self._letters: dict[str, set[str]] = defaultdict(set)
        self._marks: list[tuple[int, int, str]] = []
        self._known: dict[Hashable, Any] = {}

    def record(self, artist: Artist) -> int:
        """Draw an artist, and return the number of its drawing."""
        self._marks = []
        artist.draw(self)
        return self.drawings[tuple(self._marks)]

    def fonts(self) -> dict[str, str]:
        """Return the fonts that the drawings name, in base64, cut down to the letters used."""
        fonts = {}
        for file, letters in self._letters.items():
            options = subset.Options(hinting=False, name_IDs=["*"])  # the names hold the licence
            options.drop_tables += ["FFTM", "MATH"]
            font, cutter = subset.load_font(file, options), subset.Subsetter(options)
            cutter.populate(text="".join(letters))
            cutter.subset(font)
            subset.save_font(font, saved := io.BytesIO(), options)
            fonts[self._family(file)] = base64.b64encode(saved.getvalue()).decode()
        return fonts

    # What Matplotlib calls.

    def points_to_pixels(self, points: Any) -> Any:
        """Convert at the figure's resolution."""
        return points * self._dpi / 72

    def get_canvas_width_height(self) -> tuple[float, float]:
        """Return the figure's size in pixels."""
        return self._box.width, self._box.height

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        """Measure text as a notebook would. That is slow, and every digit is as wide as a 0."""
        key = re.sub(r"\d", "0", s), hash(prop)
        if key not in self._known:
            self._known[key] = self._ruler.get_text_width_height_descent(key[0], prop, ismath)
        return self._known[key]

    def draw_path(self, gc: Any, path: Path, transform: Transform, rgbFace: Any = None) -> None:
        """Mark a line or an outline."""
        if traced := self._traced(path, transform):
            shape, (x, y) = traced
            self._mark(self._look(gc, rgbFace), shape, f"{x} {y}")

    def draw_markers(
        self,
        gc: Any,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        """Mark one outline at each point of a path."""
        points = self._page.transform(trans.transform(path.vertices))
        points = points[np.isfinite(points).all(axis=1)]
        if len(points) and (traced := self._traced(marker_path, marker_trans)):
            shape, start = traced
            places = (points + start - self._page.transform((0, 0))).round().astype(int)
            listed = ",".join(f"{x} {y}" for x, y in places.tolist())
            self._mark(self._look(gc, rgbFace), shape, listed)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        """Mark a line of text, at the width for which Matplotlib has left room."""
        file = str(findfont(prop))
        self._letters[file].update(s)
        width = FINENESS * self.get_text_width_height_descent(s, prop, ismath)[0]
        size = FINENESS * self.points_to_pixels(prop.get_size_in_points())
        shape = (
            f'<text transform="translate(@)rotate({-angle:g})" textLength="{width:.0f}" '
            f"style=\"font:{size:.0f}px '{self._family(file)}',sans-serif\">{html.escape(s)}</text>"
        )
        gc.set_linewidth(0)
        place = f"{FINENESS * x:.0f} {FINENESS * y:.0f}"
        self._mark(self._look(gc, gc.get_rgb()), self.pieces[shape], place)

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        """Mark an image, which comes with its lowest row first."""
        Image.fromarray(im[::-1]).save(file := io.BytesIO(), "png")
        shape = (
            f'<image transform="translate(@)scale({FINENESS})" '
            f'width="{im.shape[1]}" height="{im.shape[0]}" '
            f'href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
        )
        left, top = self._page.transform((x, y + im.shape[0]))
        self._mark(self._look(gc, None), self.pieces[shape], f"{left:.0f} {top:.0f}")

    def _family(self, file: str) -> str:
        return f"{self._name}-{File(file).stem}"  # each explorer has its own letters

    def _mark(self, look: int, shape: int, places: str) -> None:
        if self._marks and self._marks[-1][:2] == (look, shape):
            places = f"{self._marks.pop()[2]},{places}"
        self._marks.append((look, shape, places))

    def _traced(self, path: Path, transform: Transform) -> tuple[int, list[int]] | None:
        """Return a path's shape and where it starts, unless it is empty."""
        parts = path.vertices, path.codes, transform.get_matrix()
        key = hash(tuple(part is not None and np.asarray(part).tobytes() for part in parts))
        if key not in self._known:
            clean = path.cleaned(transform + self._page, True, simplify=path.should_simplify)
            codes, points = np.asarray(clean.codes)[:-1], np.asarray(clean.vertices)[:-1]
            self._known[key] = None
            if len(codes) > 1:
                shape = f'<path d="M@{_strokes(codes, points - points[0])}"/>'
                self._known[key] = self.pieces[shape], points[0].round().astype(int).tolist()
        traced: tuple[int, list[int]] | None = self._known[key]
        return traced

    def _look(self, gc: Any, fill: Any) -> int:
        if gc.get_clip_path()[0] is not None:
            raise NotImplementedError("An explorer's drawing can be clipped only to a rectangle.")
        box, (offset, dashes) = gc.get_clip_rectangle() or self._box, gc.get_dashes()
        if fill is not None:
            fill = (*fill[:3], gc.get_alpha()) if gc.get_forced_alpha() else tuple(fill)
        line = gc.get_rgb(), gc.get_linewidth(), gc.get_capstyle(), gc.get_joinstyle()
        hatch = gc.get_hatch() and (gc.get_hatch(), tuple(gc.get_hatch_color()))
        key = box.get_points().tobytes(), fill, line, offset, tuple(dashes or ()), hatch
        if key not in self._known:
            self._known[key] = self.pieces[self._opening(gc, fill)]
        return int(self._known[key])

    def _opening(self, gc: Any, fill: Any) -> str:
        corners = self._page.transform((gc.get_clip_rectangle() or self._box).get_points())
        (x, y), (width, height) = corners.min(axis=0).round(), np.ptp(corners, axis=0).round()
        point, (offset, dashes) = FINENESS * self.points_to_pixels(1), gc.get_dashes()
        look = {"x": x, "y": y, "width": width, "height": height}
        look["viewBox"] = f"{x:g} {y:g} {width:g} {height:g}"
        look["fill"] = "none" if fill is None else to_hex(fill, keep_alpha=True)
        if gc.get_linewidth():
            look["stroke"] = to_hex(gc.get_rgb(), keep_alpha=True)
            look["stroke-width"] = round(point * gc.get_linewidth(), 1)
            look["stroke-linecap"] = gc.get_capstyle().replace("projecting", "square")
            look["stroke-linejoin"] = gc.get_joinstyle()
            if dashes:
                look["stroke-dasharray"] = " ".join(f"{point * dash:.1f}" for dash in dashes)
                look["stroke-dashoffset"] = round(point * offset)
        pattern = ""
        if gc.get_hatch():
            side, name = FINENESS * self._dpi, f"hatch:{len(self.pieces)}"
            lines = gc.get_hatch_path().cleaned(Affine2D().scale(side, -side).translate(0, side))
            start = "{:.0f} {:.0f}".format(*lines.vertices[0])
            pattern = (
                f'<pattern id="{name}" patternUnits="userSpaceOnUse" width="{side:g}" '
                f'height="{side:g}"><rect width="{side:g}" height="{side:g}" stroke="none" '
                f'fill="{look["fill"]}"/><path stroke="{to_hex(gc.get_hatch_color())}" '
                f'stroke-width="{point * mpl.rcParams["hatch.linewidth"]:.1f}" '
                f'd="M{start}{_strokes(lines.codes[:-1], lines.vertices[:-1])}"/></pattern>'
            )
            look["fill"] = f"url(#{name})"
        return "<svg" + "".join(f' {key}="{value}"' for key, value in look.items()) + f">{pattern}"


def _strokes(codes: Any, points: Any) -> str:
    """Return SVG's commands for a path of straight lines, each relative to the point before."""
    points, closes = points.copy(), codes == Path.CLOSEPOLY
    starts = np.maximum.accumulate(np.where(codes == Path.MOVETO, np.arange(len(codes)), 0))
    points[closes] = points[starts[closes]]
    steps = np.diff(points.round().astype(int), axis=0)
    return "".join(map(_COMMANDS.__getitem__, codes[1:].tolist())) % tuple(steps.ravel().tolist())
