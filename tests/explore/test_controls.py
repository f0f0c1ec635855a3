"""nbval sees only an explorer's first state, so these move the controls."""

import base64
import io
import itertools

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import PIL.Image
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from coursetools import InputError, explore
from coursetools._style import style
from coursetools.explore._stage import Stage
from tests.explore.looking import built, ends, posed

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # a lesson would show it
every_explorer = pytest.mark.parametrize("name", explore.__all__)


def decoded(png):
    return np.asarray(PIL.Image.open(io.BytesIO(png), formats=["png"]))


def drawn_afresh(explorer):
    """Draw the present state in full on a new figure, in the same layout."""
    with style():
        figure = Figure(figsize=explorer._size)
        canvas = FigureCanvasAgg(figure)
        stage = Stage(explorer._scene, figure, explorer._values())
        figure.set_layout_engine("none")
        for ax, kept in zip(stage.figure.axes, explorer._film.stage.figure.axes, strict=True):
            ax.set_position(kept.get_position(original=True))
        canvas.draw()
    return np.asarray(canvas.buffer_rgba())


@every_explorer
def test_each_control_changes_the_picture_at_both_ends_as_a_full_drawing_would(name):
    explorer, first, picture = built(name)
    try:
        for end in (0, 1):
            for control in reversed(explorer.controls.values()):  # a method may idle the rest
                if control.value != ends(control)[end]:
                    before, control.value = explorer.image.value, ends(control)[end]
                    assert explorer.image.value != before
        assert np.array_equal(decoded(explorer.image.value), drawn_afresh(explorer))
    finally:
        for key, value in first.items():
            explorer.controls[key].value = value
    assert explorer.image.value == picture
    assert not plt.get_fignums()


@every_explorer
def test_no_dot_leaves_its_axes_at_any_extreme(name):
    controls = built(name)[0].controls
    choices = [own.options if key == "method" else ends(own) for key, own in controls.items()]
    checked = 0
    for values in itertools.product(*choices):
        for key, part in posed(name, **dict(zip(controls, values, strict=True))).items():
            if isinstance(part, PathCollection) and key != "scale":
                points = np.asarray(part.get_offsets())
            elif isinstance(part, Line2D) and part.get_marker() != "None":
                points = part.get_xydata()
            else:
                continue
            inside = part.axes.transLimits.transform(part.axes.transScale.transform(points))
            assert not np.any((inside < 0) | (inside > 1)), values
            checked += len(points)
    assert checked


@every_explorer
def test_a_viewer_with_no_kernel_gets_the_first_picture_and_a_caption(name):
    explorer, _, picture = built(name)
    bundle = explorer._repr_mimebundle_()
    assert set(bundle) == {"text/plain", "image/png", "application/vnd.jupyter.widget-view+json"}
    first = decoded(picture)
    above, caption = np.split(decoded(base64.b64decode(bundle["image/png"])), [len(first)])
    assert np.array_equal(above, first)
    assert caption.min() < 128
    assert caption[:, -3:].min() == 255  # no line runs off the edge


@every_explorer
def test_it_says_what_to_try_and_what_it_shows(name):
    explorer = built(name)[0]
    assert isinstance(explorer, ipywidgets.Widget)
    assert explorer.prompt[:20] in explorer.children[0].value
    for control in explorer.controls.values():
        assert control.description.replace(" ", "")[:4].isalpha()
    assert any(map(str.isdigit, explorer.image.tooltip.partition("Now: ")[2]))


@pytest.mark.parametrize(
    ("name", "about", "keys"),
    [
        ("partition", "partitions", ["method", "k", "stratify", "seed"]),
        ("threshold", "a threshold", ["threshold"]),
        ("gaussians", "two Gaussians", ["separation", "boundary"]),
    ],
)
def test_what_saved_notebooks_rely_on(name, about, keys):
    explorer = built(name)[0]
    assert repr(explorer) == f"Explorer of {about} (run this cell to use its controls)"
    assert list(explorer.controls) == keys


def test_a_control_that_a_method_does_not_use_is_greyed_out():
    controls = built("partition")[0].controls
    for method, idle in [("bootstrap", ["stratify"]), ("k-fold", [])]:
        controls["method"].value = method
        assert [name for name, control in controls.items() if control.disabled] == idle


def test_scores_need_their_labels():
    with pytest.raises(InputError, match="both actual and scores"):
        explore.threshold(scores=[1, 2])
