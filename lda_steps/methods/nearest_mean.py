"""Classification by the nearest projected class mean."""

from collections.abc import Iterator, Sequence
from functools import partial

from lda_steps.exact import HALF, ZERO, Matrix, Scalar, Vector, dot
from lda_steps.exact import matrices as mx
from lda_steps.formula.building import added, indexed
from lda_steps.formula.tree import Call, Chain, Working
from lda_steps.methods.projections import frame_keys, z_value
from lda_steps.methods.quadratics import Quadratic
from lda_steps.methods.scales import rescaled
from lda_steps.methods.solution import Solution, Step
from lda_steps.methods.symbols import symbol, symbols

Decisions = tuple[tuple[int, ...], ...]  # For each point, the classes chosen; more than one is a tie.


def steps(solution: Solution) -> Iterator[Step]:
    setup, means = solution.setup, solution.setup.keys("projected_means")
    yield Step("class_functions", (means, *frame_keys(setup)), partial(_class_functions, len(setup.features)))
    section = "nearest_mean" if setup.points else None
    if len(means) == 2 and solution["component_count"]:
        yield Step("threshold", means, midpoint, section or "projections", _threshold_working)
    yield Step("distances", ("z_new", means), distances, section, _distances_working)
    yield Step("predictions", ("distances",), smallest, section)


def midpoint(first: Vector, second: Vector) -> Scalar:
    return (first[0] + second[0]) * HALF


def distances(points: Matrix, means: Sequence[Vector]) -> Matrix:
    return tuple(tuple(mx.norm(mx.difference(point, mean)) for mean in means) for point in points)


def smallest(values: Matrix) -> Decisions:
    return tuple(mx.positions_of(min(row), row) for row in values)


def _class_functions(
    size: int, means: Sequence[Vector], directions: Matrix, origin: Vector | None = None
) -> tuple[Quadratic, ...]:
    """The nearest mean has the largest m_iᵀz − ½m_iᵀm_i."""
    if not directions:
        return (Quadratic(None, (ZERO,) * size, ZERO),) * len(means)
    return tuple(
        Quadratic(None, mean, -HALF * dot(mean, mean)).of_projection(directions, origin) for mean in means
    )


def with_whitened_directions(solution: Solution) -> Solution | None:
    """The same solution on whitened directions, where that puts some point in another class."""
    applies = (
        solution.setup.rule == "nearest-mean" and solution.setup.points and solution["component_count"] > 1
    )
    if not applies or solution["scale"] == "whitened" or "Sigma" not in solution:
        return None
    directions, covariance = solution["directions"], solution["Sigma"]
    if not all(mx.quadratic_form(covariance, direction) for direction in directions):
        return None
    whitened = solution.replay({"directions": rescaled("whitened", directions, covariance)})
    return whitened if whitened["predictions"] != solution["predictions"] else None


def _threshold_working(solution: Solution, detail: str) -> Working:
    shown, (first, second) = z_value(solution), solution.each("projected_means")
    by_name = added(symbols(solution, "projected_means")) / 2
    chain = Chain(
        symbol(solution, "threshold"),
        by_name,
        (shown(first[0]) + shown(second[0])) / 2,
        shown(solution["threshold"]),
    )
    return {"upper": 0 if first[0] > second[0] else 1, "lines": [chain]}


def _distances_working(solution: Solution, detail: str) -> Working:
    shown, classes, means = z_value(solution), solution.setup.classes, solution.each("projected_means")

    def line(number: int, z: Vector, mean: Vector, distance: Scalar) -> Chain:
        gaps = [shown(one) - shown(other) for one, other in zip(z, mean, strict=True)]
        head = indexed("d", number, distance)
        if len(gaps) <= 1:
            return Chain(head, Call("abs", gaps[0]) if gaps else None, shown(distance))
        squares = Call("sqrt", added(gap**2 for gap in gaps))
        return Chain(head, squares, Call("sqrt", shown(distance * distance)), shown(distance))

    points = [
        [
            line(each.number, z, mean, distance)
            for each, mean, distance in zip(classes, means, row, strict=True)
        ]
        for z, row in zip(solution["z_new"], solution["distances"], strict=True)
    ]
    lines = [chain for chains in points for chain in chains]
    return {"points": points, "whitened": with_whitened_directions(solution), "lines": lines}
