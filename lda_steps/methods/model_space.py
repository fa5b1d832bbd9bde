"""Where a Gaussian model lives: on all the features, on those that are not redundant, or on the projections."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from lda_steps.exact import ZERO, Matrix, Vector
from lda_steps.exact import matrices as mx
from lda_steps.formula.building import indexed, variables
from lda_steps.formula.tree import Chain, Symbol, Value, Working
from lda_steps.methods.projections import frame_keys
from lda_steps.methods.quadratics import Quadratic
from lda_steps.methods.singular import at_full_length
from lda_steps.methods.solution import Solution, Step
from lda_steps.methods.symbols import name_of, symbol


class Space(NamedTuple):
    """The keys that hold the means and the new points there."""

    kind: str
    means: str
    points: str
    letter: str


FULL = Space("full", "class_means", "points", "x")
KEPT = Space("kept", "kept_means", "kept_points", "x")
PROJECTED = Space("projected", "projected_means", "z_new", "z")


def space_of(solution: Solution) -> Space:
    library = solution.setup.library
    if solution["component_count"] < solution["useful_count"] and not (
        library and library.classifies_in_full_space
    ):
        return PROJECTED
    return KEPT if "S_W_kept" in solution else FULL


def steps(solution: Solution) -> Iterator[Step]:
    if space_of(solution) is KEPT:
        select = partial(mx.select, kept=solution["kept"])
        for each in solution.setup.classes:
            yield Step(each.key("kept_means"), (each.key("class_means"),), select)
        yield Step("kept_points", ("points",), lambda points: tuple(map(select, points)))


def covariance_step(solution: Solution, key: str, source: str, section: str) -> Step:
    """A covariance of the features, as it is in the model's space."""
    space, working = space_of(solution), partial(_covariance_working, key, source)
    if space is not PROJECTED:
        return Step(key, (source,), partial(mx.submatrix, kept=solution["kept"]), section, working)
    # Directions are S_W-orthogonal, so a multiple of S_W becomes diagonal; that need not be proved each time.
    flat = [tuple(entry for row in solution[name] for entry in row) for name in (source, "S_W")]
    return Step(key, (source, "directions"), partial(_projected, mx.are_parallel(*flat)), section, working)


def _projected(is_diagonal: bool, covariance: Matrix, directions: Matrix) -> Matrix:
    """WᵀΣW."""
    images = [mx.apply(covariance, direction) for direction in directions]
    return tuple(
        tuple(
            ZERO if is_diagonal and i != j else mx.apply([image], direction)[0]
            for j, image in enumerate(images)
        )
        for i, direction in enumerate(directions)
    )


def _covariance_working(key: str, source: str, solution: Solution, detail: str) -> Working:
    head, result = symbol(solution, key), solution[key]
    if space_of(solution) is not PROJECTED:
        return {"lines": [Chain(head, result)]}
    directions = solution["directions"]
    columns = Symbol("W", mx.transpose(directions))
    is_small = len(directions[0]) <= 3
    numbers = Value(directions, "decimal") * solution[source] * Value(mx.transpose(directions), "decimal")
    by_name = columns.T * Symbol(name_of(solution, key), solution[source]) * columns
    return {"lines": [Chain(by_name, numbers if is_small else None, result)]}


def model_variables(solution: Solution) -> list[Symbol]:
    space = space_of(solution)
    if space is KEPT:
        return [indexed("x", index + 1) for index in solution["kept"]]
    return variables(space.letter, len(solution.each(space.means)[0]))


def functions_step(solution: Solution) -> Step:
    """The classes' scores as functions of the features."""
    if space_of(solution) is PROJECTED:
        return Step("class_functions", ("model_functions", *frame_keys(solution.setup)), _of_projection)
    rows = at_full_length(solution, mx.identity(len(solution["kept"])))
    return Step("class_functions", ("model_functions",), partial(_of_projection, rows=rows))


def _of_projection(
    functions: Sequence[Quadratic], rows: Matrix, origin: Vector | None = None
) -> tuple[Quadratic, ...]:
    return tuple(function.of_projection(rows, origin) for function in functions)
