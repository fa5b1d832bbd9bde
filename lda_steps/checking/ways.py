"""Other right ways to take a step. From exact lines they agree; from rounded or wrong ones they do not.

A way is a tuple of steps that replace those of the same keys.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from math import pi
from typing import Any

from lda_steps.algebra.eigen import characteristic_polynomial
from lda_steps.algebra.elimination import eliminate, null_basis
from lda_steps.algebra.inverse import determinant, inverse
from lda_steps.checking.axes import other_axes
from lda_steps.checking.cells import NO_RESULT, mapped
from lda_steps.checking.claims import Claim
from lda_steps.checking.plan import decimal_roots, eigenvectors_by_rows, is_for_hand_work
from lda_steps.checking.working import Plan
from lda_steps.exact import HALF, ZERO, Matrix, Rational, Scalar, Vector, dot, ln, rounded
from lda_steps.exact import matrices as mx
from lda_steps.exact.rounding import magnitude
from lda_steps.methods import Step
from lda_steps.methods.eigenproblem import direct_step, generalized_polynomial
from lda_steps.methods.singular import at_full_length, kept_key
from lda_steps.methods.solution import given

Way = tuple[Step, ...]
Claims = Mapping[str, Claim]

_MOST_ROWS_TRIED = 4


def then(step: Step, change: Callable[[Any], Any]) -> Step:
    """The step, with something done to its result."""
    return step._replace(rule=lambda *values: change(step.rule(*values)))


def times(step: Step, factor: Rational | int) -> Step:
    return then(step, lambda value: mapped(value, lambda _, cell: cell * factor))


def other_ways(plan: Plan, claims: Claims) -> list[Way]:
    ways: list[Way] = []
    for find in (_of_scatter, _of_the_inverse, _of_the_eigenproblem, _of_bases, _of_scales, _of_classifying):
        with suppress(*NO_RESULT):
            ways.extend(find(plan, claims))
    return ways


def _of_scatter(plan: Plan, claims: Claims) -> Iterator[Way]:
    setup = plan.solution.setup
    if "mean_difference" in claims:
        yield (times(plan.steps["mean_difference"], -1),)
    if not setup.samples or any(setup.statistics) or not is_for_hand_work(plan.solution):
        return
    if setup.settings.overall_mean == "samples":
        yield (Step("overall_mean", (setup.keys("samples"),), lambda groups: mx.mean(sum(groups, ()))),)

    def by_raw_sums(samples: Matrix, mean: Vector) -> Matrix:
        return mx.matrix_combination((1, -len(samples)), (mx.gram(samples), mx.outer(mean, mean)))

    needs = zip(setup.keys("samples"), setup.keys("class_means"), strict=True)
    yield tuple(
        Step(key, each, by_raw_sums) for key, each in zip(setup.keys("class_scatter"), needs, strict=True)
    )


def _of_the_inverse(plan: Plan, claims: Claims) -> Iterator[Way]:
    if "S_W_inv" not in plan.steps:
        return
    needs = (kept_key(plan.solution, "S_W"), kept_key(plan.solution, "det_S_W"))

    def from_adjugate(places: int | None, matrix: Matrix, divisor: Rational) -> Matrix:
        factor = (
            1 / divisor if places is None else rounded(1 / divisor, max(places, 1 - magnitude(1 / divisor)))
        )
        return mx.scaled_matrix(factor * determinant(matrix), inverse(matrix))

    places = plan.places.get("S_W_inv") if claims.keys() & {"S_W_inv", "M"} else None
    for each in dict.fromkeys([None, places, places and places + 1]):
        yield (Step("S_W_inv", needs, partial(from_adjugate, each)),)
    if "M" in claims and claims["M"].places > 1:  # An exact inverse may have been turned into decimals first.
        rule = plan.steps["M"].rule
        in_decimals = partial(mapped, change=lambda _, cell: rounded(cell, claims["M"].places))
        yield (plan.steps["M"]._replace(rule=lambda left, right: rule(in_decimals(left), right)),)


def _of_the_eigenproblem(plan: Plan, claims: Claims) -> Iterator[Way]:
    solution = plan.solution
    between, within = kept_key(solution, "S_B"), kept_key(solution, "S_W")
    zeros = plan.true("eigenvalues").value.count(ZERO)
    polynomials = [plan.steps["char_poly"], Step("char_poly", (between, within), generalized_polynomial)]
    yield (polynomials[1],)
    # Rounding leaves a small determinant where the student knows that it is 0.
    shortened = [then(step, lambda each: each[:-zeros] + (ZERO,) * zeros) for step in polynomials if zeros]
    yield from zip(shortened)
    if solution["unbounded_count"] or not is_for_hand_work(solution):
        return
    count = len(plan.true("eigenvectors").value)
    for row in range(len(solution["kept"]))[-_MOST_ROWS_TRIED:]:
        rule = partial(eigenvectors_by_rows, count, row)
        from_a_row = Step("eigenvectors", ("M", "eigenvalues"), rule)
        yield (from_a_row,)
        if shortened and "eigenvalues" not in claims:  # After a slip, neither alone need come near.
            yield (from_a_row, shortened[0])
        yield (Step("eigenvectors", (between, "eigenvalues", within), rule),)

    def by_machine(product: Matrix) -> Matrix:
        return eigenvectors_by_rows(count, None, product, decimal_roots(characteristic_polynomial(product)))

    yield (Step("eigenvectors", ("M",), by_machine),)
    if "mean_difference" in solution:
        yield (direct_step(solution),)
    if count == 1:
        yield (
            Step("eigenvectors", ("M",), lambda each: (max(mx.transpose(each), key=lambda c: dot(c, c)),)),
        )


def _of_bases(plan: Plan, claims: Claims) -> Iterator[Way]:
    """Where an eigenvalue repeats, or a feature is redundant, the right vectors nearest to the student's."""
    solution = plan.solution
    roots = (None,) * solution["unbounded_count"] + plan.true("eigenvalues").value
    if "S_W_kept" not in solution and len(set(roots)) == len(roots):
        return
    vectors, idle = plan.true("eigenvectors").value, list[Vector]()
    if not solution["unbounded_count"]:
        vectors = eigenvectors_by_rows(len(roots), None, plan.true("M").value, roots)
    for key in ("eigenvectors", "directions", "unit_directions"):
        if key == "directions":
            total = mx.matrix_combination((1, 1), (solution["S_W"], solution["S_B"]))
            vectors, idle = (
                at_full_length(solution, vectors),
                list(null_basis(eliminate(total), len(total)).values()),
            )
        if key in claims and not claims[key].misfit:
            yield (given(key, _nearest(claims[key], vectors, roots, idle)[: len(plan.true(key).value)]),)


