"""Groups that are only part of a name, as the subject is in ``rec_S01_2``."""

import re
from typing import Any

import pandas as pd

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._quoting import shown


def by_pattern(groups: _inputs.Column, pattern: str) -> "pd.Series[Any]":
    """Return the part of each name that the pattern's first brackets match, or else all of it."""
    if groups is None:
        raise InputError("group_pattern picks a part of the groups' names. Name the groups too.")
    try:
        compiled = re.compile(_inputs.instance(pattern, "group_pattern", str, "text"))
    except re.error as error:
        raise InputError(f"group_pattern is not a regular expression: {error}.") from None

    def part(name: object) -> str:
        found = compiled.search(str(name))
        if not found or not found[min(compiled.groups, 1)]:
            raise InputError(f"group_pattern finds nothing in {shown(str(name))}. It must fit all.")
        return found[min(compiled.groups, 1)]

    return _inputs.column(groups, "groups").astype(object).map(part)
