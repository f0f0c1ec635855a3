"""What a web page needs of one explorer: its controls, its first picture, and all its states."""

import base64
import gzip
import io
import itertools
import json
from typing import Any

import ipywidgets
from explorer_svg import FINENESS, Recorder
from matplotlib.artist import Artist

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
        "panels": [
            {"left": left, "width": right - left, "height": min(height, height - int(box.y0) + 4)}
            for (left, right), box in zip(itertools.pairwise([0, *cuts, width]), boxes, strict=True)
        ],
        "controls": list(itertools.starmap(_control, explorer.controls.items())),
    }


def still(explorer: Explorer) -> bytes:
    """Return the first picture as a PNG, with twice the pixels."""
    figure = explorer._film.stage.figure
    explorer._film.frame(explorer._values())
    with style():
        figure.savefig(file := io.BytesIO(), format="png", dpi=2 * figure.dpi)
    return file.getvalue()


def film_of(explorer: Explorer, name: str) -> dict[str, Any]:
    """Draw every state, in the order in which ``itertools.product`` gives the controls' stops."""
    film, stage = explorer._film, explorer._film.stage
    recorder = Recorder(stage.figure, name)
    drawn: dict[tuple[Any, ...], int] = {}

    def drawing(part: Artist, state: dict[str, Any], idle: list[str]) -> int:
        key = part, *(None if c in idle else state[c] for c in stage.follows.get(part, state))
        if key not in drawn:
            drawn[key] = recorder.record(part)
        return drawn[key]

    states, values = [], [[value for _, value in stops(c)] for c in explorer.controls.values()]
    with style():
        with film.bare():
            backdrop = recorder.record(stage.figure)
        for chosen in itertools.product(*values):
            state = dict(zip(explorer.controls, chosen, strict=True))
            stage._show(**state)
            idle = explorer._idle(state)
            parts = [drawing(part, state, idle) for part in film.parts]
            states.append({"parts": parts, "idle": idle, "now": "; ".join(stage.headlines())})
    return {
        "fineness": FINENESS,
        "fonts": recorder.fonts(),
        "pieces": list(recorder.pieces),
        "drawings": list(recorder.drawings),
        "backdrop": backdrop,
        "states": states,
    }


def recorded(explorer: Explorer, name: str) -> str:
    """Return the script that hands the player an explorer's film."""
    # Packed here, as neither a disk nor every server would do it.
    packed = gzip.compress(
        json.dumps(film_of(explorer, name), separators=(",", ":")).encode(), 6, mtime=0
    )
    return f'explorerStates("{name}", "{base64.b64encode(packed).decode()}");\n'
