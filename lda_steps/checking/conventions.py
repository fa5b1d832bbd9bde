"""The convention that explains the most answers, where the problem fixes none."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from lda_steps import methods
from lda_steps.checking.cells import NO_RESULT
from lda_steps.checking.claims import Sheet
from lda_steps.checking.kinds import step_name
from lda_steps.checking.marking import Marking
from lda_steps.checking.miscalculations import scatter_weights
from lda_steps.checking.searching import matches
from lda_steps.conventions import BETWEEN, OVERALL_MEAN, WITHIN
from lda_steps.errors import InputError
from lda_steps.methods import Solution
from lda_steps.methods.means import overall_weights
from lda_steps.methods.setup import set_up
from lda_steps.problem import Problem

# The steps whose rule each setting changes. Priors are no convention: to leave them out is a mistake.
_GOVERNS: Mapping[str, tuple[str, ...]] = {
    "within": ("class_scatter", "class_covariance", "S_W", "Sigma"),
    "between": ("between_term", "S_B"),
    "overall_mean": ("overall_mean",),
    "center": ("projections", "projected_means", "z_new"),
    "components": ("distances", "scores"),
    "rule": ("threshold", "boundary"),
}


class Convention(NamedTuple):
    changes: tuple[tuple[str, Any], ...] = ()  # The settings that are off the default.
    is_divided: bool = False  # Whether each `S_LABEL` is a covariance.


def under(problem: Problem, changes: Mapping[str, Any]) -> Problem:
    return replace(problem, settings=replace(problem.settings, **changes))


def best_marking(default: Solution, start: Solution, sheet: Sheet) -> Marking:
    """Only a convention that puts a wrong line right is tried in full, so a right sheet costs one marking."""
    search = _Search(default, start, sheet)
    best = search.marking(Convention()).run(), Convention()
    tried = {best[1]}
    while best[0].wrong:
        new = [each for each in dict.fromkeys(search.repairs(*best)) if each not in tried]
        tried.update(new)
        better = min([best, *((search.marking(each).run(), each) for each in new)], key=_rank)
        if better is best:
            break
        best = better
    return best[0]


def _rank(candidate: tuple[Marking, Convention]) -> tuple[int, ...]:
    marking, convention = candidate
    correct = sum(mark.verdict == "correct" for mark in marking.marks.values())
    return len(marking.wrong), -correct, len(convention.changes)


class _Search:
    def __init__(self, default: Solution, start: Solution, sheet: Sheet) -> None:
        self.problem, self.sheet = start.setup.problem, sheet
        self.solutions: dict[tuple[tuple[str, Any], ...], Solution] = {(): start}
        setup = start.setup
        fixed = {*self.problem.settings.given(), *(setup.library.settings if setup.library else ())}
        fewer = range(1, start["component_count"]) if "keep" not in fixed else ()
        choices: dict[str, Any] = {"within": WITHIN, "between": BETWEEN, "overall_mean": OVERALL_MEAN}
        choices |= {"center": [True], "components": fewer, "rule": ["gaussian"]}
        self.choices = {name: list(values) for name, values in choices.items() if name not in fixed}
        names = ("class_means", "centered", "class_scatter")
        self.known = {
            key: value
            for key, value in start.values.items()
            if step_name(key) in names and setup.samples and not any(setup.statistics)
        }

    def marking(self, convention: Convention) -> Marking:
        if convention.changes not in self.solutions:
            problem = under(self.problem, dict(convention.changes))
            self.solutions[convention.changes] = methods.solve(problem, self.known)
        return Marking(self.solutions[convention.changes], self.sheet, is_divided=convention.is_divided)

    def repairs(self, marking: Marking, current: Convention) -> Iterator[Convention]:
        for key in filter(marking.before.__contains__, marking.wrong):
            working = marking.before[key]
            names = {step_name(each) for each in working.unseen(key)}
            if key == "predictions":
                names &= {"distances", "scores"}
            found = []
            for convention in self._near(current, names, may_divide=step_name(key) == "class_scatter"):
                with suppress(InputError):
                    other = self.marking(convention)
                    if key in other.plan.steps:
                        other.plan.places = marking.plan.places
                        lines = {
                            each: line for each, line in working.lines.items() if each in other.plan.steps
                        }
                        found.append((convention, other, other.own._replace(lines=lines)))
            if "axes" in names or step_name(key) == "class_scatter":
                for convention, other, candidate in found:
                    other.prepare()
                    if any(matches(other.claims[key], [(convention, candidate)], other.ways)):
                        yield convention
            else:
                candidates = [(convention, candidate) for convention, _, candidate in found]
                yield from (convention for convention, _ in matches(marking.claims[key], candidates, ()))

    def _near(self, current: Convention, steps: set[str], *, may_divide: bool) -> Iterator[Convention]:
        """Those that differ in what governs the steps, one for each set of numbers; fewest changes first."""
        names = [name for name in self.choices if steps.intersection(_GOVERNS[name])]
        rest = {name: value for name, value in current.changes if name not in names}
        options = [
            {**rest, **{name: value for name, value in zip(names, values, strict=True) if value is not None}}
            for values in product(*([None, *self.choices[name]] for name in names))
        ]
        seen = {(self._effect(dict(current.changes)), current.is_divided)}
        for changes in sorted(options, key=len):
            with suppress(*NO_RESULT):
                effect = self._effect(changes)
                divides = (changes.get("within") or self.problem.settings.within or "scatter") != "scatter"
                for is_divided in (False, True) if may_divide else (current.is_divided,):
                    if (effect, is_divided) not in seen and (divides or not is_divided):
                        seen.add((effect, is_divided))
                        yield Convention(tuple(sorted(changes.items())), is_divided)

    def _effect(self, changes: Mapping[str, Any]) -> tuple[object, ...]:
        """What the numbers depend on. With equal classes, many conventions are one."""
        setup = set_up(under(self.problem, changes))
        settings, within, between = setup.settings, setup.within, setup.between
        if not setup.sizes or any(setup.statistics):
            return (
                settings.within,
                between,
                settings.overall_mean,
                settings.center,
                settings.components,
                setup.rule,
            )
        shares = setup.weights(overall_weights(setup))
        return (
            (
                scatter_weights(setup, within),
                within.unbiased,
                within.is_shared_covariance,
                settings.within == "scatter",
            ),
            (between.about_overall_mean, setup.weights(between.weights)),
            tuple(each / sum(shares) for each in shares),
            (settings.center, settings.components, setup.rule),
        )
