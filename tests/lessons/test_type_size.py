"""Running a lesson, as the tests of its conclusions and answers do, refuses small type."""

import matplotlib.pyplot as plt
import pytest

from coursetools import plotting
from tests.lessons import reading


def draw(line):
    with plt.rc_context():
        plotting.use_style()
        reading.execute(f"left, ax = plotting.panels(2)\n{line}", {"plotting": plotting})


@pytest.mark.parametrize(
    "line",
    [
        "ax.text(0, 0, 'note', size=13.5)",
        "ax.tick_params(labelsize=12)",
        "ax.legend(ax.plot([0, 1]), ['line'], fontsize='small')",
        "ax.figure.suptitle('title', size=10); plotting.panels(1)",
    ],
)
def test_small_type_is_refused(line):
    with pytest.raises(AssertionError, match="type under 14 pt"):
        draw(line)


def test_type_that_is_large_enough_or_unseen_is_allowed():
    draw("ax.text(0, 0, 'note', size=14); ax.text(0, 0, 'hidden', size=8, visible=False)")
