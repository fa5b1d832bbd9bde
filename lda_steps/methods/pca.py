"""Principal components of the total covariance: to reduce the data first, or to compare with LDA."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from lda_steps.algebra import eigen
from lda_steps.algebra.eigenvalue_working import polynomial_working, roots_working
from lda_steps.algebra.eigenvector_working import eigenvectors_working
from lda_steps.errors import InputError
from lda_steps.exact import Matrix, Rational, RationalMatrix, Vector, rounded, simplified, total
from lda_steps.exact import matrices as mx
from lda_steps.exact.roots import real_roots
from lda_steps.formula.building import indexed, one_over
from lda_steps.formula.tree import Chain, Symbol, Value, Working
from lda_steps.methods.criterion import degrees_between, evaluation_working
from lda_steps.methods.direction_working import to_unit_length
from lda_steps.methods.means import average_working
from lda_steps.methods.projections import project_all
from lda_steps.methods.scales import rescaled
from lda_steps.methods.setup import Setup
from lda_steps.methods.solution import Solution, Step
from lda_steps.methods.symbols import symbol
from lda_steps.methods.within import centered

# An eigenproblem with irrational entries has no workable exact form, so such directions are cut here.
PLACES_CARRIED = 20


def steps(solution: Solution) -> Iterator[Step]:
    samples, count = solution.setup.problem.samples, solution.setup.settings.pca
    section = "pca" if count else "pca_comparison"
    yield Step("sample_mean", (), partial(mx.mean, samples), section, _mean_working)
    yield Step(
        "total_covariance", ("sample_mean",), partial(_covariance, samples), section, _covariance_working
    )
    yield Step(
        "pca_char_poly", ("total_covariance",), eigen.characteristic_polynomial, section, _polynomial_working
    )
    yield Step("pca_eigenvalues", ("pca_char_poly",), real_roots, section, _roots_working)
    yield Step(
        "pca_vectors",
        ("total_covariance", "pca_eigenvalues"),
        partial(_vectors, count),
        section,
        _vectors_working,
    )
    yield Step("pca_directions", ("pca_vectors",), partial(rescaled, "unit"), section, _directions_working)


def closing_steps(solution: Solution) -> Iterator[Step]:
    """The directions found among the components, as weights on the original features."""
    yield Step("original_directions", ("directions", "pca_directions"), mx.product)


def comparison_steps(solution: Solution) -> Iterator[Step]:
    if "pca_directions" not in solution:
        yield from steps(solution)
    if solution.setup.settings.pca:
        axis = mx.identity(len(solution.setup.features))[0]
        yield Step("pca_axis", (), lambda: axis, "pca_comparison", _comparison_working)
    else:
        yield Step("pca_axis", ("pca_directions",), itemgetter(0), "pca_comparison", _comparison_working)


def _covariance(samples: Matrix, mean: Vector) -> Matrix:
    return mx.scaled_matrix(Rational(1, len(samples) - 1), mx.gram(centered(samples, mean)))


def _vectors(count: int | None, covariance: Matrix, eigenvalues: Vector) -> Matrix:
    # A repeated eigenvalue is never cut in two, so that its basis is the one the working finds.
    wanted = [value for value in eigenvalues if not count or value >= eigenvalues[count - 1]]
    return eigen.eigenvectors(covariance, wanted, mx.identity(len(covariance)))[:count]


def reduced(solution: Solution) -> Setup:
    """The problem in the coordinates of its first principal components."""
    setup, count = solution.setup, solution.setup.settings.pca or 0
    available = sum(1 for eigenvalue in solution["pca_eigenvalues"] if eigenvalue)
    if count > available:
        cause = f"{count} asked for, but the number of principal components with any variance is {available}"
        raise InputError(cause, place="pca", mend="Ask for fewer")
    exact = tuple(tuple(map(simplified, direction)) for direction in solution["pca_directions"])
    axes = tuple(map(_in_fractions, exact, solution["pca_vectors"]))

    def coordinates(points: Matrix) -> RationalMatrix:
        return tuple(map(mx.rationals, project_all(points, axes, solution["sample_mean"])))

    return setup._replace(
        features=tuple(f"PC{number}" for number in range(1, count + 1)),
        samples=coordinates(setup.samples),
        points=coordinates(setup.points),
        given_directions=tuple(map(mx.rationals, project_all(setup.given_directions, axes))),
        is_exact=mx.is_rational(exact),
    )


def _in_fractions(unit: Vector, vector: Vector) -> Vector:
    """Where only its length is irrational, only that is cut, so that the axis keeps its exact direction."""
    if mx.is_rational([unit]):
        return unit
    if mx.is_rational([vector]):
        lead = max(range(len(vector)), key=lambda index: abs(vector[index]))
        return mx.scaled(rounded(unit[lead], PLACES_CARRIED) / vector[lead], vector)
    return tuple(rounded(entry, PLACES_CARRIED) for entry in unit)


def _shown_count(solution: Solution) -> int:
    return solution.setup.settings.pca or 1


def _names(solution: Solution) -> list[Symbol]:
    vectors = solution["pca_vectors"][: _shown_count(solution)]
    return [indexed("u", number, vector) for number, vector in enumerate(vectors, 1)]


def _mean_working(solution: Solution, detail: str) -> Working:
    mean = solution["sample_mean"]
    return {"lines": [average_working(Symbol("μ", mean), solution.setup.problem.samples, mean)]}


def _covariance_working(solution: Solution, detail: str) -> Working:
    rows = centered(solution.setup.problem.samples, solution["sample_mean"])
    name, factor, result = Symbol("X − μ", rows), one_over(len(rows) - 1), solution["total_covariance"]
    numbers = factor * mx.scaled_matrix(len(rows) - 1, result) if len(result) <= 4 else None
    lines = [Chain(name, Value(rows, "entries"), with_decimal=False)]
    return {
        "lines": [
            *lines,
            Chain(symbol(solution, "total_covariance"), factor * name.T * name, numbers, result),
        ]
    }


def _matrix(solution: Solution) -> tuple[Symbol, Matrix]:
    return symbol(solution, "total_covariance"), solution["total_covariance"]


def _polynomial_working(solution: Solution, detail: str) -> Working:
    return polynomial_working(_matrix(solution), None, detail)


def _roots_working(solution: Solution, detail: str) -> Working:
    eigenvalues, count = solution["pca_eigenvalues"], _shown_count(solution)
    share = total(eigenvalues[:count]) / mx.trace(solution["total_covariance"])
    is_arbitrary = count < len(eigenvalues) and eigenvalues[count] == eigenvalues[count - 1]
    return roots_working(solution["pca_char_poly"], eigenvalues) | {
        "share": share,
        "is_arbitrary": is_arbitrary,
    }


def _vectors_working(solution: Solution, detail: str) -> Working:
    unit = mx.identity(len(solution["total_covariance"]))
    spaces = eigenvectors_working(
        _matrix(solution), None, solution["pca_eigenvalues"], _names(solution), unit, detail
    )
    return {"spaces": spaces, "lines": [line for space in spaces for line in space["lines"]]}


def _directions_working(solution: Solution, detail: str) -> Working:
    triples = zip(_names(solution), solution["pca_vectors"], solution["pca_directions"], strict=False)
    lines = [
        line
        for number, (name, vector, unit) in enumerate(triples, 1)
        for line in to_unit_length(indexed("e", number, unit), name, vector)
    ]
    results = [line for line in lines if isinstance(line.sides[0], Symbol)]
    return {"places": PLACES_CARRIED, "results": results, "lines": lines}


def _comparison_working(solution: Solution, detail: str) -> Working:
    axis, directions = solution["pca_axis"], solution["directions"]
    working = evaluation_working(solution, indexed("e", 1, axis), axis)
    return working | {"angle": degrees_between(axis, directions[0]) if directions else None}
