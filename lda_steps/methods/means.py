"""The class means and the overall mean."""

from collections.abc import Iterator, Sequence
from functools import partial

from lda_steps.conventions import OVERALL_MEAN, Weights
from lda_steps.exact import Matrix, RationalVector, Vector
from lda_steps.exact import matrices as mx
from lda_steps.formula.building import added, indexed, look_of, one_over
from lda_steps.formula.tree import Chain, Formula, Part, Series, Value, Working, formula
from lda_steps.methods.setup import Class, Setup
from lda_steps.methods.solution import Solution, Step, given
from lda_steps.methods.symbols import symbol, symbols


def steps(solution: Solution) -> Iterator[Step]:
    setup = solution.setup
    if not setup.classes:
        return
    yield given("points", setup.points)
    yield given("priors", setup.priors)
    grouped: list[list[Vector]] = [[] for _ in setup.classes]
    for sample, position in zip(setup.samples, setup.membership, strict=True):
        grouped[position].append(sample)
    for each in setup.classes:
        if setup.samples:
            yield given(each.key("samples"), tuple(grouped[each.position]))
        if setup.statistics.means:
            yield given(each.key("class_means"), setup.statistics.means[each.position])
        else:
            working = partial(_class_mean_working, each)
            yield Step(each.key("class_means"), (each.key("samples"),), mx.mean, "class_means", working)
    is_used = setup.between.about_overall_mean and not setup.statistics.S_B
    is_shown = is_used or setup.settings.center or setup.problem.settings.overall_mean
    rule = partial(weighted_mean, setup.weights(overall_weights(setup)))
    section = "overall_mean" if is_shown else None
    yield Step("overall_mean", (setup.keys("class_means"),), rule, section, _overall_mean_working)


def overall_weights(setup: Setup) -> Weights:
    return OVERALL_MEAN[setup.settings.overall_mean or "samples"]


def weighted_mean(weights: RationalVector, means: Sequence[Vector]) -> Vector:
    """μ = Σ c_i μ_i / Σ c_i."""
    whole = sum(weights)
    return mx.combination([weight / whole for weight in weights], means)


def weighted_terms(setup: Setup, kind: Weights, terms: Sequence[Part], *, by_name: bool) -> list[Formula]:
    """Each class's term with its n_i or π_i in front, as a symbol or as a number."""
    if kind == "equal":
        return [formula(term) for term in terms]
    letter, look = "n" if kind == "sizes" else "π", look_of(setup.weights(kind))
    return [
        (indexed(letter, each.number, weight) if by_name else Value(weight, look)) * term
        for each, weight, term in zip(setup.classes, setup.weights(kind), terms, strict=True)
    ]


def average_working(head: Formula, vectors: Matrix, result: Vector) -> Chain:
    """The sum written out, then added up, then divided."""
    count = len(vectors)
    if count == 1:
        return Chain(head, result)
    summed = mx.combination([1] * count, vectors)
    return Chain(head, one_over(count) * Series(vectors, Value), one_over(count) * Value(summed), result)


def _class_mean_working(each: Class, solution: Solution, detail: str) -> Working:
    key = each.key("class_means")
    return {"lines": [average_working(symbol(solution, key), solution[each.key("samples")], solution[key])]}


def _overall_mean_working(solution: Solution, detail: str) -> Working:
    setup, head, result = solution.setup, symbol(solution, "overall_mean"), solution["overall_mean"]
    kind = overall_weights(setup)
    if kind == "sizes" and 0 < len(setup.samples) <= 6 and mx.mean(setup.samples) == result:
        return {
            "weights": kind,
            "from_samples": True,
            "lines": [average_working(head, setup.samples, result)],
        }

    def side(terms: Sequence[Part], *, by_name: bool) -> Formula:
        summed = added(weighted_terms(setup, kind, terms, by_name=by_name))
        return summed if kind == "priors" else one_over(sum(setup.weights(kind))) * summed

    by_name = side(symbols(solution, "class_means"), by_name=True)
    chain = Chain(head, by_name, side(solution.each("class_means"), by_name=False), result)
    return {"weights": kind, "from_samples": False, "lines": [chain]}
