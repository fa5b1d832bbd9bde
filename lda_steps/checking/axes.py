"""The scales at which a student may project. Any multiple of w will do, and they need not say which."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from statistics import median_low

from lda_steps.checking.cells import NO_RESULT, NOISE, cells_of, in_fractions
from lda_steps.checking.claims import Claim
from lda_steps.checking.kinds import step_name
from lda_steps.checking.plan import axes_step
from lda_steps.checking.working import Plan, Working
from lda_steps.exact import ONE, Matrix, Rational, Vector, dot, sign
from lda_steps.exact import matrices as mx
from lda_steps.methods import Solution, Step
from lda_steps.methods.eigenproblem import direct_step
from lda_steps.methods.projections import project
from lda_steps.methods.scales import SCALES, rescaled
from lda_steps.methods.singular import at_full_length

ON_THE_AXES = ("projections", "projected_means", "z_new", "threshold", "distances", "predictions")
_MOST_RATIOS = 7


def given_rows(claims: Mapping[str, Claim]) -> frozenset[int]:
    """Which directions were handed in."""
    claim = claims.get("directions")
    return frozenset(path[0] for path in claim.cells) if claim and not claim.misfit else frozenset()


def own_axes(plan: Plan, claims: Mapping[str, Claim]) -> Step:
    """The student's directions as they stand, and the solution's scale for any that were left out."""
    return axes_step(plan.solution["scale"], in_fractions(plan.solution["directions"]), given_rows(claims))


def axes_of(working: Working) -> Matrix | None:
    with suppress(*NO_RESULT):
        axes: Matrix = working.expected("axes").value
        return axes
    return None


def at_scale(solution: Solution, axes: Matrix | None) -> Solution:
    """The solution as it goes on from the student's directions, if they are not its own."""
    own = cells_of(in_fractions(solution["directions"]))
    if not axes or all(abs(cell - own[path]) <= NOISE * abs(cell) for path, cell in cells_of(axes).items()):
        return solution
    return solution.replay({"directions": axes})


def other_axes(plan: Plan, claims: Mapping[str, Claim]) -> Iterator[Step]:
    """Each usual scale; and where w was left out, whatever scale the sheet's own numbers show."""
    solution, kept = plan.solution, given_rows(claims)
    count = solution["component_count"]
    if not count or not any(step_name(key) in ON_THE_AXES for key in claims):
        return
    yield plan.steps["axes"]
    for key in ("unit_directions", "eigenvectors"):
        if key in claims and "S_W_kept" not in solution:
            yield Step("axes", (key,), lambda vectors: vectors[:count])
    evidence = _Evidence(plan, claims)
    for scale in SCALES if len(kept) < count else dict.fromkeys(["unit", "raw"]):
        with suppress(*NO_RESULT):
            step = _raw(solution) if scale == "raw" else axes_step(scale, _model(solution, scale))
            yield evidence.step(step, kept, is_free=False)
            if not kept and not any(evidence.numbers):
                yield step._replace(rule=partial(_turned_round, step))
    if (
        len(kept) < count and max(map(len, evidence.numbers)) > 1
    ):  # Any one number is a projection at some scale.
        yield evidence.step(own_axes(plan, claims), kept, is_free=True)


def _model(solution: Solution, scale: str) -> Matrix:
    covariance = solution["Sigma"] if scale == "whitened" else ()
    model: Matrix = in_fractions(rescaled(scale, solution["directions"], covariance))
    return model


def _raw(solution: Solution) -> Step:
    """As the direct route gives it, from the student's own inverse and means."""
    if "mean_difference" not in solution or "S_W_inv" not in solution:
        raise LookupError("there is no direct route")
    direct = direct_step(solution)
    needs = ("directions", *direct.needs)
    return Step("axes", needs, lambda _, *values: at_full_length(solution, direct.rule(*values)))


def _turned_round(step: Step, *values: object) -> Matrix:
    return mx.scaled_matrix(-1, step.rule(*values))


class _Evidence:
    """For each direction, the largest numbers written along it, each with its point or the index of its class."""

    def __init__(self, plan: Plan, claims: Mapping[str, Claim]) -> None:
        self.setup = setup = plan.solution.setup
        numbers: list[list[tuple[Rational, Vector | int]]] = [[] for _ in plan.solution["directions"]]
        sources: dict[str, object] = {"projections": setup.samples, "z_new": setup.points}
        sources |= {each.key("projected_means"): each.position for each in setup.classes}
        for key, source in sources.items():
            for path, value in claims[key].values.items() if key in claims and not claims[key].misfit else ():
                if path[-1] < len(numbers):
                    numbers[path[-1]].append((value, source if isinstance(source, int) else source[path[0]]))  # type: ignore[index]
        self.numbers = [
            sorted(each, key=lambda pair: -abs(pair[0]))[: max(3, min(len(each) // 2, _MOST_RATIOS))]
            for each in numbers
        ]

    def step(self, base: Step, kept: frozenset[int], *, is_free: bool) -> Step:
        """`base`, with each direction turned, or if `is_free` stretched, to fit the numbers."""

        def rule(means: Matrix, overall: Vector, *values: Matrix) -> Matrix:
            origin = overall if self.setup.settings.center else None
            axes = []
            for j, (axis, own) in enumerate(zip(base.rule(*values), values[0], strict=True)):
                points = [means[each] if isinstance(each, int) else each for _, each in self.numbers[j]]
                pairs = zip(
                    self.numbers[j], (project(each, (axis,), origin)[0] for each in points), strict=True
                )
                ratios = [written / z for (written, _), z in pairs if z and written] or [ONE]
                factor = ratios[0] if len(ratios) < 3 else median_low(ratios)
                if j in kept:
                    factor = ONE * sign(dot(axis, own))
                axes.append(mx.scaled(factor if is_free and len(ratios) > 1 else sign(factor), axis))
            return tuple(axes)

        return Step("axes", (self.setup.keys("class_means"), "overall_mean", *base.needs), rule)
