"""Read a lab's folder, and work out the right results by running its solutions."""

import copy
import hashlib
import re
import runpy
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from coursetools._errors import InputError
from coursetools.labs._answers import places
from coursetools.labs._calling import Reply, call, load_checks
from coursetools.labs._judging import Trial, misread
from coursetools.labs._notebook import Worked
from coursetools.labs._plain import Plain, packed, usual

FORMAT = 1
_SETTINGS = {"format", "title", "seconds", "megabytes", "question"}
_OF_A_QUESTION = {"name", "points", "rubric", "by_hand", "mistake", "also_right", "lesson"}
_PARTS = re.compile(r"`\(?(\w+(?:, \w+)+)\)?`")  # as in "Return `train, test`."


@dataclass(frozen=True)
class Coding:
    """A question that is answered by a function. Each mistake is its diagnosis and its code."""

    name: str
    points: float
    title: str
    prompt: str
    quick: Trial
    hidden: Trial
    solution: str
    mistakes: list[tuple[str, str]]
    also_right: str | None
    lessons: Mapping[str, str]  # by diagnosis, with the question's own under ""

    def lesson(self, headline: str) -> str:
        """Say where to read up on the mistake with this diagnosis, if the lab says."""
        return self.lessons.get(headline) or self.lessons[""]


@dataclass(frozen=True)
class Written:
    """A question that a person marks."""

    name: str
    points: float
    title: str
    prompt: str
    rubric: str
    lesson: str


@dataclass(frozen=True)
class Lab:
    """All that a lab's folder says."""

    folder: Path
    title: str
    seconds: float
    megabytes: int
    worked: Worked
    checks_source: str
    checks: Mapping[str, Any]
    questions: list[Coding | Written]  # in the notebook's order
    digest: str  # of its files
    # Loading runs each known mistake, and testing the lab asks for the same replies again.
    _replies: dict[tuple[str, str, str], Reply] = field(
        default_factory=dict, repr=False, compare=False
    )

    @property
    def coding(self) -> list[Coding]:
        """The questions that are marked by running them."""
        return [question for question in self.questions if isinstance(question, Coding)]

    @property
    def written(self) -> list[Written]:
        """The questions that a person marks."""
        return [question for question in self.questions if isinstance(question, Written)]

    @property
    def points(self) -> dict[str, float]:
        """What each question is worth."""
        return {question.name: question.points for question in self.questions}

    @property
    def for_students(self) -> tuple[str, list[Trial], dict[str, dict[str, Any]]]:
        """What the quick checks are made of: checks.py, the trials, and the written questions."""
        found, titles = places(self.worked), [question.title for question in self.written]
        written = {
            q.title if titles.count(q.title) == 1 else q.name: asdict(found[q.name])
            for q in self.written
        }
        return self.checks_source, [question.quick for question in self.coding], written

    def reply(self, trial: Trial, code: str = "") -> Reply:
        """Run a trial in this process, with the author's own `code` in place of the solution."""
        key = trial.name, repr((trial.cases, trial.by_hand)), code
        if key not in self._replies:
            namespace: dict[str, Any] = {"__name__": "worked"}
            for source in [*self.worked.setup, *self.worked.solutions, code]:
                exec(compile(source, self.worked.path.name, "exec"), namespace)
            self._replies[key] = call(
                trial.name, namespace, self.checks, trial.cases, trial.by_hand
            )
        return copy.deepcopy(self._replies[key])


