"""A student's working as far as it is known: the lines handed in, and the rules for all the others."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from lda_steps.checking.cells import Path, in_fractions
from lda_steps.checking.estimates import Derived, Estimate, Noted, Span
from lda_steps.checking.kinds import KINDS, step_name
from lda_steps.exact import HALF, ZERO, Rational, rounded
from lda_steps.exact.rounding import magnitude, power_of_ten
from lda_steps.methods import Solution, Step

Habit = Callable[[Rational, int], Rational]

# Rounding these adds nothing to the rounding of the line before them.
_NEVER_ROUNDED = ("centered", "directions", "predictions", "confusion")
_MATRICES = ("S_W", "S_W_plain", "S_B", "Sigma", "Sigma_plain")
_SUMS_OVER_FEATURES = ("det_S_W", "M", "projections", "projected_means", "z_new", "linear_weights", "scores")
_SEVERAL_ROUNDINGS = (
    "char_poly",
    "J",
    "evaluated",
    "distances",
    "squared_distances",
    "posteriors",
    "threshold",
)


class Plan:
    """The steps under one convention, with what has been worked out from them so far."""

    def __init__(self, solution: Solution, steps: Mapping[str, Step]) -> None:
        self.solution, self.steps = solution, dict(steps)
        self.places: Mapping[str, int] = {}  # To which each line may have been rounded; exact if absent.
        self.habits: Sequence[Habit] = ()  # The ways in which that may have been done throughout.
        self.memory: dict[tuple[object, ...], Estimate] = {}

    def true(self, key: str) -> Estimate:
        return Working(self).expected(key)

    def solved(self, step: Step) -> Any:
        """What the step makes of the true inputs, if the solution has that already."""
        key, solution = step.key, self.solution
        if key not in solution:
            return None
        if step is solution.steps[key] or (key == "eigenvalues" and step is self.steps[key]):
            return _tidied(key, solution[key])
        return None

    def roundings(self, key: str) -> int:
        """How many rounded terms may go into one entry."""
        setup, name = self.solution.setup, step_name(key)
        if name in ("class_scatter", "between_term") and setup.sizes:
            return setup.sizes[setup.problem.classes.index(key.partition(".")[2])] + (name == "between_term")
        return len(setup.features) if name in _SUMS_OVER_FEATURES else 2 if name in _SEVERAL_ROUNDINGS else 1


class Working(NamedTuple):
    plan: Plan
    lines: Mapping[str, Estimate] = {}
    swaps: Mapping[str, Step] = {}  # Other ways to take a step, and mistaken ones.
    habit: Habit | None = None  # How the lines left out were rounded; None leaves that in doubt.

    def step(self, key: str) -> Step:
        return self.swaps.get(key) or self.plan.steps[key]

    def swapping(self, steps: Iterable[Step]) -> Working:
        return self._replace(swaps={**self.swaps, **{step.key: step for step in steps}})

    def noting(self, key: str, line: Estimate) -> Working:
        return self._replace(lines={**self.lines, key: line})

    def unseen(self, key: str) -> list[str]:
        """The step, and those before it that lead to it through no line that was handed in; nearest first."""
        found = [key]
        for each in found:
            found += [new for new in self.step(each).inputs if new not in found and new not in self.lines]
        return found

    def expected(self, key: str, seen: dict[str, Estimate] | None = None) -> Estimate:
        """What the step's rule makes of the lines before it."""
        seen = {} if seen is None else seen
        step, plan = self.step(key), self.plan
        inputs = [self._used(each, seen) for each in step.inputs]
        signature = (key, step.rule, *inputs)
        if signature not in plan.memory:
            rule = partial(_apply, step)
            known = plan.solved(step) if all(each.is_true for each in inputs) else None
            plan.memory[signature] = Derived(rule, inputs, known)
        return plan.memory[signature]

    def _used(self, key: str, seen: dict[str, Estimate]) -> Estimate:
        if key not in seen:
            seen[key] = self.lines.get(key) or self._rounded(key, self.expected(key, seen))
            if key in _MATRICES and len(seen[key].value) != len(self.plan.solution[key]):
                raise ValueError("after a mistake of shape, no one can go on")
        return seen[key]

    def _rounded(self, key: str, exact: Estimate) -> Estimate:
        plan, name = self.plan, step_name(key)
        is_given = not self.step(key).needs and name != "priors"
        if key not in plan.places or is_given or name in _NEVER_ROUNDED or not is_numeric(key):
            return exact
        signature = (exact, self.habit)
        if signature not in plan.memory:
            places, habit = plan.places[key], self.habit
            written = {path: habit(cell, places) for path, cell in exact.cells.items()} if habit else {}
            # Rounding that leaves a line one figure, as 0.016 to 0.02, is tried as it falls. As a doubt it
            # would let every value on the way pass too.
            mild = max(places, places_for_figures(exact, 2))
            is_settled = habit and mild > places
            doubts = (
                dict if is_settled else partial(rounding_spans, exact, written, mild, plan.roundings(key))
            )
            plan.memory[signature] = Noted(exact, written, doubts)
        return plan.memory[signature]


def places_for_figures(line: Estimate, figures: int) -> int:
    """The decimal places that leave its largest entry so many significant figures."""
    largest = max(map(abs, line.cells.values()), default=ZERO)
    return figures - 1 - (magnitude(largest) if largest else 0)


def rounding_spans(
    exact: Estimate, written: Mapping[Path, Rational], places: int, roundings: int
) -> dict[Path, Span]:
    """How far each cell moves if it is rounded to so many places or more; or back, if it is `written` so.

    A cell that needs no rounding stays where it is.
    """
    half = power_of_ten(-places) * HALF
    inner = (roundings - 1) * power_of_ten(-max(places, 2)) * HALF

    def span(path: Path, cell: Rational) -> Span:
        error = cell - written[path] if written else rounded(cell, places) - cell
        below, above = exact.spans[path]
        if not (error or below or above):
            return ZERO, ZERO
        reach, most = above - below + half / 10, max(half, abs(error))
        return max(min(error, ZERO) - reach, -most) - inner, min(max(error, ZERO) + reach, most) + inner

    return {path: span(path, cell) for path, cell in exact.cells.items()}


def is_numeric(key: str) -> bool:
    return key == "axes" or (step_name(key) in KINDS and key != "predictions")


def _tidied(key: str, value: Any) -> Any:
    return in_fractions(value) if is_numeric(key) else value


def _apply(step: Step, values: list[Any]) -> Any:
    rest = iter(values)
    arguments = [
        next(rest) if isinstance(need, str) else tuple(islice(rest, len(need))) for need in step.needs
    ]
    return _tidied(step.key, step.rule(*arguments))
