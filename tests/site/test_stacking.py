"""Where a wide picture is cut for a phone, and where it must not be."""

import io
import runpy

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from coursetools import plotting
from tests.lessons.reading import ROOT

STACKING = runpy.run_path(str(ROOT / "site" / "extensions" / "course_stacking.py"))
LINES = pd.DataFrame({"one": [0.1, 0.5, 0.4], "other": [0.3, 0.2, 0.9]})


def panels(n, share=False):
    axes = plotting.panels(n, share=share)
    for ax in axes:
        ax.plot(LINES)
        ax.set(xlabel="rows", ylabel="error")
        ax.tick_params(labelleft=ax is axes[0] or not share)
    return axes[0].figure


def shared_legend():
    figure = panels(2)
    figure.legend(figure.axes[0].lines, ["one line", "the other"], loc="outside lower center")
    return figure


def side_legend():
    [ax] = panels(1).axes
    place = {"loc": "upper left", "bbox_to_anchor": (1.02, 1)}
    ax.legend(ax.lines, ["one line", "the other"], frameon=False, fontsize=14, **place)
    return ax.figure


def numbers_at_the_side():
    [ax] = plotting.panels(1, width=7.4)
    ax.barh(range(3), [1, 2, 3])
    for row in range(3):
        ax.text(3.3, row, "0.123")
    return ax.figure


def column_of_labels():
    [ax] = plotting.panels(1, width=7.4)
    ax.barh(range(3), 6, left=4)
    for row in range(3):
        ax.text(0, row, "what this row of boxes means", size=14)
    ax.set(xlim=(0, 10))
    ax.set_axis_off()
    return ax.figure


def images(n):
    axes = plotting.panels(n)
    for ax in axes:
        ax.imshow(np.tri(8), cmap="gray_r")
        ax.set_axis_off()
    return axes[0].figure


@pytest.mark.parametrize("zoom", [1, 2])
@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lambda: panels(1), [1]),
        (lambda: panels(2), [1, 1]),
        (lambda: panels(3), [1, 1, 1]),
        (lambda: panels(2, share=True), [1]),
        (shared_legend, [1]),
        (side_legend, [2]),
        (numbers_at_the_side, [1]),
        (lambda: images(2), [1, 1]),
        (lambda: images(8), [1]),
        (column_of_labels, [1]),
    ],
)
def test_only_what_stands_alone_is_cut_off_and_no_ink_is_lost(draw, expected, zoom):
    draw().savefig(file := io.BytesIO(), dpi=96 * zoom, bbox_inches="tight")
    picture = Image.open(file)
    found = STACKING["apart"](picture, picture.width // zoom)
    assert [len(pieces) for pieces in found] == expected
    stack = STACKING["stacked"]([piece for pieces in found for piece in pieces], zoom)
    ink = [(255 - np.asarray(each.convert("RGB"))).sum() for each in (picture, stack)]
    assert ink[0] == ink[1]
