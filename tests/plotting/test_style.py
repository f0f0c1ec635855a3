import matplotlib as mpl
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from sklearn.naive_bayes import GaussianNB

from coursetools import InputError, metrics, plotting, splits

# As markup, the first would fail to draw, and the second would be left out of a legend.
ODD = [r"$\nosuch{$", "_hidden"]
Y = ODD * 2
X = pd.DataFrame([[0, 1], [5, 6], [1, 0], [6, 5]], columns=ODD)
CURVE = metrics.roc([0, 1], [0, 1])


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: plotting.confusion(metrics.confusion(Y, Y), ax=ax),
        lambda ax: plotting.partition(splits.kfold(Y, 2), Y, ax=ax),
        lambda ax: plotting.class_counts(splits.kfold(Y, 2), Y, ax=ax),
        lambda ax: plotting.classes(X, Y, ax=ax),
        lambda ax: plotting.naive_bayes(GaussianNB().fit(X[ODD[:1]], Y), X[ODD[:1]], Y, ax=ax),
        lambda ax: plotting.roc(dict.fromkeys(ODD, CURVE), ax=ax),
        lambda ax: plotting.estimates(X, ax=ax),
        lambda ax: plotting.curves(X + 1, ax=ax, log_y=True),
        lambda ax: plotting.bars(X.sum(), ax=ax),
    ],
)
def test_labels_stay_text_on_the_axes_given_and_no_setting_changes(draw):
    before, ax = dict(mpl.rcParams), Figure().subplots()
    assert draw(ax) is ax
    ax.figure.draw_without_rendering()
    shown = " ".join(text.get_text() for text in ax.findobj(Text))
    assert all(label in shown for label in ODD)
    assert dict(mpl.rcParams) == before


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plotting.confusion([[1, 0], [0, 1]]), "metrics.confusion"),
        (lambda: plotting.confusion(metrics.confusion(range(41), range(41))), "report"),
        (lambda: plotting.roc(CURVE, ax=[None]), "one Matplotlib Axes"),
        (lambda: plotting.roc(metrics.roc([1, 1], [0, 1])), "both classes"),
        (lambda: plotting.partition(splits.kfold(10), Y), "10 rows but y has 4"),
        (lambda: plotting.classes([[1, 2, 3]], ["a"]), "Pick the two"),
        (lambda: plotting.outcomes([0, 1] * 20, [0, 1] * 20), "room for 30"),
        (lambda: plotting.estimates({"a": [1], "b": [1, 2]}), "equal length"),
        (lambda: plotting.images([[1, 2, 3]], ["a"]), "square"),
    ],
)
def test_bad_input_is_refused(draw, message):
    with pytest.raises(InputError, match=message):
        draw()
