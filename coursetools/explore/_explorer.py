"""What every explorer is made of: some controls above a picture that follows them."""

import base64
import io
from collections.abc import Callable
from typing import Any

import ipywidgets
from matplotlib.figure import Figure

from coursetools.plotting._style import style


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """A picture that is drawn again whenever one of its controls changes.

    Attributes
    ----------
    controls : dict
        The widgets by name. Setting a ``.value`` is the same as moving it.
    image : ipywidgets.Image
        The present picture, as PNG.
    """

    def __init__(
        self, about: str, draw: Callable[..., None], size: tuple[float, float], **controls: Any
    ) -> None:
        self._about, self._draw, self._size, self.controls = about, draw, size, controls
        self._still = self._picture()
        self.image = ipywidgets.Image(value=self._still, layout={"max_width": "100%"})
        for name, control in controls.items():
            control.description = name
            control.observe(self._refresh, "value")
        row = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([row, self.image], layout={"align_items": "flex-start"})

    def _picture(self) -> bytes:
        png = io.BytesIO()
        with style():
            figure = Figure(figsize=self._size)  # not pyplot's, which a notebook would show too
            self._draw(figure, **{name: control.value for name, control in self.controls.items()})
            figure.savefig(png, format="png", dpi="figure", pil_kwargs={"compress_level": 3})
        return png.getvalue()

    def _refresh(self, change: object) -> None:
        self.image.value = self._picture()

    def __repr__(self) -> str:
        return f"Explorer of {self._about} (run this cell to use its controls)"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """Offer the live widget, and its first picture to viewers that have no kernel."""
        still = {"text/plain": repr(self), "image/png": base64.b64encode(self._still).decode()}
        return {**super()._repr_mimebundle_(**kwargs), **still}
