"""Small data, and ways to look inside a report."""

import contextlib
import io
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from coursetools.datasets import Dataset

HOSTILE = [
    'it\'s "quoted"',
    "<script>alert(1)</script>",
    r"$\frac{x$ and $x$",
    "two\nlines'''\"\"\"\nraise SystemExit",
    "{{ 7 * 7 }} \x1b[31m </code></pre>",
]


def people(n=40, labels=("ill", "well"), *, groups=None, time=None, **columns):
    """Two classes that `weight` tells apart fairly well, beside any other columns."""
    rng, codes = np.random.default_rng(0), np.arange(n) % len(labels)
    X = pd.DataFrame({"weight": rng.normal(2 * codes), "height": rng.normal(size=n), **columns})
    groups, time = (None if x is None else pd.Series(x, name="tie") for x in (groups, time))
    return Dataset(X, pd.Series([labels[i] for i in codes], name="health"), groups, time)


def codes(result):
    return [finding.code for finding in result.findings]


def run_listing(code, **given):
    with contextlib.redirect_stdout(io.StringIO()):
        exec(code, given)
    return given


def assert_reproduced(variables, models):
    """The listing's own sums give every estimate, and its last line every interval."""
    figures = variables["figures"]
    assert list(figures) == list(models)
    for model, metrics in models.items():
        for name, interval in metrics.items():
            if not isinstance(interval, dict):
                interval = vars(interval)
            wanted = np.array([interval[key] for key in ("estimate", "low", "high")], dtype=float)
            again = variables["result"].models[model][name]
            assert figures[model][name] == pytest.approx(wanted[0], nan_ok=True), (model, name)
            np.testing.assert_array_equal([again.estimate, again.low, again.high], wanted)


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.listing = [], "", ""
        self._in_listing = False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._in_listing |= tag == "pre"

    def handle_endtag(self, tag):
        self._in_listing &= tag != "pre"

    def handle_data(self, data):
        self.text += data
        self.listing += data * self._in_listing
