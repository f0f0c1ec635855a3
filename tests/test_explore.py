"""nbval sees only an explorer's first state, so these move the controls."""

import base64

import ipywidgets
import matplotlib.pyplot as plt
import pytest

from coursetools import InputError, explore, plotting, splits


@pytest.mark.parametrize("name", explore.__all__)
def test_each_control_changes_the_picture_at_both_ends(name):
    explorer = getattr(explore, name)()
    assert isinstance(explorer, ipywidgets.Widget)
    first = explorer.image.value
    for control in explorer.controls.values():
        start = control.value
        ends = [control.min, control.max] if hasattr(control, "min") else [True, False]
        for value in set(getattr(control, "options", ends)) - {start}:
            before, control.value = explorer.image.value, value
            assert explorer.image.value[:4] == b"\x89PNG"
            assert explorer.image.value not in (first, before)
        control.value = start
    bundle = explorer._repr_mimebundle_()
    assert base64.b64decode(bundle["image/png"]) == first
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert not plt.get_fignums()


def spy_on(monkeypatch, name):
    calls, real = [], getattr(plotting, name)
    monkeypatch.setattr(plotting, name, lambda *a, **k: calls.append(a) or real(*a, **k))
    return calls


def test_the_partition_is_the_one_asked_for(monkeypatch):
    calls = spy_on(monkeypatch, "partition")
    controls = explore.partition().controls
    controls["k"].value, controls["stratify"].value, controls["seed"].value = 10, True, 4
    drawn, y = calls[-1]
    assert drawn.test(3).tolist() == splits.kfold(y, 10, seed=4).test(3).tolist()
    controls["method"].value = "bootstrap"
    assert [name for name, control in controls.items() if control.disabled] == ["stratify"]


def test_the_threshold_runs_from_everyone_to_no_one(monkeypatch):
    calls = spy_on(monkeypatch, "cells")
    explorer = explore.threshold(["ill", "well", "ill"], [310, 250, 120], positive="ill")
    slider = explorer.controls["threshold"]
    for value, expected in [(slider.min, (2, 1)), (300, (1, 0)), (slider.max, (0, 0))]:
        slider.value = value
        assert (calls[-1][0].tp, calls[-1][0].fp) == expected


def test_the_gaussians_are_as_far_apart_as_asked(monkeypatch):
    calls = spy_on(monkeypatch, "densities")
    controls = explore.gaussians().controls
    controls["separation"].value, controls["boundary"].value = 4, 1
    population, boundary, _ = calls[-1]
    assert (population.m0, population.m1, boundary) == (-2, 2, 1)


def test_scores_need_their_labels():
    with pytest.raises(InputError, match="both actual and scores"):
        explore.threshold(scores=[1, 2])
