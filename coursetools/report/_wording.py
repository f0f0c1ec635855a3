"""The sentences of a report: its figures in words, the choices made, and the methods paragraph."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from coursetools._quoting import named, option
from coursetools._results import counted
from coursetools.datasets import Dataset
from coursetools.metrics import Interval
from coursetools.metrics._names import in_words
from coursetools.report._columns import Features
from coursetools.report._differences import CORRECTED_T, Difference
from coursetools.report._models import BASELINE, Entrant
from coursetools.report._plan import Plan
from coursetools.report._tested import Tested


def figure(value: float) -> str:
    """Write a number to about three digits."""
    size = abs(value)
    if math.isnan(value):
        return "undefined"
    if size >= 1e9 or 0 < size < 0.001:
        return f"{value:.2g}"
    return f"{value:z,.{3 if size < 10 else 1 if size < 1000 else 0}f}"


def ends(interval: Interval) -> str:
    """Write an interval's two ends."""
    if math.isnan(interval.low):
        return "no interval"
    low, high = figure(interval.low), figure(interval.high)
    for digits in range(4, 16):  # so that a narrow interval does not look like none
        if low == high:
            low, high = f"{interval.low:.{digits}g}", f"{interval.high:.{digits}g}"
    return f"{low} to {high}"


def with_interval(interval: Interval) -> str:
    """Write a figure and its interval."""
    if math.isnan(interval.estimate):
        return "undefined"
    level = "" if math.isnan(interval.low) else "95% interval "
    return f"{figure(interval.estimate)} ({level}{ends(interval)})"


def p_value(p: float) -> str:
    """Write a p-value."""
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def series(items: Sequence[str], word: str = "and") -> str:
    """Write "a, b and c"."""
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def verdict(
    tested: Mapping[str, Tested], best: str, metric: str, pairs: Sequence[Difference]
) -> list[str]:
    """Say in a few sentences what was found."""
    own, words = tested[best], in_words(metric)
    found = with_interval(own.metrics[metric])
    if BASELINE not in tested:
        return [f"The {words} is {found}.", _guessing(own, metric)]
    rivals = [model for model in tested if model not in {best, BASELINE}]
    floor = figure(tested[BASELINE].metrics[metric].estimate)
    lines = [f"By {words}, the best is {best}, with" if rivals else f"The {words} of {best} is"]
    lines[0] += f" {found}, against the baseline's {floor}."
    beaten = [pair.b for pair in pairs if pair.a == best and pair.clear]
    level = [pair.b for pair in pairs if pair.a == best and not pair.clear]
    beaten, level = ([f"the {m}" if m == BASELINE else m for m in x] for x in (beaten, level))
    if any(pair.a == BASELINE and pair.b == best for pair in pairs):
        lines.append("So it does no better than the baseline.")
    elif beaten:
        doubt = f", but luck could explain its lead over {series(level)}" if level else ""
        lines.append(f"Its lead over {series(beaten)} is more than luck{doubt}.")
    elif level:
        lines.append(f"Luck could explain its lead over {series(level)}.")
    if rivals:
        lines.append(
            f"The best of {len(rivals) + 1} is flattered by being picked, so expect a little less "
            "of it on new rows, and report them all."
        )
    return lines


def _guessing(tested: Tested, metric: str) -> str:
    if metric == "auc":
        return "Guessing would score 0.5."
    if metric == "rmse":
        return f"Always answering with these rows' mean would score {figure(tested.actual.std())}."
    sizes = np.unique(tested.actual, return_counts=True)[1]
    floor = sizes.max() / sizes.sum() if metric == "accuracy" else 1 / len(sizes)
    return f"Always answering with the commonest class would score {figure(floor)}."


def _preparation(features: Features, entrants: Mapping[str, Entrant]) -> list[str]:
    encoders = [entrant.encoder for entrant in entrants.values() if entrant.encoder is not None]
    steps = []
    if features.numbers and encoders:
        steps.append("missing numbers were filled with the median and numbers were standardised")
    if features.words and encoders:
        caps = {encoder.max_categories for encoder in encoders}
        ways = [f"one-hot, in up to {min(caps - {None})} columns each"] if caps - {None} else []
        ways += ["as integers for the trees"] * (None in caps)
        steps.append(f"categories were encoded ({'; '.join(ways)})")
    return steps


