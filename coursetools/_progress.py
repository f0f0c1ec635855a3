"""Progress bars for work that turns out to be long."""

import os
from collections.abc import Iterable
from typing import TypeVar

_Item = TypeVar("_Item")

PATIENCE = 2.0  # seconds before a bar appears


def progress(items: Iterable[_Item], total: int, unit: str) -> Iterable[_Item]:
    """Wrap `items` in a bar, unless the environment sets ``COURSETOOLS_PROGRESS=0``."""
    unwanted = os.environ.get("COURSETOOLS_PROGRESS", "").lower() in {"0", "false", "no", "off"}
    if unwanted or total < 2:
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, unit=unit, delay=PATIENCE, leave=False)
