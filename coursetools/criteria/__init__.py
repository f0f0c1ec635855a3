"""Compare models by more than accuracy.

Each function takes a dict of unfitted scikit-learn classifiers by name, and returns a DataFrame.
The sixth criterion, interpretability, cannot be measured: you have to read the model.
"""

from coursetools.criteria._accuracy import accuracy, robustness
from coursetools.criteria._complexity import complexity
from coursetools.criteria._cost import efficiency, scalability

__all__ = ["accuracy", "complexity", "efficiency", "robustness", "scalability"]
