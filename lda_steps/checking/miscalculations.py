"""The rules of those `mistakes` that do not fit in a row of its table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from lda_steps.algebra.inverse import determinant, inverse
from lda_steps.checking.cells import Path, mapped
from lda_steps.checking.kinds import step_name
from lda_steps.checking.plan import eigenvectors_by_rows
from lda_steps.checking.ways import SCORES_BY_DISTANCE, then, times
from lda_steps.conventions import BETWEEN, OVERALL_MEAN, WITHIN, Within
from lda_steps.exact import ONE, ZERO, Matrix, Rational, Scalar, Vector, exp, ln
from lda_steps.exact import matrices as mx
from lda_steps.exact.rounding import approximate
from lda_steps.methods import Solution, Step
from lda_steps.methods.between import weighted_outer
from lda_steps.methods.decisions import largest
from lda_steps.methods.means import weighted_mean
from lda_steps.methods.setup import Setup
from lda_steps.methods.singular import kept_key
from lda_steps.methods.within import term_weights

_MOST_ENTRIES_TRIED = 4
_LARGEST_MATRIX_TYPED = 40


def _size(step: Step, setup: Setup) -> int:
    label = step.key.partition(".")[2]
    return setup.counts[setup.problem.classes.index(label)] if label else sum(setup.counts)


def count(step: Step, solution: Solution) -> Iterator[Step]:
    setup = solution.setup
    if setup.samples:
        size = _size(step, setup)
        others = {
            size - 1,
            size + 1,
            1,
            len(setup.samples),
            len(setup.features),
            len(setup.classes),
            *setup.counts,
        }
        yield from (times(step, Rational(size, other)) for other in sorted(others - {0, size}))


def other_class(step: Step, solution: Solution) -> Iterator[Step]:
    yield from (step._replace(needs=(key,)) for key in solution.setup.keys("samples") if (key,) != step.needs)


def overall_mean(step: Step, solution: Solution) -> Iterator[Step]:
    for kind in OVERALL_MEAN.values() if solution.setup.sizes else ():
        yield step._replace(rule=partial(weighted_mean, solution.setup.weights(kind)))


def origin(step: Step, solution: Solution) -> Iterator[Step]:
    yield step._replace(needs=(step.needs[0], "overall_mean"))


def scatter_weights(setup: Setup, convention: Within) -> Vector:
    """What each class's scatter is multiplied by in S_W."""
    divisors = [size - convention.unbiased if convention.sums == "covariance" else 1 for size in setup.counts]
    return tuple(
        weight / each for weight, each in zip(term_weights(setup, convention), divisors, strict=True)
    )


def divisor(kind: str | None, step: Step, solution: Solution) -> Iterator[Step]:
    """Divided by "n" or by "n - 1", where the convention in force does otherwise; or by nothing."""
    setup, (name, _, label) = solution.setup, step.key.partition(".")
    if not setup.samples or setup.statistics.covariances or min(setup.counts) < 2:
        return
    if label:
        factor = ONE / {"n": _size(step, setup), "n - 1": _size(step, setup) - 1, None: 1}[kind]
        scaled = Step(step.key, (f"class_scatter.{label}",), partial(mx.scaled_matrix, factor))
        yield times(step, factor) if name == "class_scatter" else scaled
    elif name.endswith("_plain") == setup.is_regularized and not name.endswith("_kept"):
        for each in WITHIN.values():
            divides = each.divisor or each.sums == "covariance"
            if kind == (("n - 1" if each.unbiased else "n") if divides else None):
                rule = partial(mx.matrix_combination, scatter_weights(setup, each))
                yield Step(step.key, (setup.keys("class_scatter"),), rule)


def transposed_product(step: Step, solution: Solution) -> Iterator[Step]:
    if solution.setup.samples and _size(step, solution.setup) <= _LARGEST_MATRIX_TYPED:
        yield step._replace(rule=lambda rows: mx.product(rows, mx.transpose(rows)))


def diagonal_only(path: Path, cell: Rational) -> Rational:
    return cell if path[0] == path[1] else ZERO


def class_left_out(step: Step, solution: Solution) -> Iterator[Step]:
    def without(position: int, terms: Sequence[Matrix]) -> Any:
        return step.rule(tuple(mx.scaled_matrix(int(i != position), each) for i, each in enumerate(terms)))

    if len(step.needs) == 1 and isinstance(step.needs[0], tuple):
        yield from (step._replace(rule=partial(without, position)) for position in range(len(step.needs[0])))


def sizes_left_out(step: Step, solution: Solution) -> Iterator[Step]:
    setup = solution.setup
    if setup.between.weights == "equal":
        return
    if step.name == "between_term":
        yield step._replace(rule=partial(weighted_outer, ONE))
    elif step.key == "S_B":
        weights = [1 / each for each in setup.weights(setup.between.weights)]
        yield step._replace(rule=partial(mx.matrix_combination, weights))


def between(step: Step, solution: Solution) -> Iterator[Step]:
    setup = solution.setup

    def about(weights: Vector, means: Matrix, overall: Vector) -> Matrix:
        return mx.matrix_combination(
            weights, [weighted_outer(ONE, mx.difference(each, overall)) for each in means]
        )

    for each in BETWEEN.values() if step.key == "S_B" and setup.sizes else ():
        if each == setup.between or (each == BETWEEN["unweighted"] and setup.between.weights != "equal"):
            continue
        if each.about_overall_mean:
            needs = (setup.keys("class_means"), "overall_mean")
            yield Step(step.key, needs, partial(about, setup.weights(each.weights)))
        elif "mean_difference" in solution:
            yield Step(step.key, ("mean_difference",), partial(weighted_outer, ONE))


