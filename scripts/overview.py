"""Draw the README's picture."""

from pathlib import Path

from matplotlib.figure import Figure

from coursetools import plotting, simulation, splits


def main() -> None:
    """Write docs/overview.png."""
    plotting.use_style()
    figure = Figure(figsize=(13.5, 4.3))
    left, middle, right = figure.subplots(
        1, 3, width_ratios=[1.15, 1.25, 1], gridspec_kw={"wspace": 0.07}
    )
    y, population = ["negative"] * 10 + ["positive"] * 5, simulation.TwoGaussians()
    plotting.partition(splits.kfold(y, k=5), y, left)
    plotting.densities(population, 0.4, middle)
    plotting.roc(population, right, threshold=0.4)
    right.set(xlabel="false positive rate", ylabel="true positive rate")
    figure.savefig(Path(__file__).resolve().parent.parent / "docs" / "overview.png", dpi=128)


if __name__ == "__main__":
    main()
