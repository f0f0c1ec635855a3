"""Look for the faults in data and splits that make an evaluation mislead.

`check` sees the data, the partition and the predictions. It never sees the code, so it cannot tell
whether a step such as scaling or choosing features was fitted before the split.
"""

from coursetools.audit._check import check, check_classes, check_dependence, check_identifiers
from coursetools.audit._findings import Audit, Finding

__all__ = ["Audit", "Finding", "check", "check_classes", "check_dependence", "check_identifiers"]
