"""The between-class matrix S_B."""

from collections.abc import Iterator, Sequence
from functools import partial

from lda_steps.exact import ONE, Matrix, Rational, Vector
from lda_steps.exact import matrices as mx
from lda_steps.formula.building import added, indexed, row_vector
from lda_steps.formula.tree import Chain, Formula, Part, Value, Working
from lda_steps.methods.means import weighted_terms
from lda_steps.methods.setup import Class, Setup
from lda_steps.methods.solution import Solution, Step, given
from lda_steps.methods.symbols import symbol, symbols


def steps(solution: Solution) -> Iterator[Step]:
    setup = solution.setup
    means = setup.keys("class_means")
    if len(means) == 2:
        yield Step("mean_difference", means, mx.difference, None, _difference_working)
    if setup.statistics.S_B:
        yield given("S_B", setup.statistics.S_B)
    elif not setup.between.about_overall_mean:
        yield Step("S_B", ("mean_difference",), partial(weighted_outer, ONE), "between", _one_term_working)
    else:
        for each, weight in zip(setup.classes, setup.weights(setup.between.weights), strict=True):
            offset, needs = each.key("mean_offset"), (each.key("class_means"), "overall_mean")
            yield Step(offset, needs, mx.difference, "between", partial(_offset_working, each))
            rule, working = partial(weighted_outer, weight), partial(_term_working, each)
            yield Step(each.key("between_term"), (offset,), rule, "between", working)
        rule_of_sum = partial(mx.matrix_combination, setup.weights("equal"))
        yield Step("S_B", (setup.keys("between_term"),), rule_of_sum, "between", _sum_working)


def weighted_outer(weight: Rational, vector: Vector) -> Matrix:
    """c·d dᵀ."""
    return mx.outer(mx.scaled(weight, vector), vector)


def _squared(vector: Vector) -> Formula:
    return Value(vector) ** 2 if len(vector) == 1 else Value(vector) * row_vector(vector)


def _weighted(setup: Setup, each: Class, term: Part, *, by_name: bool) -> Formula:
    terms: Sequence[Part] = [term] * len(setup.classes)
    return weighted_terms(setup, setup.between.weights, terms, by_name=by_name)[each.position]


def _subtraction(solution: Solution, first: str, second: str, result: str) -> Chain:
    head = symbol(solution, first) - symbol(solution, second)
    return Chain(head, Value(solution[first]) - solution[second], solution[result], with_decimal=False)


def _difference_working(solution: Solution, detail: str) -> Working:
    first, second = solution.setup.keys("class_means")
    return {"lines": [_subtraction(solution, first, second, "mean_difference")]}


def _offset_working(each: Class, solution: Solution, detail: str) -> Working:
    return {
        "lines": [_subtraction(solution, each.key("class_means"), "overall_mean", each.key("mean_offset"))]
    }


def _term_working(each: Class, solution: Solution, detail: str) -> Working:
    setup, offset, term = (
        solution.setup,
        solution[each.key("mean_offset")],
        solution[each.key("between_term")],
    )
    name = symbol(solution, each.key("class_means")) - symbol(solution, "overall_mean")
    chain = Chain(
        indexed("B", each.number, term),
        _weighted(setup, each, name * name.T, by_name=True),
        _weighted(setup, each, _squared(offset), by_name=False) if len(offset) <= 6 else None,
        _weighted(setup, each, mx.outer(offset, offset), by_name=False) if detail == "full" else None,
        term,
        with_decimal=False,
    )
    return {"lines": [chain]}


def _sum_working(solution: Solution, detail: str) -> Working:
    terms = solution.each("between_term")
    names = added(indexed("B", each.number, terms[each.position]) for each in solution.setup.classes)
    is_small = len(solution.setup.features) <= (3 if detail == "steps" else 8)
    return {
        "lines": [Chain(symbol(solution, "S_B"), names, added(terms) if is_small else None, solution["S_B"])]
    }


def _one_term_working(solution: Solution, detail: str) -> Working:
    first, second = symbols(solution, "class_means")
    name, difference = first - second, solution["mean_difference"]
    numbers = _squared(difference) if len(difference) <= 6 else None
    return {"lines": [Chain(symbol(solution, "S_B"), name * name.T, numbers, solution["S_B"])]}
