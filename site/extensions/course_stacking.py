"""Rearrange a wide picture for a narrow screen: its panels, then its legend, one under another.

Only the pixels are known, so a picture is cut only at a blank gutter, and only where what follows
is plainly a legend, or a panel with labels of its own. Lengths are in pixels as drawn, 96 an inch.
"""

import itertools

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageOps

Ink = NDArray[np.bool_]
GUTTER = 4  # wider than the space between two letters
AXIS = 90  # an upright line as long as this is the edge of a plot
FOOT = 65  # under a plot, its ticks and its label, which may reach below a legend
SWATCH, LEADING = 45, 18  # in a legend, the widest sample and the most space between two lines
BETWEEN, PANEL = 24, 200  # the least space between two panels, and the narrowest panel
FITS = 600  # what is no wider than this reads well on a phone as it is
MARGIN = 6


def _runs(marks: ArrayLike, gap: int = 1) -> list[tuple[int, int]]:
    """Return where each run of True starts and stops. It takes `gap` of False to end one."""
    places = np.flatnonzero(marks)
    runs = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]


def _axis(ink: Ink) -> tuple[int, slice] | None:
    """Find the first long upright line, and return its column and its rows."""
    for column in np.flatnonzero(ink.sum(axis=0) >= AXIS):
        for top, bottom in _runs(ink[:, column]):
            if bottom - top >= AXIS:
                return int(column), slice(top, bottom)
    return None


def _has_own_axis(ink: Ink) -> bool:
    """Say whether a plot's upright axis has words beside it, at every tick."""
    if (axis := _axis(ink)) is None or axis[0] < 20:
        return False
    column, rows = axis
    words = ink[:, column - 20 : column - 7].sum(axis=1)
    ticks = rows.start + np.flatnonzero(ink[rows, column - 3])
    apart = not ink[rows, column - 10 : column].any(axis=0).all()
    labelled = all(words[max(0, y - 6) : y + 7].any() for y in ticks)
    return apart and labelled and bool(words[rows].any())


def _is_legend(ink: Ink) -> bool:
    """Say whether this is a column of samples and then their names, on close lines, at the top."""
    columns, lines = _runs(ink.any(axis=0), GUTTER), _runs(ink.any(axis=1))
    return (
        len(columns) > 1
        and columns[0][1] - columns[0][0] <= SWATCH
        and _axis(ink) is None
        and lines[0][0] < len(ink) / 4
        and lines[-1][1] < len(ink)
        and all(bottom - top < 2 * LEADING for top, bottom in lines)
        and all(below[0] - above[1] <= LEADING for above, below in itertools.pairwise(lines))
    )


def _legend(ink: Ink) -> tuple[int, int] | None:
    """Return the bottom left corner of a legend that stands at the top right."""
    for part in (ink, ink[:-FOOT]):
        for start, _ in _runs(part.any(axis=0), GUTTER)[1:]:
            if start > ink.shape[1] / 2 and _is_legend(part[:, start:]):
                return start - 1, len(part)
    return None


def _cuts(ink: Ink) -> list[int]:
    """Return the columns between the panels, or none unless every panel stands alone."""
    blocks = _runs(ink.any(axis=0), BETWEEN)
    widths = [stop - start for start, stop in blocks]
    if len(blocks) < 2 or min(widths) < PANEL:
        return []
    alike = max(widths) < 1.03 * min(widths)  # so the first holds no labels for the others
    if alike or all(_has_own_axis(ink[:, start:stop]) for start, stop in blocks[1:]):
        return [start - BETWEEN // 2 for start, _ in blocks[1:]]
    return []


def apart(picture: Image.Image, width: int) -> list[list[Image.Image]]:
    """Return each panel of a picture that was drawn `width` wide, with any legend cut from it."""
    zoom = picture.width / width
    white = Image.new("RGBA", picture.size, "white")
    page = Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")
    size = (width, max(1, round(page.height / zoom)))
    ink = np.asarray(page.convert("L").resize(size, Image.Resampling.BOX)) < 245
    panels = []
    for left, right in itertools.pairwise([0, *_cuts(ink), width]):
        panel = page.crop((round(left * zoom), 0, round(right * zoom), page.height))
        panels.append([panel])
        if right - left > FITS and (corner := _legend(ink[:, left:right])):
            bottom = round(corner[1] / len(ink) * panel.height)
            box = (round(corner[0] * zoom), 0, panel.width, bottom)
            panels[-1].append(panel.crop(box))
            panel.paste("white", box)
    return panels


def stacked(pieces: list[Image.Image], zoom: float) -> Image.Image:
    """Put pieces one under another, with slim margins. They have `zoom` pixels for each drawn."""
    pieces = [piece.crop(ImageOps.invert(piece).getbbox()) for piece in pieces]
    margin = round(MARGIN * zoom)
    across = max(piece.width for piece in pieces) + 2 * margin
    tops = [0, *itertools.accumulate(piece.height + 4 * margin for piece in pieces)]
    stack = Image.new("RGB", (across, tops[-1]), "white")
    for piece, top in zip(pieces, tops, strict=False):
        stack.paste(piece, ((across - piece.width) // 2, top + 2 * margin))
    return stack
