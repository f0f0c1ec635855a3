"""Programs and commands that were written for the last release still work."""

import json
from pathlib import Path

import pytest

from coursetools import cli, metrics
from scripts import public_api

RELEASED = json.loads(Path(__file__).with_name("released_api.json").read_text())


def breaks():
    return public_api.breaks(RELEASED, public_api.library() | public_api.commands())


def test_nothing_that_was_released_is_broken():
    assert breaks() == []


def test_the_check_notices_a_lost_function_method_or_flag(monkeypatch):
    score = cli.main.commands["score"]
    monkeypatch.setattr(score, "params", [p for p in score.params if "--report" not in p.opts])
    monkeypatch.setattr(metrics, "__all__", [name for name in metrics.__all__ if name != "roc"])
    monkeypatch.setattr(metrics.RocCurve, "interval", None)
    assert set(breaks()) >= {
        "coursetools score --report is gone",
        "metrics.roc is gone",
        "metrics.RocCurve.interval has changed between a function and an attribute",
    }


@pytest.mark.parametrize(
    ("new", "compatible"),
    [
        (lambda y, k=5, *, seed=None: 0, True),
        (lambda y=None, k=5, repeats=1, *, groups=None, seed=None: 0, True),
        (lambda y, k=5, seed=None, **options: 0, True),
        (lambda labels, k=5, *, seed=None: 0, False),
        (lambda y, repeats=1, k=5, *, seed=None: 0, False),
        (lambda y, *, k=5, seed=None: 0, False),
        (lambda y, k=10, *, seed=None: 0, False),
        (lambda y, k, *, seed=None: 0, False),
        (lambda y, k=5: 0, False),
        (lambda y, k=5, *, groups, seed=None: 0, False),
    ],
)
def test_which_changes_of_signature_are_breaks(new, compatible):
    old = public_api.parameters(lambda y, k=5, *, seed=None: 0)
    assert (public_api.breaks({"f": old}, {"f": public_api.parameters(new)}) == []) == compatible
