"""tests/browser saves and reopens a notebook in JupyterLab."""

import copy

from coursetools._saving import keep_stills
from tests.explore.looking import built

WIDGET = "application/vnd.jupyter.widget-view+json"


def test_only_an_explorer_loses_its_widget():
    ours = built("threshold")[0]._repr_mimebundle_()
    theirs = ours | {"text/plain": ["IntSlider(value=0)"]}
    outputs = [{"data": dict(ours)}, {"data": dict(theirs)}, {"name": "stdout", "text": "1"}]
    keep_stills({"type": "notebook", "content": {"cells": [{}, {"outputs": outputs}]}}, path="a")
    assert outputs[0]["data"] | {WIDGET: ours[WIDGET]} == ours != outputs[0]["data"]
    assert outputs[1]["data"] == theirs


def test_other_files_are_left_alone():
    model = {"type": "file", "content": "Explorer of"}
    keep_stills(saved := copy.deepcopy(model))
    assert saved == model
