"""What a report tells the student besides its figures: assumptions, and findings."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace

from coursetools._quoting import option, options
from coursetools._results import counted
from coursetools.audit import Finding

# In the order in which they matter, among findings that are equally grave.
HEADINGS = {
    "target_leak": "A column gives the answer away",
    "possible_groups": "The rows may come in groups",
    "single_row_groups": "The groups keep no rows together",
    "possible_time": "The rows may follow each other in time",
    "possible_quantity": "The classes may be amounts",
    "possible_missing": "A number may stand for a missing value",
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
    "duplicate_rows": "Some rows are copies of others",
}


def is_grave(finding: Finding) -> bool:
    """Whether a finding makes the figures wrong, as against uncertain."""
    return finding.grave


def _drop_the_leak(finding: Finding) -> str:
    them = "it" if len(finding.columns) == 1 else "them"
    drop = options("drop", finding.columns)
    return f"Unless you will know {them} when a prediction is needed, drop {them}: {drop}."


def _name_the_groups(finding: Finding) -> str:
    groups = option("groups", str(finding.columns[0]))
    if finding.value is not None:
        groups += f" with {option('group_pattern', finding.value)}"
    return f"If the model must work on new ones, pass {groups}."


def _name_other_groups(finding: Finding) -> str:
    if finding.value is not None:
        return _name_the_groups(finding)
    return "Name a column that rows have in common, such as the person, or leave the groups out."


# The audit's own fixes are for someone who writes the code.
_ADVICE: dict[str, Callable[[Finding], str]] = {
    "target_leak": _drop_the_leak,
    "duplicate_rows": lambda _: (
        "If they are the same record entered twice, delete the copies, or give them one name in a "
        "new column, and pass that as the groups (--groups)."
    ),
    "possible_groups": _name_the_groups,
    "single_row_groups": _name_other_groups,
    "possible_time": lambda finding: (
        f"If you will predict later rows, pass {option('time', str(finding.columns[0]))}."
    ),
    "possible_quantity": lambda _: f"If they are amounts, pass {option('task', 'regression')}.",
    "possible_missing": lambda finding: (
        f"If it means missing, pass {option('missing', str(finding.value))} when the file is read. "
        "That applies to every column, so if it is a real value elsewhere, empty these cells."
    ),
    "missing_class": lambda _: "Collect more rows of such a class, or merge it with another.",
    "identifier": lambda _: "Leave it out, unless it measures something.",
}
# These are looked for earlier, with the columns that were left out and the task that was asked for.
_SETTLED = ("possible_groups", "single_row_groups", "possible_time", "possible_quantity")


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
        """Record what `audit.check` found, unless that question is settled."""
        if finding.code not in _SETTLED:
            self.advise(finding)

    def advise(self, finding: Finding) -> None:
        """Record one of the audit's findings, with a fix that suits someone who wrote no code."""
        if advice := _ADVICE.get(finding.code):
            finding = replace(finding, message=f"{finding.evidence} {advice(finding)}")
        self.findings.append(finding)

    def few(self, tested: int, groups: int | None) -> None:
        """Warn where there is so little evidence that even the intervals are rough."""
        effect = "The intervals are wide, and are themselves only rough."
        if groups is not None and groups < 10:
            message = (
                f"The tested rows come from only {counted(groups, 'group')}. More groups "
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
        return tuple(sorted(self.findings, key=lambda f: (not f.grave, rank.get(f.code, 1))))
