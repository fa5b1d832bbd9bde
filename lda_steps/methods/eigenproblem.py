"""The three routes from S_W and S_B to the unscaled discriminants, whose key is `eigenvectors`."""

from collections.abc import Iterator
from functools import partial

from lda_steps.algebra import eigen
from lda_steps.algebra.eigenvalue_working import polynomial_working, roots_working
from lda_steps.algebra.eigenvector_working import eigenvectors_working, null_space_working, vector_name
from lda_steps.algebra.inverse import inverse, inverse_working
from lda_steps.algebra.products import product_working
from lda_steps.exact import ONE, Matrix, RationalVector, Vector
from lda_steps.exact import matrices as mx
from lda_steps.exact.roots import real_roots
from lda_steps.formula.tree import Symbol, Working
from lda_steps.methods.singular import kept_key
from lda_steps.methods.solution import Solution, Step, given
from lda_steps.methods.symbols import symbol, symbols


def route_of(solution: Solution) -> str | None:
    """A singular S_W leaves only the route that does not invert it."""
    return "generalized" if solution["unbounded_count"] else solution.setup.settings.route


def steps(solution: Solution) -> Iterator[Step]:
    within, between, route = kept_key(solution, "S_W"), kept_key(solution, "S_B"), route_of(solution)
    if not solution["unbounded_count"]:
        section = None if route == "generalized" else "inverse"
        yield solution.steps[kept_key(solution, "det_S_W")]._replace(section=section)
        yield Step("S_W_inv", (within,), inverse, section, _inverse_working)
    if route == "direct":
        yield from _direct(solution)
        return
    if not solution["unbounded_count"]:
        yield Step(
            "M", ("S_W_inv", between), mx.product, "product" if route == "eigen" else None, _product_working
        )
    if route == "eigen":
        yield Step("char_poly", ("M",), eigen.characteristic_polynomial, "eigenvalues", _polynomial_working)
    else:
        yield Step("char_poly", (between, within), generalized_polynomial, "eigenvalues", _polynomial_working)
    yield Step("eigenvalues", ("char_poly",), real_roots, "eigenvalues", _roots_working)
    finite = sum(1 for eigenvalue in solution["eigenvalues"] if eigenvalue)
    yield given("useful_count", solution["unbounded_count"] + finite)
    if route == "eigen":
        rule, needs = partial(_eigenvectors, finite), ("M", "eigenvalues", within)
    else:
        rule = partial(_generalized_eigenvectors, solution["unbounded_count"], finite)
        needs = (between, "eigenvalues", within)
    yield Step("eigenvectors", needs, rule, None, _eigenvectors_working)


def _direct(solution: Solution) -> Iterator[Step]:
    yield given("useful_count", int(any(mx.select(solution["mean_difference"], solution["kept"]))))
    yield direct_step(solution)


def direct_step(solution: Solution) -> Step:
    """w = S_W⁻¹(μ_1 − μ_2)."""
    kept, count = solution["kept"], solution["useful_count"]

    def rule(within_inverse: Matrix, difference: Vector) -> Matrix:
        return (mx.apply(within_inverse, mx.select(difference, kept)),)[:count]

    return Step("eigenvectors", ("S_W_inv", "mean_difference"), rule, None, _direct_working)


def generalized_polynomial(between: Matrix, within: Matrix) -> RationalVector:
    return eigen.monic(eigen.pencil_polynomial(between, within))


def _eigenvectors(count: int, product: Matrix, eigenvalues: Vector, within: Matrix) -> Matrix:
    return eigen.eigenvectors(product, eigenvalues[:count], within)


def _generalized_eigenvectors(
    unbounded: int, finite: int, between: Matrix, eigenvalues: Vector, within: Matrix
) -> Matrix:
    shares = [ONE] * unbounded + [1 - 1 / (1 + eigenvalue) for eigenvalue in eigenvalues[:finite]]
    # Among vectors with one eigenvalue, S_B-orthogonal is S_W-orthogonal; and it means something where S_W v = 0.
    return eigen.eigenvectors(eigen.share_matrix(between, within), shares, between)


def eigenvector_names(solution: Solution) -> list[Symbol]:
    """Those that are kept. They are called u, since v_1 and v_2 are the unknown entries."""
    vectors, count = solution["eigenvectors"], solution["component_count"]
    letter = "w" if solution["scale"] == "raw" else "u"
    return [vector_name(letter, number, count, vector) for number, vector in enumerate(vectors[:count], 1)]


def _named(solution: Solution, name: str) -> tuple[Symbol, Matrix]:
    key = name if name == "M" else kept_key(solution, name)
    return symbol(solution, key), solution[key]


def _pencil(solution: Solution) -> tuple[tuple[Symbol, Matrix], tuple[Symbol, Matrix] | None]:
    if route_of(solution) == "eigen":
        return _named(solution, "M"), None
    return _named(solution, "S_B"), _named(solution, "S_W")


def _inverse_working(solution: Solution, detail: str) -> Working:
    return inverse_working("S_W", solution[kept_key(solution, "S_W")], solution["S_W_inv"], detail)


def _product_working(solution: Solution, detail: str) -> Working:
    head, between = symbol(solution, "M"), solution[kept_key(solution, "S_B")]
    return product_working(head, head.name, solution["S_W_inv"], between, detail)


def _polynomial_working(solution: Solution, detail: str) -> Working:
    return polynomial_working(*_pencil(solution), detail)


def _roots_working(solution: Solution, detail: str) -> Working:
    return roots_working(solution["char_poly"], solution["eigenvalues"], solution["unbounded_count"] + 1)


def _eigenvectors_working(solution: Solution, detail: str) -> Working:
    unbounded, names = solution["unbounded_count"], eigenvector_names(solution)
    (_, within), (_, between) = _named(solution, "S_W"), _named(solution, "S_B")
    metric = within if route_of(solution) == "eigen" else between
    flat = null_space_working(within, unbounded, names[:unbounded], metric, detail) if unbounded else None
    spaces = eigenvectors_working(
        *_pencil(solution), solution["eigenvalues"], names[unbounded:], metric, detail, unbounded + 1
    )
    lines = [line for space in filter(None, [flat, *spaces]) for line in space["lines"]]
    return {"unbounded": flat, "spaces": spaces, "lines": lines}


def _direct_working(solution: Solution, detail: str) -> Working:
    difference = mx.select(solution["mean_difference"], solution["kept"])
    first, second = symbols(solution, "class_means")
    right = Symbol(f"{first.name} − {second.name}", difference)
    name = eigenvector_names(solution)[0]
    working = product_working(name, name.name, solution["S_W_inv"], mx.transpose([difference]), detail)
    for chain in filter(None, [working["opening"], *working["lines"]]):
        chain.sides.insert(1, symbol(solution, "S_W_inv") * right)
    return working
