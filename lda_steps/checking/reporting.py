"""From a problem and a sheet to the report."""

from collections.abc import Iterator
from contextlib import suppress

from lda_steps import methods
from lda_steps.checking.axes import axes_of
from lda_steps.checking.claims import Sheet, read_sheet
from lda_steps.checking.conventions import best_marking, under
from lda_steps.checking.kinds import step_name
from lda_steps.checking.marking import Marking
from lda_steps.checking.plan import loosened
from lda_steps.checking.report import Mark, Part, Report
from lda_steps.checking.sheets import wanted_cells
from lda_steps.checking.working import Plan
from lda_steps.errors import InputError
from lda_steps.exact import ZERO, Rational
from lda_steps.methods import Solution
from lda_steps.problem import Problem
from lda_steps.reading.answers import Answers

_HARMLESS = ("prose", "repeat")


def check(problem: Problem | Solution, answers: Answers) -> Report:
    """Marks a sheet. Raises InputError if it holds no answer. For many sheets, pass the problem's solution."""
    default = problem if isinstance(problem, Solution) else methods.solve(problem)
    start, sheet = _read(default, answers)
    if not sheet.claims and all(each.reason in _HARMLESS for each in sheet.unread):
        mend = "Write one a line, as a name, = and the value, such as S_W = [4 1; 1 2.5]"
        raise InputError("there are no answers", place=answers.source, mend=mend)
    marking = best_marking(start, sheet)
    solution, given = marking.plan.solution, default.setup.problem.settings.given()
    return Report(
        solution,
        default,
        {
            name: value
            for name, value in solution.setup.problem.settings.given().items()
            if name not in (*given, "also")
        },
        tuple(_marks(marking)),
        {name: _part(marking, name, worth) for name, worth in default["asked"].items()},
        marking.is_for_another_problem,
        tuple(each for each in sheet.unread if each.reason in _HARMLESS),
        marking.is_divided,
        axes_of(marking.sound),
    )


def _read(default: Solution, answers: Answers) -> tuple[Solution, Sheet]:
    """A sheet may go beyond the problem: scores show the Gaussian rule, and an accuracy shows a further section."""
    solution, sheet = default, read_sheet(Plan(default, loosened(default)), answers.lines)
    settings, has_samples = default.setup.problem.settings, bool(default.setup.samples)
    extensions: list[dict[str, object]] = []
    if default.setup.rule == "nearest-mean" and not settings.rule:
        extensions.append({"rule": "gaussian"})
    if has_samples and any(each.reason == "absent" for each in sheet.unread):
        extensions.append({"also": (*settings.also, "confusion", "significance", "pca")})
    for changes in extensions:
        if any(each.reason in ("absent", "unknown") for each in sheet.unread):
            with suppress(InputError):
                other = methods.solve(under(solution.setup.problem, changes))
                reread = read_sheet(Plan(other, loosened(other)), answers.lines)
                if len(reread.unread) < len(sheet.unread):
                    solution, sheet = other, reread
    return solution, sheet


def _marks(marking: Marking) -> Iterator[Mark]:
    unread = [each for each in marking.sheet.unread if each.reason not in _HARMLESS]
    alone = {
        each.step: each
        for each in unread[::-1]
        if each.reason in ("value", "symbols") and each.step not in marking.marks
    }
    for key in marking.plan.steps:
        if key in alone:
            yield Mark(key, "unreadable", unread=alone[key])
        elif key in marking.marks:
            yield marking.marks[key]
    yield from (Mark(None, "unreadable", unread=each) for each in unread if each not in alone.values())


def _part(marking: Marking, name: str, worth: Rational) -> Part:
    """Each line earns its share of the cells, if it has none wrong."""
    plan = marking.plan
    keys = [key for key in plan.steps if key.partition(".")[0] == name]
    shares, is_answered = [], False
    for key in keys:
        marks = [mark for each, mark in marking.marks.items() if _stands_for(each, key, marking)]
        wanted = wanted_cells(plan, key)
        shares.append(
            max((Rational(len(_earned(mark) & wanted), len(wanted) or 1) for mark in marks), default=ZERO)
        )
        is_answered = is_answered or bool(marks)
    return Part(worth * sum(shares, ZERO) / (len(shares) or 1), worth, is_answered)


def _stands_for(answered: str, key: str, marking: Marking) -> bool:
    if key in marking.marks or "." in key:
        return answered == key or (marking.is_divided and answered.replace("scatter", "covariance", 1) == key)
    is_unit = marking.plan.solution.setup.problem.settings.scale == "unit"
    twins = [("unit_directions", "directions"), *[("directions", "unit_directions")] * is_unit]
    return (answered, key) in twins or (step_name(answered) == key and not answered.endswith("_plain"))


def _earned(mark: Mark) -> set[tuple[int, ...]]:
    assert mark.claim
    lines = mark.claim.lines
    if mark.earns:
        return set(lines)
    spoilt = [lines[tuple(index - 1 for index in cell)] for cell in mark.cells]
    return {path for path, line in lines.items() if spoilt and line not in spoilt}
