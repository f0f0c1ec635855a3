"""Draw the README's picture."""

from pathlib import Path

from matplotlib.figure import Figure

from coursetools import plotting, simulation, splits


def main() -> None:
    """Write docs/overview.png."""
    plotting.use_style()
    figure = Figure(figsize=(15, 3.6))
    left, middle, right = figure.subplots(1, 3, width_ratios=[1.35, 1.15, 0.85])
    y, population = ["negative"] * 10 + ["positive"] * 5, simulation.TwoGaussians()
    plotting.partition(splits.kfold(y, k=5), y, left)
    plotting.densities(population, 0.4, middle).legend([], [])
    plotting.roc(population, right, threshold=0.4)
    figure.savefig(Path(__file__).resolve().parent.parent / "docs" / "overview.png")


if __name__ == "__main__":
    main()
