"""Column names: told apart, and found whatever their case and spaces."""

import re
from collections import Counter
from collections.abc import Sequence

from coursetools._errors import InputError
from coursetools._quoting import folded, named, shown, suggestion
from coursetools._tables._source import Source

_NUMBERED = re.compile(r" \(column \d+\)$")


def count_needed(cells: Sequence[str], source: Source) -> int:
    """Count the columns that the caller needs and that this row would name."""
    if not source.needs:
        return 0
    names = {folded(cell) for cell in cells if not cell[:1].isdigit() or cell in source.needs}
    return sum(folded(_NUMBERED.sub("", need)) in names for need in source.needs)


def distinct_names(header: Sequence[str], source: Source) -> list[str]:
    """Tell apart the columns that share a name. One with no name stays so."""
    times = Counter(header)
    if shared := [name for name in times if name and times[name] > 1]:
        source.note(
            f"More than one column is called {named(shared)}, so each has its number added."
        )
    names = [f"{n} (column {i})" if n and times[n] > 1 else n for i, n in enumerate(header, 1)]
    return distinct_names(names, source) if shared else names


def find_name(name: str, names: Sequence[str], source: Source, argument: str = "") -> str:
    """Return the one of `names` that `name` stands for."""
    if name in names:
        return name
    key = folded(name)
    matches = [each for each in names if key in (folded(each), folded(_NUMBERED.sub("", each)))]
    asked = f"{argument} is {shown(name)}, but " if argument else ""
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(
            f"{asked}{source.name} has more than one column like {shown(name)}: {named(matches)}. "
            "Pass one of those exactly."
        )
    raise InputError(
        f"{asked}{source.name} has no column {shown(name)}.{suggestion(name, names)} "
        f"Its columns are {named(names, 30)}."
    )
