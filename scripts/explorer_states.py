"""What a web page needs of one explorer: its controls, its first picture, and all its states."""

import io
import itertools
from typing import Any

import ipywidgets

from coursetools._style import style
from coursetools.explore._explorer import Explorer


def stops(control: Any) -> list[tuple[str, Any]]:
    """Return each value that a control can take, after the words that it shows for it."""
    if isinstance(control, ipywidgets.Checkbox):
        return [("off", False), ("on", True)]
    if isinstance(control, ipywidgets.ToggleButtons):
        return [(option, option) for option in control.options]
    if isinstance(control, ipywidgets.SelectionSlider):
        return list(control.options)
    count = round((control.max - control.min) / control.step) + 1
    values = [round(control.min + i * control.step, 12) + 0 for i in range(count)]
    return [(format(value, control.readout_format), value) for value in values]


def _control(name: str, control: Any) -> dict[str, Any]:
    readings, values = zip(*stops(control), strict=True)
    kinds = {ipywidgets.Checkbox: "checkbox", ipywidgets.ToggleButtons: "radio"}
    return {
        "name": name,
        "label": control.description,
        "kind": kinds.get(type(control), "range"),
        "readings": readings,
        "first": values.index(control.value),
    }


def described(explorer: Explorer) -> dict[str, Any]:
    """Return what ``figure.html`` asks for."""
    figure = explorer._film.stage.figure
    explorer._film.frame(explorer._values())
    width, height = int(figure.bbox.width), int(figure.bbox.height)
    boxes: list[Any] = [ax.get_tightbbox() for ax in figure.axes]
    cuts = [round((left.x1 + right.x0) / 2) for left, right in itertools.pairwise(boxes)]
    return {
        "prompt": explorer.prompt,
        "alt": explorer._alt,
        "now": "; ".join(explorer._film.stage.headlines()),
        "width": width,
        "height": height,
        "panels": [(a, b - a) for a, b in itertools.pairwise([0, *cuts, width])],
        "controls": list(itertools.starmap(_control, explorer.controls.items())),
    }


def still(explorer: Explorer) -> bytes:
    """Return the first picture as a PNG, with twice the pixels."""
    figure = explorer._film.stage.figure
    explorer._film.frame(explorer._values())
    with style():
        figure.savefig(file := io.BytesIO(), format="png", dpi=2 * figure.dpi)
    return file.getvalue()


def recorded(explorer: Explorer, name: str) -> str:
    """Return the script that hands the player an explorer's states."""
    return ""