def choices(
    plan: Plan,
    features: Features,
    entrants: Mapping[str, Entrant],
    metric: str,
    by_default: bool,
    seed: int,
) -> list[str]:
    """Say what `evaluate` chose, and how to choose otherwise."""
    notes = [f"The rows were split by {plan.name}. {plan.why}"]
    if not plan.ties.units:
        notes[0] += (
            " They are taken to be independent: if they are not, name the groups (--groups) or "
            "the time (--time)."
        )
    else:
        notes[0] += " The column of groups or times only guides the split, and is not a feature."
    if features.words and _preparation(features, entrants):
        notes.append(
            f"Taken as categories: {named(features.words)}. A blank is a category too, and one "
            "that training never met counts as none of the others, or as a rare one."
        )
    if by_default:
        why = ", as accuracy would hide the smaller classes" * (metric == "balanced_accuracy")
        other = {"rmse": "mae", "accuracy": "balanced_accuracy"}.get(metric, "accuracy")
        notes.append(
            f"The models are ranked by {in_words(metric)}{why}. For another metric, pass "
            f"{option('metric', other)} or the like."
        )
    notes.append(
        f"The seed is {seed} (--seed), and the models (--model) have fixed settings. Trying "
        "others until the score rises would flatter it."
    )
    return notes


def intervals(tested: Tested) -> str:
    """Say how the intervals were made."""
    ties = tested.ties
    if tested.classes is None:
        text = f"95% intervals are jackknife t intervals over {ties.words}, on a log scale"
    else:
        text = "95% intervals are Wilson intervals, with an effective sample size from "
        text += f"the jackknife variance over {ties.words}"
        text += ", lowered where errors are few" * (ties.groups is not None)
    if ties.stretch > 1:
        text += f", with the variance raised by {ties.stretch - 1:.0%} as folds share training rows"
    return text + "."


def tests(pairs: Sequence[Difference], metric: str) -> str:
    """Say how the models were compared."""
    if not pairs:
        return ""
    used = dict.fromkeys(p.test + " of Nadeau and Bengio" * (p.test == CORRECTED_T) for p in pairs)
    holm = f", with Holm's correction for the {len(pairs)} pairs" * (len(pairs) > 1)
    return f"Models were compared on {in_words(metric)} by {series(list(used), 'or')}{holm}."


def of_evaluation(
    data: Dataset,
    plan: Plan,
    features: Features,
    entrants: Mapping[str, Entrant],
    tested: Tested,
    seed: int,
) -> str:
    """Write the methods paragraph of `evaluate`, up to the comparison of the models."""
    kind = "a number" if tested.classes is None else counted(len(tested.classes), "class")
    used = counted(len(features.numbers) + len(features.words), "feature")
    roles = {"groups": data.groups, "time": data.time}
    by = [f"{role}: {str(x.name)!r}" for role, x in roles.items() if x is not None and x.name]
    models = [entrant.description for key, entrant in entrants.items() if key != BASELINE]
    text = [
        f"We predicted {str(data.y.name)!r} ({kind}) from {used} in {len(data.y):,} rows"
        + (f", leaving out {named(features.dropped)}." if features.dropped else "."),
        f"We compared {series(models)} with a baseline ({entrants[BASELINE].description}), "
        f"using {plan.name} ({'; '.join([*by, f'seed {seed}'])}).",
    ]
    if steps := _preparation(features, entrants):
        text.append(f"In each split, {', and '.join(steps)}, using only its training rows.")
    text.append(f"Metrics were computed on the {len(tested.actual):,} held-out predictions")
    text[-1] += ", one for each tested row"
    averaged = tested.scores is not None and tested.split.any()
    text[-1] += "; AUC was computed within each test set and averaged." if averaged else "."
    return " ".join([*text, *_positive(tested), intervals(tested)])


def _positive(tested: Tested) -> list[str]:
    return [f"The positive class was {tested.positive!r}."] * (tested.positive is not None)


def of_predictions(target: str, tested: Tested) -> str:
    """Write the methods paragraph of `score`."""
    opening = (
        f"We measured predictions of {target!r} on {counted(len(tested.actual), 'row')}. "
        "[Say here how the model was trained, and how these rows were kept apart from that.]"
    )
    return " ".join([opening, *_positive(tested), intervals(tested)])
