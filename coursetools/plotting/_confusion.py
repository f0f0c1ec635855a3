"""The confusion chart."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from coursetools import _inputs, _style
from coursetools._errors import InputError
from coursetools._style import styled
from coursetools.metrics import ConfusionMatrix

_RIGHT, _WRONG = _style.ACCENT, _style.CONTRAST
_MOST_CLASSES = 40
_GAP = 0.3  # between the counts and their summaries, in cells


@styled
def confusion(matrix: ConfusionMatrix, ax: Axes | None = None, *, summaries: bool = True) -> Axes:
    """Chart a confusion matrix of up to 40 classes, with errors in their own colour.

    A cell is shaded by its share of its row, so that a small class is as visible as a large one.

    Lesson 10 uses it. See `cells`.

    Parameters
    ----------
    matrix : ConfusionMatrix
        From `coursetools.metrics.confusion` or ``run.confusion()``.
    summaries : bool
        Whether to add the share of each row that is right and wrong (recall), and the same for
        each column (precision). An undefined share is drawn as a dash.

    Examples
    --------
    >>> from coursetools import metrics
    >>> ax = confusion(metrics.confusion([0, 0, 1], [0, 1, 1]), summaries=False)
    >>> [text.get_text() for text in ax.texts]
    ['1', '1', '0', '1']
    """
    _inputs.instance(matrix, "matrix", ConfusionMatrix, "the result of metrics.confusion")
    counts, k = matrix.counts, len(matrix.labels)
    if k > _MOST_CLASSES:
        raise InputError(
            f"matrix has {k} classes, and a chart of more than {_MOST_CLASSES} cannot be read. "
            "Use matrix.report() instead."
        )
    extent = k + 2 + _GAP if summaries else k
    side = min(2.2 + 0.72 * extent, 9)
    ax = _style.axes(ax, side + 0.4, side)
    size = min(13, 130 / extent)

    def cell(x: float, y: float, text: str, base: str, share: float) -> None:
        fill = _style.tint(base, 0.15 + 0.85 * share if share > 0 else 0)
        ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=fill, ec=_style.FAINT))
        ink = _style.ink_on(fill) if share > 0 else "#888888"
        ax.text(x, y, text, ha="center", va="center", color=ink, size=size)

    for (i, j), count in np.ndenumerate(counts):
        cell(j, i, f"{count:,}", _RIGHT if i == j else _WRONG, count / max(counts[i].sum(), 1))
    places: list[float] = list(range(k))
    across, down = ([_style.shown(label, 14) for label in matrix.labels] for _ in range(2))
    if summaries:
        places += [k + _GAP, k + _GAP + 1]
        across += ["recall", "missed"]
        down += ["precision", "wrong"]
        for i, label in enumerate(matrix.labels):
            binary = matrix.binary(label)
            for place, base in zip(places[k:], (_RIGHT, _WRONG), strict=True):
                for x, y, right in [(place, i, binary.recall), (i, place, binary.precision)]:
                    share = right if base == _RIGHT else 1 - right
                    cell(x, y, _percent(share, 1 if k <= 6 else 0), base, share)

    slanted = k > 4 or max(map(len, across)) > 8
    slant = {"rotation": 40, "ha": "left", "rotation_mode": "anchor"} if slanted else {}
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    ax.set_xticks(places, across, minor=False, parse_math=False, size=min(12, size + 2), **slant)
    ax.set_yticks(places, down, parse_math=False, size=min(12, size + 2))
    ax.set(xlim=(-0.52, extent - 0.48), ylim=(extent - 0.48, -0.52), aspect="equal")
    ax.set_xlabel("predicted class", x=k / 2 / extent, labelpad=10)
    ax.set_ylabel("actual class", y=1 - k / 2 / extent)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def _percent(share: float, decimals: int) -> str:
    return "–" if math.isnan(share) else f"{share:.{decimals if 0 < share < 1 else 0}%}"
