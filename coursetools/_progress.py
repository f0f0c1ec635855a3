"""Progress bars for work that turns out to be long."""

import io
import multiprocessing
import os
import sys
import uuid
from collections.abc import Iterable
from typing import Any, TypeVar

_Item = TypeVar("_Item")

PATIENCE = 2.0  # seconds before a bar appears


def _shell() -> Any:
    """Return the IPython shell that this code runs in, if any."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


class _CellLine(io.TextIOBase):
    """One line under the running cell, which all its bars share. It is empty when the cell ends."""

    encoding = "utf-8"
    _id = ""

    def write(self, text: str) -> int:
        if bar := text.strip():
            if is_new := not self._id:
                self._id = uuid.uuid4().hex
                _shell().events.register("post_run_cell", self._wipe)
            self._show({"text/plain": bar}, update=not is_new)
        return len(text)

    def _show(self, data: dict[str, str], update: bool) -> None:
        _shell().display_pub.publish(data, transient={"display_id": self._id}, update=update)

    def _wipe(self, _result: object) -> None:
        """End the cell's bars, also those that an error or an interrupt left unfinished."""
        _shell().events.unregister("post_run_cell", self._wipe)
        self._show({}, update=True)
        self._id = ""


_LINE = _CellLine()


def progress(items: Iterable[_Item], total: int, unit: str) -> Iterable[_Item]:
    """Wrap `items` in a bar, unless the environment sets ``COURSETOOLS_PROGRESS=0``."""
    unwanted = os.environ.get("COURSETOOLS_PROGRESS", "").lower() in {"0", "false", "no", "off"}
    in_a_worker = multiprocessing.current_process().name != "MainProcess"
    if unwanted or in_a_worker or total < 2:
        return items
    from tqdm import tqdm

    where: dict[str, Any] = {}
    if kernel := getattr(_shell(), "kernel", None):
        # nbval, nbconvert and the grader take no typing, and nobody is watching them.
        if not kernel.get_parent().get("content", {}).get("allow_stdin"):
            return items
        where = {"file": _LINE, "position": 0, "ncols": 80}
    return tqdm(items, total=total, unit=unit, delay=PATIENCE, leave=False, **where)