def _settings(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise InputError(
            f"{path.parent} is not a lab's folder, as it has no lab.toml. "
            "The course's own labs are the folders under instructor/ in its repository."
        )
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{path} cannot be read: {error}.") from None
    if settings.get("format") != FORMAT:
        raise InputError(
            f"{path} must say format = {FORMAT}. A later one needs a newer coursetools."
        )
    questions = settings.get("question", [])
    unknown = (set(settings) - _SETTINGS).union(*(set(q) - _OF_A_QUESTION for q in questions))
    if unknown:
        raise InputError(f"{path} has settings that mean nothing: {', '.join(sorted(unknown))}.")
    names = [str(q.get("name", "")) for q in questions]
    if not names or len(set(names)) < len(names) or not all(map(str.isidentifier, names)):
        raise InputError(f"{path} needs questions, each with a different name such as error_rate.")
    if not all(isinstance(q.get("points"), int | float) and q["points"] > 0 for q in questions):
        raise InputError(f"{path} needs points above 0 for each question.")
    return settings


def _lesson(settings: Mapping[str, Any]) -> str:
    """Spell out a section of one of the course's lessons, and leave any other text as it is."""
    text = str(settings.get("lesson", "")).strip()
    section = re.fullmatch(r"(\d+)_\w+: +(.+)", text)
    return f'Lesson {section[1]}, "{section[2]}"' if section else text


def _solution(worked: Worked, name: str) -> str:
    defining = [s for s in worked.solutions if re.search(rf"^def {name}\(", s, re.MULTILINE)]
    if len(defining) != 1:
        raise InputError(f"{worked.path.name} needs one solution cell that defines {name}.")
    return defining[0]


def _coding(
    lab: Lab, settings: Mapping[str, Any], cases: Mapping[str, Any], title: str, prompt: str
) -> Coding:
    name = settings["name"]
    solution = _solution(lab.worked, name)
    mistakes, lessons = [], {"": _lesson(settings)}
    for mistake in settings.get("mistake", []):
        old, new = mistake.get("change", (solution, mistake.get("code")))
        if old not in solution or new is None or "says" not in mistake:
            raise InputError(
                f"A mistake of {name} needs says, and either code or a change to text that is in "
                f"the solution: {mistake}."
            )
        mistakes.append((mistake["says"], solution.replace(old, new)))
        lessons[mistake["says"]] = _lesson(mistake)

    listed = _PARTS.search(prompt)
    parts = listed[1].split(", ") if listed else []

    def results(trial: Trial, code: str) -> list[Plain]:
        return [usual(outcome.get("value")) for outcome in lab.reply(trial, code)["outcomes"]]

    def answered(kind: str) -> Trial:
        if not cases.get(kind, {}).get(name):
            raise InputError(f"cases.py needs at least one case in {kind}[{name!r}].")
        bare = Trial(name, settings.get("by_hand", []), packed(cases[kind][name]), [], [], parts)
        outcomes = lab.reply(bare)["outcomes"]
        if failed := [outcome for outcome in outcomes if "value" not in outcome]:
            raise InputError(f"The solution of {name} fails on a case in {kind}: {failed[0]}.")
        return replace(bare, expected=results(bare, ""))

    trials = [answered("QUICK"), answered("HIDDEN")]
    # A mistake is recognised by giving the same wrong results. A judge names its own, except those
    # that it is never shown as they stand, because they are read as another form of a result.
    recognised = mistakes
    if f"judge_{name}" in lab.checks:
        unwatched = replace(trials[0], by_hand=[])
        recognised = [
            (says, code)
            for says, code in mistakes
            if misread(unwatched, lab.reply(unwatched, code), lab.checks, says)
        ]
    quick, hidden = (
        replace(trial, known=[(says, results(trial, code)) for says, code in recognised])
        for trial in trials
    )
    points, also_right = settings["points"], settings.get("also_right")
    return Coding(
        name, points, title, prompt, quick, hidden, solution, mistakes, also_right, lessons
    )


def _questions(lab: Lab, listed: Sequence[Mapping[str, Any]]) -> list[Coding | Written]:
    if {each["name"] for each in listed if "rubric" in each} != set(lab.worked.prompts):
        raise InputError(
            "Each question with a rubric needs one cell with the tag written:NAME, and no other "
            f"cell may have such a tag. The notebook has {sorted(lab.worked.prompts)}."
        )
    cases = runpy.run_path(str(lab.folder / "cases.py"))
    wording = lab.worked.wording({each["name"] for each in listed})
    questions: dict[str, Coding | Written] = {}
    for each in listed:
        name = each["name"]
        title, prompt = wording.get(name, (name, ""))
        questions[name] = (
            Written(name, each["points"], title, prompt, each["rubric"].strip(), _lesson(each))
            if "rubric" in each
            else _coding(lab, each, cases, title, prompt)
        )
    return [questions[name] for name in wording]


def load(folder: Path) -> Lab:
    """Read the lab in `folder`. Its code is its author's, and runs in this process."""
    settings = _settings(folder / "lab.toml")
    notebooks = list(folder.glob("*.ipynb"))
    if len(notebooks) != 1:
        raise InputError(
            f"{folder} must hold one notebook, the worked one, and has {len(notebooks)}."
        )
    files = [notebooks[0], *(folder / name for name in ("lab.toml", "cases.py", "checks.py"))]
    checks = files[-1].read_text("utf-8-sig") if files[-1].exists() else ""
    try:
        lab = Lab(
            folder.resolve(),
            str(settings.get("title", notebooks[0].stem)),
            float(settings.get("seconds", 20)),
            int(settings.get("megabytes", 1000)),
            Worked.read(notebooks[0]),
            checks,
            load_checks(checks),
            [],
            hashlib.sha256(b"".join(f.read_bytes() for f in files if f.exists())).hexdigest(),
        )
        lab = replace(lab, questions=_questions(lab, settings["question"]))
    except (InputError, OSError):
        raise
    except Exception as error:
        raise InputError(
            f"The lab in {folder} fails with {type(error).__name__}: {error}"
        ) from error
    if not lab.coding:
        raise InputError(f"{folder / 'lab.toml'} needs at least one coding question.")
    return lab
