"""Decide what is wrong with what a student's function returned."""

import builtins
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from coursetools.labs._calling import Reply
from coursetools.labs._plain import Case, Plain, same, unpacked, written

UNANSWERED = "Not answered yet."
_WRONG_FORM = "The result does not have the form that the question asks for."


class Mistake(Exception):
    """What a lab's judge raises to say what is wrong.

    Parameters
    ----------
    headline : str
        The kind of mistake, with nothing about the input. The class summary counts these.
    detail : str
        The evidence. It is shown only for the inputs of the quick check.

    Examples
    --------
    >>> Mistake("Some rows are in both sets.", "Rows 3 and 17 are.").headline
    'Some rows are in both sets.'
    """

    def __init__(self, headline: str, detail: str = "") -> None:
        super().__init__(headline, detail)
        self.headline, self.detail = headline, detail


@dataclass(frozen=True)
class Trial:
    """Inputs for one question, with the right results and those of each known mistake."""

    name: str
    by_hand: list[str]
    cases: list[Case]
    expected: list[Plain]
    known: list[tuple[str, list[Plain]]]


@dataclass(frozen=True)
class Verdict:
    """The share of a trial's cases that were right, and the first thing that was wrong."""

    share: float
    headline: str = ""
    detail: str = ""


def _values(outcomes: list[Plain]) -> list[Plain]:
    return [outcome.get("value") for outcome in outcomes]


def _check(
    name: str, outcome: Plain, expected: Plain, case: Case, judge: Callable[..., None] | None
) -> None:
    if "unanswered" in outcome:
        if outcome["unanswered"] == name:
            raise Mistake(UNANSWERED)
        raise Mistake(
            "It calls a function that is not answered yet.", f"That is {outcome['unanswered']}."
        )
    if "error" in outcome:
        # Only Python's own names: any other could carry a hidden input out to the feedback.
        kind = outcome["error"] if hasattr(builtins, outcome["error"]) else "an error"
        raise Mistake(f"It stops with {kind}.", f"{outcome['error']}: {outcome['message']}")
    result = outcome["value"]
    if result is None:
        raise Mistake("It returns nothing. Does it end with return, and not with print?")
    both = f"It should give {written(expected)}, but gives {written(result)}."
    if judge is None:
        if not same(result, expected):
            formed = same(result, expected, only_form=True)
            raise Mistake("The result is not right." if formed else _WRONG_FORM, both)
        return
    try:
        judge(result, expected, **unpacked(case))
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
        raise Mistake(_WRONG_FORM) from None


def verdict(trial: Trial, reply: Reply, checks: Mapping[str, Any]) -> Verdict:
    """Judge a reply, which came from code that is not trusted."""
    try:
        return _verdict(trial, reply, checks.get(f"judge_{trial.name}"))
    except (TypeError, ValueError, LookupError, AttributeError, RecursionError):
        return Verdict(0, _WRONG_FORM)


def _verdict(trial: Trial, reply: Reply, judge: Callable[..., None] | None) -> Verdict:
    if "missing" in reply:
        advice = "Its cell must run with no error, and the function must keep its name."
        return Verdict(0, f"There is no function called {trial.name}.", advice)
    if reply["library"]:
        used = f"It calls {reply['library']}."
        return Verdict(0, "This one is to be done by hand, and a library did the work.", used)
    mistakes = []
    for case, expected, outcome in zip(trial.cases, trial.expected, reply["outcomes"], strict=True):
        try:
            _check(trial.name, outcome, expected, case, judge)
        except Mistake as mistake:
            mistakes.append((mistake, case))
    if not mistakes:
        return Verdict(1)
    first, case = mistakes[0]
    results = _values(reply["outcomes"])
    headline = next((says for says, theirs in trial.known if same(results, theirs)), first.headline)
    given = ", ".join(f"{name}={written(value)}" for name, value in case.items())
    # A long input would bury the message.
    lines = [f"With {given}:"] * (len(given) < 200) + [first.detail]
    detail = "\n".join(lines) if first.detail else ""
    return Verdict(1 - len(mistakes) / len(trial.cases), headline, detail)
