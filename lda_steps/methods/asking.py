"""The parts that a question asks for, and their marks."""

from difflib import get_close_matches

from lda_steps.errors import InputError
from lda_steps.exact import ONE, ZERO, Rational
from lda_steps.methods.results import FOR_EACH_POINT, RESULTS
from lda_steps.methods.solution import Solution

_USUAL = ("class_means", "S_W", "S_B", "eigenvalues", "directions", "projections", "predictions")
_NOT_ASKED = ("S_W_plain", "original_directions", "boundaries", "squared_distances")
_NEED_POINTS = ("z_new", "predictions", *FOR_EACH_POINT)
_NEED_A_DIRECTION = (
    "directions",
    "unit_directions",
    "explained",
    "J",
    "projections",
    "projected_means",
    "z_new",
)


def askable(solution: Solution) -> list[str]:
    """The names of the values that this problem has and does not state, in the order of the solution."""
    absent = {
        *(() if solution.setup.points else _NEED_POINTS),
        *(() if solution["useful_count"] else _NEED_A_DIRECTION),
    }
    names = dict.fromkeys(step.name for step in solution.steps.values() if step.needs)
    return [
        name for name in names if name in RESULTS | {*_NEED_POINTS} and name not in {*absent, *_NOT_ASKED}
    ]


def asked(solution: Solution) -> dict[str, Rational]:
    available, wanted = askable(solution), solution.setup.settings.ask
    if not wanted:
        return {name: ONE for name in available if name in _USUAL}
    for name in wanted:
        if name not in available:
            nearest = get_close_matches(name, available, n=1)
            mend = f"Did you mean {nearest[0]}? It has" if nearest else "It has"
            raise InputError(
                f"this problem has no step {name} to ask for",
                place="ask",
                mend=f"{mend} {', '.join(available)}",
            )
    return {name: wanted[name] for name in available if name in wanted}


def marks_by_section(solution: Solution) -> dict[str, Rational]:
    """For a key: what each part of the write-up is worth. A value that no section shows counts with the next."""
    marks, waiting = asked(solution), ZERO
    found: dict[str, Rational] = {}
    for step in solution.steps.values():
        waiting += marks.pop(step.name, 0)
        if step.section and waiting:
            found[step.section], waiting = found.get(step.section, 0) + waiting, ZERO
    return found
