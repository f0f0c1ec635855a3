"""The data sets of the course. All are inside the package, so nothing is downloaded."""

from coursetools.datasets._bundled import auto, bikes, credit, hypothyroid, iris, penguins, vowels
from coursetools.datasets._dataset import Dataset

__all__ = ["Dataset", "auto", "bikes", "credit", "hypothyroid", "iris", "penguins", "vowels"]