def permanent(matrix: Matrix) -> Scalar:
    (a, b), (c, d) = matrix
    return a * d + b * c


def over_the_permanent(matrix: Matrix) -> Matrix:
    return mx.scaled_matrix(determinant(matrix) / permanent(matrix), inverse(matrix))


def unswapped(inverse: Matrix) -> Matrix:
    (a, b), (c, d) = inverse
    return (d, b), (c, a)


def unsigned(path: Path, cell: Rational) -> Rational:
    return -cell if sum(path) % 2 else cell


def not_inverted(step: Step, solution: Solution) -> Iterator[Step]:
    yield step._replace(needs=(kept_key(solution, "S_W"), step.needs[1]))


def entrywise(left: Matrix, right: Matrix) -> Any:
    return mapped(left, lambda path, cell: cell * right[path[0]][path[1]])


def polynomial_sign(step: Step, solution: Solution) -> Iterator[Step]:
    if step.key == "eigenvalues":
        yield times(step, -1)
        return
    for power in range(1, min(len(solution["kept"]), _MOST_ENTRIES_TRIED) + 1):
        yield then(step, partial(_negated, power))
    if step.needs == ("M",):
        yield step._replace(rule=lambda matrix: (ONE, -mx.trace(matrix), permanent(matrix)))


def smaller_eigenvalue(step: Step, solution: Solution) -> Iterator[Step]:
    if step.key == "eigenvalues":
        yield then(step, lambda roots: roots[::-1][:1])
        return

    def from_root(index: int, matrix: Matrix, roots: Vector) -> Matrix:
        reordered = (roots[index], *roots[:index], *roots[index + 1 :])
        return eigenvectors_by_rows(solution["useful_count"], None, matrix, reordered)

    if not solution["unbounded_count"]:
        for index in range(1, min(len(solution["kept"]), _MOST_ENTRIES_TRIED)):
            yield Step(step.key, ("M", "eigenvalues"), partial(from_root, index))


def diagonal_as_eigenvalues(step: Step, solution: Solution) -> Iterator[Step]:
    if not solution["unbounded_count"]:
        yield Step(step.key, ("M",), lambda matrix: tuple(sorted(mx.diagonal(matrix), reverse=True)))


def mean_difference(step: Step, solution: Solution) -> Iterator[Step]:
    if "mean_difference" in solution:
        yield Step(step.key, ("mean_difference",), lambda each: (mx.select(each, solution["kept"]),))


Change = Callable[[Vector], Vector]


def in_one_vector(
    changes: Callable[[int], Iterator[Change]], step: Step, solution: Solution
) -> Iterator[Step]:
    def changed(index: int, change: Change, vectors: Matrix) -> Matrix:
        return (*vectors[:index], change(vectors[index]), *vectors[index + 1 :])

    for index in range(min(solution["component_count"], 2)):
        for change in changes(min(len(solution["kept"]), _MOST_ENTRIES_TRIED)):
            yield then(step, partial(changed, index, change))


def swapped(size: int) -> Iterator[Change]:
    def swap(i: int, j: int, vector: Vector) -> Vector:
        return tuple(vector[{i: j, j: i}.get(index, index)] for index in range(len(vector)))

    return (partial(swap, *pair) for pair in combinations(range(size), 2))


def with_a_sign_lost(size: int) -> Iterator[Change]:
    return (partial(_negated, index) for index in range(size == 2, size))


def _negated(index: int, vector: Vector) -> Vector:
    return (*vector[:index], -vector[index], *vector[index + 1 :])


def projection_origin(step: Step, solution: Solution) -> Iterator[Step]:
    needs = step.needs[:-1] if solution.setup.settings.center else (*step.needs, "overall_mean")
    yield step._replace(needs=needs)


def with_changed(
    names: Sequence[str], change: Callable[[Rational], Scalar], step: Step, solution: Solution
) -> Iterator[Step]:
    """The right rule, on inputs that have been changed so as to have the mistake's effect."""
    chosen = [step_name(need if isinstance(need, str) else need[0]) in names for need in step.needs]

    def rule(*values: Any) -> Any:
        pairs = zip(values, chosen, strict=True)
        return step.rule(
            *(mapped(each, lambda _, cell: change(cell)) if hit else each for each, hit in pairs)
        )

    if any(chosen):
        yield step._replace(rule=rule)


def for_log10(value: Rational) -> Scalar:
    """The number whose natural logarithm is log₁₀ of the value."""
    return approximate(exp(ln(value) / ln(10 * ONE)))


def in_either_form(
    make: Callable[[Step, Solution], Iterable[Step]], step: Step, solution: Solution
) -> Iterator[Step]:
    """A mistake in the scores, also where they are worked from the distances."""
    yield from make(step, solution)
    if step.key == "scores" and solution.setup.rule == "gaussian":
        yield from make(SCORES_BY_DISTANCE, solution)


def by_fishers_difference(step: Step, solution: Solution) -> Iterator[Step]:
    """J as (m_1 − m_2)² over the within-class scatter, beside another S_B."""
    if "mean_difference" in solution and solution.setup.between.about_overall_mean:
        needs = tuple("mean_difference" if each == "S_B" else each for each in step.needs)
        yield Step(step.key, needs, lambda axes, gap, within: step.rule(axes, mx.outer(gap, gap), within))


def half_lost(step: Step, solution: Solution) -> Iterator[Step]:
    name = "linear_weights" if step_name(step.key) == "linear_constants" else "squared_distances"
    for doubled in with_changed((name,), lambda cell: 2 * cell, step, solution):
        yield doubled
        yield from with_changed(("qda_determinant",), lambda cell: cell * cell, doubled, solution)


def farther_mean(step: Step, solution: Solution) -> Iterator[Step]:
    yield Step(step.key, ("distances",), largest)
