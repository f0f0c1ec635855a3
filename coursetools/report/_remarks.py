"""What a report tells the student besides its figures: assumptions, and findings."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace

from coursetools._quoting import options
from coursetools.audit import Finding

# The findings that make the figures wrong, as against uncertain.
GRAVE = ("target_leak", "duplicate_rows")
HEADINGS = {
    "target_leak": "A column gives the answer away",
    "duplicate_rows": "Some rows are copies of others",
    "possible_groups": "The rows may come in groups",
    "reversed_scores": "The scores point the wrong way",
    "missing_predictions": "Some rows have no prediction",
    "single_class": "There is only one class",
    "unknown_class": "A predicted class never occurs",
    "no_better_than_baseline": "Not clearly better than the baseline",
    "rare_class": "A class was left out",
    "missing_class": "A class is missing from some splits",
    "few_groups": "There are few groups",
    "few_rows": "There are few rows",
    "identifier": "A column only names the rows",
}


@dataclass
class Remarks:
    """The notes and findings that gather while a report is made."""

    notes: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def find(
        self, code: str, message: str, effect: str, lesson: str, columns: Iterable[Hashable] = ()
    ) -> None:
        """Record a finding."""
        self.findings.append(Finding(code, tuple(columns), message, effect, lesson))

    def adopt(self, finding: Finding) -> None:
        """Record one of the audit's findings, with a fix that suits someone who wrote no code."""
        message = finding.message
        if finding.code == "target_leak":
            message = message.removesuffix(" from X.") + f": {options('drop', finding.columns)}."
        elif finding.code == "duplicate_rows" and " Drop the copies" in message:
            message = message.partition(" Drop the copies")[0] + (
                " If they are the same record entered twice, delete the copies, or give them one "
                "name in a new column, and pass that as the groups (--groups)."
            )
        elif finding.code == "missing_class":
            message = message.rpartition(" Stratify,")[0] or message
            message += " Collect more rows of such a class, or merge it with another."
        self.findings.append(replace(finding, message=message))

    def few(self, tested: int, groups: int | None) -> None:
        """Warn where there is so little evidence that even the intervals are rough."""
        effect = "The intervals are wide, and are themselves only rough."
        if groups is not None and groups < 10:
            message = (
                f"The tested rows come from only {groups} group{'s' * (groups > 1)}. More groups "
                "would help, and more rows from the same ones would not."
            )
            self.find("few_groups", message, effect, "16_groups_and_time")
        elif tested < 50:
            message = f"Only {tested} rows were tested. Quote the interval with every figure."
            self.find("few_rows", message, effect, "20_confidence_intervals")

    @property
    def worst_first(self) -> tuple[Finding, ...]:
        """The findings, in the order in which they matter."""
        rank = {code: i for i, code in enumerate(HEADINGS)}
        return tuple(sorted(self.findings, key=lambda finding: rank.get(finding.code, 1)))
