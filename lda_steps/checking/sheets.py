"""The lines that an answer sheet should have for a problem: to print blank, to ask in turn, or filled in."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lda_steps.checking.cells import Path
from lda_steps.checking.kinds import KINDS, step_name
from lda_steps.checking.plan import loosened, monomials
from lda_steps.checking.working import Plan
from lda_steps.exact import Rational, rounded
from lda_steps.exact.rounding import decimal_places, magnitude
from lda_steps.methods import Solution
from lda_steps.methods.setup import Setup
from lda_steps.reading.answer_values import INFINITY

_LONGEST_DENOMINATOR = 10**6
_DIGITS = 10


class Blank(NamedTuple):
    """One line to fill in."""

    part: str  # The name in `solution["asked"]`.
    key: str  # The step, with `.LABEL` after a per-class one.
    name: str  # What stands before the `=`.
    number: int | None  # Which eigenvalue, direction or point, where the step has several lines.
    shape: tuple[int, ...]  # () for a number or a class, (p,) for a vector or a list, (rows, columns).
    value: Any  # Fractions in that shape, irrational ones to 16 digits; for a class, the labels that tie.
    answer: str  # The value as one would type it.


def name_on_sheet(setup: Setup, key: str) -> str:
    name, label = KINDS[step_name(key)].name, key.partition(".")[2]
    if not label:
        return name
    if not re.fullmatch(r"[\w +-]+", label):
        return f"{name}_{setup.problem.classes.index(label) + 1}"
    return (
        f"{name}_{label}"
        if (label.isalnum() and label.upper() not in ("B", "W")) or (name != "S" and label.isalnum())
        else f"{name}[{label}]"
    )


def wanted_cells(plan: Plan, key: str) -> set[Path]:
    """Those of a full answer. The eigenvalues that are zero need not be written."""
    if key == "predictions":
        return {(index,) for index in range(len(plan.solution.setup.points))}
    cells = plan.true(key).cells
    return {path for path, cell in cells.items() if cell or key != "eigenvalues" or path == (0,)}


def blanks(solution: Solution, parts: Iterable[str] | None = None) -> list[Blank]:
    """The lines for the parts that the problem asks for, or for the `parts` named, in the solution's order."""
    plan, wanted = Plan(solution, loosened(solution)), set(solution["asked"] if parts is None else parts)
    return [blank for key in plan.steps if key.partition(".")[0] in wanted for blank in _blanks(plan, key)]


def answer_key(solution: Solution) -> str:
    """A sheet of the right answers."""
    return "".join(f"{blank.name} = {blank.answer}\n" for blank in blanks(solution))


def _blanks(plan: Plan, key: str) -> Iterator[Blank]:
    setup, part, name = plan.solution.setup, step_name(key), name_on_sheet(plan.solution.setup, key)
    values = (
        plan.solution[key]
        if key == "predictions"
        else plan.true("axes" if key == "directions" else key).value
    )
    form = KINDS[part].form
    if key == "predictions":
        lines = [tuple(setup.problem.classes[position] for position in each) for each in values]
    elif key == "eigenvalues":
        lines = [values[index] for (index,) in sorted(wanted_cells(plan, key))]
    elif form == "directions" or part == "evaluated":
        lines = list(values)
    elif form == "coordinates" and len(values[0]) == 1:
        lines = [tuple(z for (z,) in values)]
    else:
        lines = [values[0] if form == "by_class" and len(values) == 1 else values]
    first = 1 + plan.solution["unbounded_count"] * (key == "eigenvalues")
    for number, value in enumerate(lines, first):
        is_numbered = len(lines) > 1 or key == "eigenvalues"
        numbered = f"{name}{number}" if is_numbered else name
        if key == "predictions":
            yield Blank(part, key, numbered, number if is_numbered else None, (), value, " or ".join(value))
        else:
            answer = _equation(value, len(setup.features)) if key == "boundary" else typed(value)
            yield Blank(part, key, numbered, number if is_numbered else None, _shape(value), value, answer)


def _shape(value: Any) -> tuple[int, ...]:
    return (len(value), *_shape(value[0] if value else 0)) if isinstance(value, tuple) else ()


def _equation(coefficients: tuple[Rational, ...], size: int) -> str:
    if size == 1 or not any(coefficients):
        return typed(coefficients)
    pairs = zip(coefficients, monomials(size), strict=True)
    terms = [
        "*".join([f"({typed(each)})", *(f"x{i + 1}" for i in features)]) for each, features in pairs if each
    ]
    return " + ".join(terms) + " = 0"


def typed(value: Any) -> str:
    """A value in the syntax of a sheet."""
    if not isinstance(value, tuple):
        return _number(value)
    if len(value) == 1:
        return typed(value[0])
    if value and isinstance(value[0], tuple):
        return "[" + "; ".join(" ".join(map(_number, row)) for row in value) + "]"
    return "(" + ", ".join(map(_number, value)) + ")"


def _number(value: Rational) -> str:
    if value == INFINITY:
        return "inf"
    if value.denominator <= _LONGEST_DENOMINATOR and (
        value.denominator == 1 or (decimal_places(value) or 9) > 4
    ):
        return str(value)
    places = decimal_places(value) if value.denominator <= _LONGEST_DENOMINATOR else None
    places = places or min(_DIGITS + max(0, -magnitude(value)), 2 * _DIGITS)
    digits = str(abs(rounded(value, places)) * 10**places).rjust(places + 1, "0")
    return f"{'-' * (value < 0)}{digits[:-places]}.{digits[-places:]}"
