"""The mathematics of LDA, as a plan of steps."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from lda_steps.errors import InputError
from lda_steps.methods import asking, boundaries
from lda_steps.methods.findings import findings
from lda_steps.methods.fitting import fit, topic
from lda_steps.methods.refusals import refuse_what_cannot_apply
from lda_steps.methods.setup import set_up
from lda_steps.methods.solution import Solution, Step, given
from lda_steps.methods.workload import refuse_what_takes_too_long
from lda_steps.problem import Problem

__all__ = ["Solution", "Step", "solve"]

# For each value of `also`, the module and the function that give its steps.
_EXTRAS: Mapping[str, tuple[str, str]] = {
    "confusion": ("validation", "confusion_steps"),
    "cross-validation": ("validation", "cross_validation_steps"),
    "significance": ("significance", "steps"),
    "assumptions": ("assumptions", "steps"),
    "pca": ("pca", "comparison_steps"),
}


def solve(problem: Problem, known: Mapping[str, Any] | None = None) -> Solution:
    """The plan for a problem. Raises InputError where its settings cannot apply."""
    try:
        return _plan(problem, known)
    except InputError as error:
        raise error.within(problem.source) from None


def _plan(problem: Problem, known: Mapping[str, Any] | None) -> Solution:
    setup = set_up(problem)
    refuse_what_cannot_apply(setup)
    refuse_what_takes_too_long(setup)
    solution = fit(setup, known)
    solution["directions"]  # Some scales do not exist for some directions; that is refused now, not midway.
    if setup.classes:
        solution.add(boundaries.steps(solution))
    for name, (module, function) in _EXTRAS.items():
        if name in setup.settings.also:
            solution.add(getattr(topic(module), function)(solution))
    if "theory" in setup.settings.also:
        solution.add([given("theory", None, "theory")])
    solution.add(
        [
            given("asked", asking.asked(solution)),
            Step("marks_by_section", (), partial(asking.marks_by_section, solution)),
            Step("findings", (), partial(findings, solution)),
        ]
    )
    return solution
