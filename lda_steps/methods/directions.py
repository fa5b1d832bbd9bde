"""How many directions to keep, and at which scale."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from lda_steps.errors import InputError
from lda_steps.exact import Matrix, Scalar, Vector, simplified, total
from lda_steps.exact import matrices as mx
from lda_steps.formula.building import added, indexed
from lda_steps.formula.tree import Chain, Series, Value, Working
from lda_steps.methods.direction_working import scaling_working, unit_working
from lda_steps.methods.eigenproblem import route_of
from lda_steps.methods.scales import rescaled
from lda_steps.methods.singular import at_full_length
from lda_steps.methods.solution import Solution, Step, given


def steps(solution: Solution) -> Iterator[Step]:
    useful = solution["useful_count"]
    if "eigenvalues" in solution and not solution["unbounded_count"]:
        section = "components" if useful > 1 else None
        yield Step("explained", ("eigenvalues",), partial(shares, useful), section, _shares_working)
    yield given("component_count", _component_count(solution))
    count, scale = solution["component_count"], _scale(solution)
    yield given("scale", scale)

    def rule(vectors: Matrix, covariance: Matrix = ()) -> Matrix:
        return rescaled(scale, at_full_length(solution, vectors[:count]), covariance)

    section = "directions" if count else "no_direction"
    needs = ("eigenvectors", "Sigma") if scale == "whitened" else ("eigenvectors",)
    yield Step("directions", needs, rule, section, scaling_working)
    yield Step("unit_directions", ("directions",), partial(rescaled, "unit"), section, unit_working)


def shares(count: int, eigenvalues: Vector) -> Vector:
    """λ_j / Σ λ."""
    useful = eigenvalues[:count]
    return mx.scaled(1 / simplified(total(useful)), useful) if useful else ()


def _component_count(solution: Solution) -> int:
    settings, useful = solution.setup.settings, solution["useful_count"]
    if settings.components:
        if settings.components > useful:
            cause = f"{settings.components} asked for, but the number of useful directions is {useful}"
            raise InputError(cause, place="components", mend="Ask for fewer, or leave out components")
        return settings.components
    if settings.keep and "explained" in solution and useful:
        reached = accumulate(solution["explained"][:-1])
        return next((count for count, share in enumerate(reached, 1) if share >= settings.keep), useful)
    is_enough = solution["unbounded_count"] and (settings.keep or _unbounded_ones_suffice(solution))
    count: int = solution["unbounded_count"] if is_enough else useful
    return count


def _unbounded_ones_suffice(solution: Solution) -> bool:
    """Whether they put every class at a place of its own; a further direction could then only blur that."""
    directions = at_full_length(solution, solution["eigenvectors"][: solution["unbounded_count"]])
    places = [mx.apply(directions, mean) for mean in solution.each("class_means")]
    return len(set(places)) == len(places)


def repeated_eigenvalues(solution: Solution) -> list[int]:
    """The position of each useful eigenvalue that the next one equals."""
    eigenvalues = solution.get("eigenvalues", ())
    return [index for index, value in enumerate(eigenvalues[1:]) if value and value == eigenvalues[index]]


def _scale(solution: Solution) -> str:
    asked, count = solution.setup.settings.scale, solution["component_count"]
    if asked == "raw" and route_of(solution) != "direct":
        cause = "S_W has no inverse, so the direct route gives no raw direction"
        raise InputError(cause, place="scale", mend="Leave out scale, or add a ridge such as --ridge 0.1")
    if asked == "integer" and not solution.setup.is_exact and len(solution["kept"]) > 1:
        cause = "the principal components are irrational, so a direction among them has no whole multiple"
        raise InputError(cause, place="scale", mend="Use first or unit")
    if asked or route_of(solution) == "direct":
        return asked or "raw"
    if count <= 1:
        return "first"
    repeats = any(index < count for index in repeated_eigenvalues(solution))
    return "whitened" if repeats and "Sigma" in solution and not solution["unbounded_count"] else "unit"


class Share(NamedTuple):
    """A row of the table from which k is chosen."""

    eigenvalue: Scalar
    share: Scalar
    cumulative: Scalar


def _shares_working(solution: Solution, detail: str) -> Working:
    explained = solution["explained"]
    useful = solution["eigenvalues"][: len(explained)]
    names = [indexed("λ", number, value) for number, value in enumerate(useful, 1)]
    whole = total(useful)
    summed = Chain(added(names), Series(useful, Value), whole)
    lines = [
        Chain(name / added(names), Value(value, "decimal") / Value(whole, "decimal"), Value(share, "decimal"))
        for name, value, share in zip(names, useful, explained, strict=True)
    ]
    rows = [Share(*each) for each in zip(useful, explained, accumulate(explained), strict=True)]
    return {"sum": summed, "rows": rows, "lines": lines}
