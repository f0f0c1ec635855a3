"""Pictures with controls, for a notebook.

Each explorer works with no arguments and returns an ipywidgets widget. The widget carries a still
picture of its first state, for viewers that have no kernel.
"""

from coursetools.explore._partition import partition
from coursetools.explore._thresholds import gaussians, threshold

__all__ = ["gaussians", "partition", "threshold"]
