"""The parts of names such as ``rec_S01_3``, any of which may be the subject."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from coursetools.audit._data import Feature

_SEPARATORS = "_-/\\.:|#@"
_MOST_FIELDS = 8
_LONGEST = 200  # characters
_SAMPLE = 2000  # names that a pattern is tried on before all of them


def parts(feature: Feature) -> Iterator[tuple[str, Feature, bool]]:
    """Yield a pattern, the column that it captures, and whether that might be a mere count.

    Each pattern matches every name, ties many of them, and divides them as no other does.
    """
    if feature.words is None:
        return
    names = [str(name) for name in feature.levels]
    sample = [names[i] for i in np.random.default_rng(0).permutation(len(names))[:_SAMPLE]]
    seen = {np.arange(len(sample)).tobytes(), np.zeros(len(sample), dtype=np.intp).tobytes()}
    if max(map(len, sample)) > _LONGEST:
        return
    # Words divide a name, but in a category or a sentence a shared word means something else.
    by_words = feature.counts.max() == 1 and not feature.is_prose
    for pattern, is_cut in _patterns(sample[0], f"{_SEPARATORS} " if by_words else _SEPARATORS):
        tried = _captured(pattern, sample)
        if tried is None or (division := pd.factorize(tried)[0].tobytes()) in seen:
            continue
        seen.add(division)
        captured = _captured(pattern, names)
        if captured is not None and 1.5 * captured.nunique() <= len(names):
            codes, levels = pd.factorize(captured, sort=True)
            column = Feature(
                feature.name, np.append(0, codes + 1)[feature.codes], np.asarray(levels)
            )
            yield pattern, column, is_cut or all(map(str.isdigit, levels))


def _patterns(name: str, separators: str) -> Iterator[tuple[str, bool]]:
    """Yield patterns that suit a name, plainest first, and whether each cuts through a word."""
    for separator in (character for character in separators if character in name):
        mark = separator if separator in "-# " else re.escape(separator)
        field, fields = f"[^{mark}]+", min(name.count(separator) + 1, _MOST_FIELDS)
        yield f"^(.+){mark}", False
        for before in range(fields):
            yield f"^{(field + mark) * before}({field})", False
        for before in range(1, fields - 1):
            yield f"^({(field + mark) * before}{field})", False
    numbers = min(len(re.findall("[0-9]+", name)), _MOST_FIELDS)
    for before in range(numbers):
        yield f"^[^0-9]*{'[0-9]+[^0-9]+' * before}([0-9]+)", False
    if numbers:
        yield "^([^0-9]+)[0-9]", False
        yield "^(.+).$", True
        yield "^(.+)..$", True


def _captured(pattern: str, names: list[str]) -> "pd.Index[str] | None":
    matches = [match for match in map(re.compile(pattern).search, names) if match]
    return pd.Index([match[1] for match in matches]) if len(matches) == len(names) else None
