"""What every explorer is made of: a prompt, some controls, and a picture that follows them."""

import base64
import html
import io
import textwrap
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets
import numpy as np
import traitlets
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from coursetools._style import INK, MUTED, style
from coursetools.explore._stage import Film, Pixels, Scene, Stage


def steps(label: str, values: Iterable[float], first: float, form: str = "{:,g}") -> Any:
    """Return a slider that stops only at `values`, which need not be evenly spaced."""
    options = [(form.format(value), value) for value in values]
    return ipywidgets.SelectionSlider(options=options, value=first, description=label)


def choice(label: str, options: Iterable[str], first: str) -> Any:
    """Return a row of buttons. In a drop-down list, JupyterLab would take the arrow keys."""
    look = {"button_width": "auto"}
    return ipywidgets.ToggleButtons(
        options=list(options), value=first, description=label, style=look
    )


def _reading(control: Any) -> str:
    """Return a control's value as the control itself shows it."""
    if isinstance(control, ipywidgets.SelectionSlider):
        return str(control.options[control.index][0])
    if isinstance(control, ipywidgets.Checkbox):
        return "on" if control.value else "off"
    return str(control.value)


def _png(pixels: Pixels, compression: int) -> bytes:
    Image.fromarray(pixels).save(file := io.BytesIO(), "png", compress_level=compression)
    return file.getvalue()


class _Picture(ipywidgets.Image):  # type: ignore[misc]
    """An image whose tooltip is its name for a screen reader, as ipywidgets has no ``alt``."""

    # The browser sets the tooltip only on a widget that has a description, and an empty one.
    description = traitlets.Unicode("").tag(sync=True)


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """A picture that is drawn again whenever one of its controls changes.

    Attributes
    ----------
    controls : dict
        The widgets by name. Setting a ``.value`` is the same as moving it.
    image : ipywidgets.Image
        The present picture, as PNG.
    prompt : str
        What to try.
    """

    def __init__(
        self,
        about: str,
        scene: Scene,
        size: tuple[float, float],
        *,
        prompt: str,
        alt: str,
        idle: Callable[[dict[str, Any]], list[str]] = lambda values: [],
        **controls: Any,
    ) -> None:
        self._about, self._scene, self._size, self._alt = about, scene, size, alt
        self.controls, self.prompt = controls, prompt
        self._idle = idle  # names the controls that make no difference, given the values of all
        with style():
            figure = Figure(figsize=size)  # not pyplot's, which a notebook would show too
        self._film = Film(Stage(scene, figure, self._values()))
        self.image = _Picture(layout={"max_width": "100%"})
        self._still = _png(np.vstack([self._refresh(), self._caption()]), compression=6)
        for control in controls.values():
            control.style.description_width = "initial"  # or a long label is cut off
            slides = hasattr(control, "readout")
            control.layout.width = f"{290 + 7 * len(control.description)}px" if slides else "auto"
            control.layout.max_width, control.layout.margin = "100%", "2px 20px 2px 2px"
            # A drag cannot build a queue here: the browser holds back a control's next value
            # until the kernel has dealt with the last, and then sends only the newest.
            control.observe(self._refresh, "value")
        words = f'<p style="line-height: 1.4"><b>Try this.</b> {html.escape(prompt)}</p>'
        row = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        row.layout.max_width = "100%"
        super().__init__(
            [ipywidgets.HTML(words), row, self.image], layout={"align_items": "flex-start"}
        )

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _refresh(self, change: object = None) -> Pixels:
        pixels, idle = self._film.frame(self._values()), self._idle(self._values())
        for name, control in self.controls.items():
            control.disabled = name in idle
        with self.image.hold_sync():
            self.image.value = _png(pixels, compression=1)  # the fastest, for a drag
            self.image.tooltip = f"{self._alt} Now: {'; '.join(self._film.stage.headlines())}."
        return pixels

    def _caption(self) -> Pixels:
        """Draw the controls' values and the prompt, which a still picture would otherwise lack."""
        settings = [f"{each.description}: {_reading(each)}" for each in self.controls.values()]
        width = self._size[0]
        lines = [
            (line, shade)
            for text, shade in [("; ".join(settings), MUTED), (f"Try this. {self.prompt}", INK)]
            for line in textwrap.wrap(text, int(9.5 * width))
        ]
        with style():
            figure = Figure(figsize=(width, 0.26 * len(lines) + 0.125))
            figure.set_layout_engine("none")
            for i, (line, shade) in enumerate(reversed(lines)):
                place = 0.1, 0.1 + 0.26 * i
                figure.text(*place, line, color=shade, transform=figure.dpi_scale_trans)
            canvas: Any = FigureCanvasAgg(figure)
            canvas.draw()
        return np.asarray(canvas.buffer_rgba())

    def __repr__(self) -> str:
        return f"Explorer of {self._about} (run this cell to use its controls)"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """Offer the live widget, and its first picture to viewers that have no kernel."""
        still = {"text/plain": repr(self), "image/png": base64.b64encode(self._still).decode()}
        return {**super()._repr_mimebundle_(**kwargs), **still}
