"""A box for each entry of an answer, with its tolerance and the wrong answers to expect. Moodle marks each alone."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple

from lda_steps.checking import Blank, blanks, mistaken_values
from lda_steps.checking.axes import ON_THE_AXES
from lda_steps.checking.cells import cells_of
from lda_steps.checking.kinds import step_name
from lda_steps.checking.plan import loosened
from lda_steps.checking.working import Plan
from lda_steps.errors import InputError
from lda_steps.exact import HALF, ZERO, Rational, rounded
from lda_steps.exact.rounding import power_of_ten
from lda_steps.methods import Solution
from lda_steps.reading.answer_values import INFINITY
from lda_steps.rendering import Raw
from lda_steps.teaching import cloze

_MOST_BOXES = 200
_MOST_MISTAKES = 24  # For one step: its own come first, then those of the nearest steps before it.
_MOST_DRIFT = Rational(1, 20)  # Of a step's largest entry: rounding that does more harm is not honest.
_ON_A_BASIS = ("directions", "unit_directions", "projections", "projected_means", "z_new")


class Line(NamedTuple):
    """A line of the answer sheet, as rows of boxes."""

    blank: Blank
    rows: list[list[Raw]]


def lines_of_boxes(
    solution: Solution, places: int, feedback: Callable[[str], str], classes: Sequence[str]
) -> dict[str, list[Line]]:
    """For each part asked. `feedback` words a mistake, and `classes` each class and then a tie, in HTML."""
    asked = blanks(solution)
    _refuse_what_boxes_cannot_mark(solution, asked)
    counts = {part: sum(_count(each) for each in asked if each.part == part) for part in solution["asked"]}
    shares = [
        marks / (counts[part] or 1) for part, marks in solution["asked"].items() for _ in range(counts[part])
    ]
    parts = [part for part, count in counts.items() for _ in range(count)]
    weights = dict(zip(parts, cloze.whole_weights(shares), strict=True))
    plan = Plan(solution, loosened(solution))
    plan.places = dict.fromkeys(plan.steps, places)
    lines: dict[str, list[Line]] = {}
    for key, group in groupby(asked, lambda blank: blank.key):
        own = list(group)
        weight = weights[own[0].part]
        fields = (
            _menus(solution, weight, classes)
            if key == "predictions"
            else _numbers(plan, key, weight, feedback)
        )
        for blank in own:
            height, width = (1, 1, *blank.shape)[-2:]
            rows = [list(map(Raw, islice(fields, width))) for _ in range(height)]
            lines.setdefault(blank.part, []).append(Line(blank, rows))
    return lines


def _count(blank: Blank) -> int:
    return 1 if blank.key == "predictions" else len(_entries(blank.value))


def _entries(value: Any) -> list[Rational]:
    return list(cells_of(value).values())


def _menus(solution: Solution, weight: int, classes: Sequence[str]) -> Iterator[str]:
    for chosen, *tied in solution["predictions"]:
        yield cloze.choice(weight, classes, len(classes) - 1 if tied else chosen)


def _numbers(plan: Plan, key: str, weight: int, feedback: Callable[[str], str]) -> Iterator[str]:
    """The tolerance admits an entry rounded or cut off, after earlier lines were rounded to the same places."""
    places, right = plan.places[key], plan.true("axes" if key == "directions" else key)
    unit, most_drift = power_of_ten(-places), _MOST_DRIFT * max(map(abs, right.cells.values()))
    # A mistake from far back says little about one projection, and there are hundreds of them.
    causes = mistaken_values(plan.solution, key, earlier=step_name(key) not in ON_THE_AXES)
    mistaken = [(mistake, cells_of(value)) for mistake, value in islice(causes, _MOST_MISTAKES)]
    for path, value in right.cells.items():
        drift = min(max(map(abs, right.spans.get(path, (ZERO,)))), most_drift)
        tolerance = drift + (unit * HALF if rounded(value, places) == value and not drift else unit)
        wrong = (
            cloze.WrongAnswer(cells[path], feedback(mistake))
            for mistake, cells in mistaken
            if cells.keys() == right.cells.keys() and cells[path] != INFINITY
        )
        yield cloze.numerical(weight, value, tolerance, wrong, places)


def _refuse_what_boxes_cannot_mark(solution: Solution, asked: Sequence[Blank]) -> None:
    def refusal(cause: str) -> InputError:
        return InputError(cause, place=solution.setup.problem.source, mend="Choose other parts with --ask")

    if (count := sum(map(_count, asked))) > _MOST_BOXES:
        raise refusal(f"the question would have {count:,} boxes, and the most is {_MOST_BOXES}")
    for blank in asked:
        is_free = blank.part in _ON_A_BASIS and "repeated_eigenvalue" in solution["findings"]
        if is_free or blank.part == "boundary":
            raise refusal(f"{blank.part} has many right answers here, and a box in Moodle can hold only one")
        if blank.key != "predictions" and INFINITY in _entries(blank.value):
            raise refusal(f"{blank.part} is unbounded here, and a box in Moodle holds a number")
