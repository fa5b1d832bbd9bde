"""The samples, the class means and the new points, projected on the directions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from lda_steps.exact import Matrix, Rational, Scalar, Vector
from lda_steps.exact import matrices as mx
from lda_steps.formula.building import indexed, one_over
from lda_steps.formula.tree import Chain, Formula, Quantity, Series, Symbol, Value, Working
from lda_steps.methods.direction_working import direction_names
from lda_steps.methods.setup import Class, Setup
from lda_steps.methods.solution import Solution, Step
from lda_steps.methods.symbols import symbol
from lda_steps.methods.within import centered


class Range(NamedTuple):
    """Where a class lies along the first direction."""

    low: Scalar
    high: Scalar


def steps(solution: Solution) -> Iterator[Step]:
    setup = solution.setup
    if not setup.classes:
        return
    frame = frame_keys(setup)
    section = "projections" if solution["component_count"] else None
    if setup.samples:
        yield Step("projections", frame, partial(project_all, setup.samples), section, _projections_working)
        if section:
            yield Step("ranges", ("projections",), partial(_ranges, solution))
    for each in setup.classes:
        needs = (each.key("class_means"), *frame)
        yield Step(each.key("projected_means"), needs, project, section, partial(_mean_working, each))
    yield Step("z_new", ("points", *frame), project_all, None, _new_points_working)


def frame_keys(setup: Setup) -> tuple[str, ...]:
    """What a projection needs besides the point."""
    return ("directions", "overall_mean") if setup.settings.center else ("directions",)


def project(point: Vector, directions: Matrix, origin: Vector | None = None) -> Vector:
    """z_j = w_jᵀx, or w_jᵀ(x − μ)."""
    return project_all((point,), directions, origin)[0]


def project_all(points: Matrix, directions: Matrix, origin: Vector | None = None) -> Matrix:
    if not directions:
        return ((),) * len(points)
    return mx.product(centered(points, origin) if origin else points, mx.transpose(directions))


def _by_class(solution: Solution, values: Sequence[Scalar]) -> list[list[Scalar]]:
    grouped: list[list[Scalar]] = [[] for _ in solution.setup.classes]
    for position, value in zip(solution.setup.membership, values, strict=True):
        grouped[position].append(value)
    return grouped


def class_projections(solution: Solution, direction: int) -> list[list[Scalar]]:
    return _by_class(solution, [each[direction] for each in solution["projections"]])


def _ranges(solution: Solution, projections: Matrix) -> tuple[Range, ...]:
    # Equal samples share one number, which spares proving that their projections are equal.
    first: dict[Vector, Scalar] = {}
    values = [
        first.setdefault(sample, z[0]) for sample, z in zip(solution.setup.samples, projections, strict=True)
    ]
    return tuple(Range(min(each), max(each)) for each in _by_class(solution, values))


def overlapping_pairs(solution: Solution) -> list[tuple[Class, Class]]:
    """The classes that no cut on the first direction keeps apart."""
    ranges = solution.get("ranges", ())
    return [
        (first, second)
        for (first, one), (second, other) in combinations(
            zip(solution.setup.classes, ranges, strict=False), 2
        )
        if one.low <= other.high and other.low <= one.high
    ]


def z_value(solution: Solution) -> Callable[[Quantity], Value]:
    """How to write what is measured along the directions: by hand, unwieldy weights are carried as decimals."""
    weights = [weight for direction in solution["directions"] for weight in direction]
    are_handy = all(isinstance(weight, Rational) and weight.denominator < 10_000 for weight in weights)
    return partial(Value, look="usual" if are_handy else "decimal")


def _terms(solution: Solution, point: Vector, direction: int) -> Formula:
    """Coordinates times weights, for the features that are kept."""
    kept = solution["kept"]
    coordinates: list[Formula] = [Value(point[index]) for index in kept]
    if solution.setup.settings.center:
        coordinates = [
            each - solution["overall_mean"][index] for each, index in zip(coordinates, kept, strict=True)
        ]
    weights = map(z_value(solution), mx.select(solution["directions"][direction], kept))
    return Series(list(zip(coordinates, weights, strict=True)), lambda pair: pair[0] * pair[1])


def _line(solution: Solution, head: Formula | None, point: Vector, direction: int, value: Scalar) -> Chain:
    return Chain(head, _terms(solution, point, direction), z_value(solution)(value))


def coordinate_name(letter: str, direction: int, count: int, value: Scalar) -> Symbol:
    return Symbol(letter, value) if count == 1 else indexed(letter, direction + 1, value)


def _projections_working(solution: Solution, detail: str) -> Working:
    samples, projections, count = solution.setup.samples, solution["projections"], solution["component_count"]

    def line(sample: int, direction: int, *, named: bool = False) -> Chain:
        value = projections[sample][direction]
        head = coordinate_name("z", direction, count, value) if named else None
        return _line(solution, head, samples[sample], direction, value)

    fits_a_table = len(solution["kept"]) <= (2 if solution.setup.settings.center else 4)
    return {
        "line": line,
        "shows_every_sum": fits_a_table
        and detail != "answers"
        and (count == 1 or len(samples) <= 12 or detail == "full"),
        "overlapping": overlapping_pairs(solution),
        "lines": [line(0, direction, named=True) for direction in range(count)],
    }


def _mean_working(each: Class, solution: Solution, detail: str) -> Working:
    setup, key = solution.setup, each.key("projected_means")
    result, count, mean = solution[key], solution["component_count"], each.key("class_means")
    if count == 1 and setup.samples and not setup.statistics.means and setup.counts[each.position] <= 12:
        values = class_projections(solution, 0)[each.position]
        average = one_over(len(values)) * Series(values, z_value(solution)) if len(values) > 1 else None
        return {"lines": [Chain(symbol(solution, key), average, z_value(solution)(result[0]))]}
    offset = (
        symbol(solution, mean) - symbol(solution, "overall_mean")
        if setup.settings.center
        else symbol(solution, mean)
    )
    lines = []
    for direction, name in enumerate(direction_names(solution)):
        separator = "," if max(each.number, count) > 9 else ""
        index = each.number if count == 1 else f"{each.number}{separator}{direction + 1}"
        line = _line(solution, name.T * offset, solution[mean], direction, result[direction])
        lines.append(Chain(indexed("m", index, result[direction]), *line.sides))
    return {"lines": lines}


def _new_points_working(solution: Solution, detail: str) -> Working:
    count = solution["component_count"]
    points = [
        [_line(solution, coordinate_name("z", j, count, z[j]), point, j, z[j]) for j in range(count)]
        for point, z in zip(solution["points"], solution["z_new"], strict=True)
    ]
    return {"points": points, "lines": [line for lines in points for line in lines]}
