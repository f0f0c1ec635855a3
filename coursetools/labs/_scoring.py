"""Turn the verdicts on a question into points, and test a lab against its own known answers."""

import math
from dataclasses import dataclass

from coursetools.labs._folder import Coding, Lab
from coursetools.labs._judging import Verdict, verdict


@dataclass(frozen=True)
class Mark:
    """A question's points, and what its student may be told."""

    points: float
    headline: str = ""
    detail: str = ""


def mark(question: Coding, quick: Verdict, hidden: Verdict) -> Mark:
    """Give all the points, or else half of them times the share of hidden cases that are right."""
    if not quick.headline and not hidden.headline:
        return Mark(question.points)
    points = math.floor(question.points * hidden.share + 1e-9) / 2  # down to a half point
    if quick.headline:
        return Mark(points, quick.headline, quick.detail)
    return Mark(points, hidden.headline, "It passes the quick check, but fails on other inputs.")


def rehearse(lab: Lab, question: Coding, code: str) -> Mark:
    """Mark some of the author's own code, in this process."""
    trials = question.quick, question.hidden
    return mark(question, *(verdict(t, lab.reply(t, code), lab.checks) for t in trials))


def faults(lab: Lab) -> list[str]:
    """List where a right answer loses points, or a known mistake is not caught and named."""
    found = []
    for question in lab.coding:
        for code in filter(None, [question.solution, question.also_right]):
            if (result := rehearse(lab, question, code)).headline:
                found.append(
                    f"{question.name}: a right answer gets {result.headline!r} {result.detail}"
                )
        for says, code in question.mistakes:
            if (headline := rehearse(lab, question, code).headline) != says:
                found.append(
                    f"{question.name}: the mistake {says!r} gets {headline or 'full marks'!r}"
                )
    return found
