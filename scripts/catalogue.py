"""Write the table of metrics in docs/metrics.md from the catalogue."""

import re
from pathlib import Path

from coursetools import metrics

PAGE = Path(__file__).resolve().parent.parent / "docs" / "metrics.md"


def table() -> str:
    """Return it as Markdown."""
    lines = ["| Metric | Also called | Is | Needs | Worst to best | Interval |", "|---" * 6 + "|"]
    for metric in map(metrics.definition, metrics.catalogue().index):
        ends = [metric.lowest, metric.highest][:: 1 if metric.higher_is_better else -1]
        cells = [
            f"`{metric.name}`",
            ", ".join(f"`{name}`" for name in metric.synonyms),
            metric.meaning,
            metric.needs + (", a class" if metric.per_class else ""),
            " to ".join(f"{end:g}" for end in ends).replace("inf", "∞").replace("-", "−"),
            metric.method,
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    text = re.sub(r"\| Metric \|.*\n(\|.*\n)*", lambda _: table(), PAGE.read_text("utf-8"), count=1)
    PAGE.write_text(text, "utf-8")