def _nearest(claim: Claim, vectors: Matrix, roots: Vector, idle: list[Vector]) -> Matrix:
    """Each vector projected on its eigenvalue's space, with the `idle` directions; none may come twice."""
    found = list(vectors)
    for j in sorted({path[0] for path in claim.cells}):
        same = [vector for vector, root in zip(vectors, roots, strict=False) if root == roots[j]]
        basis, written = (*same, *idle), tuple(claim.cells[j, i].value for i in range(len(vectors[j])))
        weights = mx.apply(inverse(mx.product(basis, mx.transpose(basis))), mx.apply(basis, written))
        projected = mx.combination(weights, basis)
        if any(weights[: len(same)]) and not any(mx.are_parallel(projected, each) for each in found[:j]):
            found[j] = projected
    return tuple(found)


def _of_scales(plan: Plan, claims: Claims) -> Iterator[Way]:
    return ((step,) for step in other_axes(plan, claims))


def _of_classifying(plan: Plan, claims: Claims) -> Iterator[Way]:
    setup, steps = plan.solution.setup, plan.steps
    for key in ("explained", "posteriors", "accuracy", "loo_accuracy"):
        if key in claims:
            yield (times(steps[key], 100),)
    if "projections" in claims and not any(setup.statistics):

        def average(position: int, projections: Matrix) -> Vector:
            return mx.mean(
                [z for z, own in zip(projections, setup.membership, strict=True) if own == position]
            )

        yield tuple(
            Step(each.key("projected_means"), ("projections",), partial(average, each.position))
            for each in setup.classes
        )
    if "distances" in claims:
        yield (then(steps["distances"], partial(mapped, change=lambda _, cell: cell * cell)),)
    if "threshold" in claims and "predictions" in claims:
        needs = ("z_new", "threshold", *setup.keys("projected_means"))
        yield (Step("predictions", needs, _by_threshold),)
    if "posteriors" in claims and not setup.settings.costs:
        yield (steps["predictions"]._replace(needs=("posteriors",)),)
    if len(set(setup.priors)) == 1 and claims.keys() & {*setup.keys("linear_constants")}:
        yield tuple(_plus(steps[key], -ln(setup.priors[0])) for key in setup.keys("linear_constants"))
    if "scores" in claims:
        yield from _of_scores(plan)


def _by_threshold(
    points: Matrix, threshold: Rational, first: Vector, second: Vector
) -> tuple[tuple[int], ...]:
    return tuple((int((z[0] > threshold) == (second[0] > first[0])),) for z in points)


def _by_distance(squares: Matrix, priors: Vector) -> Matrix:
    return tuple(mx.combination((-HALF, 1), (row, tuple(map(ln, priors)))) for row in squares)


SCORES_BY_DISTANCE = Step("scores", ("squared_distances", "priors"), _by_distance)


def _of_scores(plan: Plan) -> Iterator[Way]:
    """Books differ in the terms that they drop, of those that are the same for every class."""
    setup, step = plan.solution.setup, plan.steps["scores"]
    bases, size = [step], len(plan.solution["kept"])
    constants = [ZERO, -HALF * size * ln(2 * Rational(*pi.as_integer_ratio()))]
    if setup.rule == "gaussian":
        bases.append(SCORES_BY_DISTANCE)
        volume = -HALF * ln(determinant(plan.solution["Sigma_model"]))
        constants += [each + volume for each in constants]
    if len(set(setup.priors)) == 1:
        constants += [each - ln(setup.priors[0]) for each in constants]
    for base in bases:
        for constant in constants:
            yield (_plus(base, constant),)


def _plus(step: Step, constant: Scalar) -> Step:
    return then(step, partial(mapped, change=lambda _, cell: cell + constant))
