"""The code in each folded answer runs after its lesson, and prints the numbers that it quotes.

The top conftest.py adds `last_cell` to each lesson, as a slow test named "Answers". So the answers
run in the kernel where nbval has just run the lesson, and the lesson is not run a second time.
"""

import warnings

import nbformat

from coursetools import EvaluationWarning
from tests.lessons import quoting, reading


def last_cell(name):
    """A cell that checks the answers of lesson `name`, and binds no name that they could use."""
    return nbformat.v4.new_code_cell(
        f"__import__('sys').path.insert(0, {str(reading.ROOT)!r})\n"
        f"__import__('importlib').import_module({__name__!r}).check({name!r}, globals())"
    )


def check(name, variables):
    """Run the answers of lesson `name`, each on a copy of the variables that the lesson left."""
    notebook = reading.read(name)
    sections = quoting.sections(notebook)
    exercises = "\n\n".join(prose for title, prose, _ in sections if title == "Exercises")
    answers, questions = quoting.ANSWER.findall(exercises), quoting.ANSWER.split(exercises)
    assert 2 <= len(answers) <= 3, f"there are {len(answers)} answers, not two or three"
    warnings.simplefilter("error", EvaluationWarning)
    warnings.simplefilter("error", RuntimeWarning)
    problems = {}
    for question, answer in zip(questions, answers, strict=False):
        code = "\n".join(quoting.FENCED.findall(answer))
        results = reading.execute(code, dict(variables))
        given = "\n".join([quoting.everything(notebook), code, question])
        if missing := quoting.unsupported(answer, results, given):
            problems[question.strip()[-60:]] = (missing, results)
    assert not problems, f"quoted, but not printed: {problems}"
