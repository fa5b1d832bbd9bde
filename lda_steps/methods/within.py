"""The scatter of each class, and the within-class matrix S_W."""

from collections.abc import Iterator, Sequence
from functools import partial

from lda_steps.algebra.products import entry_name
from lda_steps.conventions import Within
from lda_steps.errors import InputError
from lda_steps.exact import Matrix, Rational, RationalVector, Vector
from lda_steps.exact import matrices as mx
from lda_steps.formula.building import added, indexed, one_over, product_by_entries
from lda_steps.formula.tree import Array, Chain, Formula, Part, Series, Symbol, Value, Working
from lda_steps.methods.means import weighted_terms
from lda_steps.methods.setup import Class, Setup
from lda_steps.methods.solution import Solution, Step, given
from lda_steps.methods.symbols import name_of, symbol, symbols

# The most entries of a centred matrix for which its subtractions and its product are written out.
_MOST_ENTRIES = {"answers": 0, "steps": 24, "full": 120}


def plain_key(setup: Setup, name: str) -> str:
    """The key of S_W or Sigma before any ridge or shrinkage."""
    return f"{name}_plain" if setup.is_regularized else name


def is_formed_from_classes(setup: Setup) -> bool:
    """False where the question gives S_W, or a shared covariance that stands for it."""
    return bool(setup.settings.within) or not (setup.statistics.S_W or setup.statistics.covariance)


def steps(solution: Solution) -> Iterator[Step]:
    setup, statistics = solution.setup, solution.setup.statistics
    section = "within" if is_formed_from_classes(setup) else None
    for each in setup.classes:
        if statistics.covariances:
            yield from _from_given_covariance(setup, each, section)
        elif setup.samples:
            yield from _from_samples(setup, each, section)
    key = plain_key(setup, "S_W")
    if section:
        yield sum_step(key, setup, setup.within, section)
    else:
        yield given(key, statistics.S_W or statistics.covariance)


def class_divisor(setup: Setup, each: Class) -> int:
    return setup.counts[each.position] - setup.within.unbiased


def one_sample_error(each: Class, place: str, other_choice: str) -> InputError:
    cause = f"class {each.label} has one sample, so its covariance S_i/(n_i − 1) divides by zero"
    return InputError(cause, place=place, mend=f"Give it more samples, or use {other_choice}")


def centered(samples: Matrix, mean: Vector) -> Matrix:
    """X_i − μ_i: the mean taken from every row."""
    return tuple(mx.difference(sample, mean) for sample in samples)


def _from_samples(setup: Setup, each: Class, section: str | None) -> Iterator[Step]:
    needs = (each.key("samples"), each.key("class_means"))
    yield Step(each.key("centered"), needs, centered, section, partial(_centered_working, each))
    scatter = each.key("class_scatter")
    yield Step(scatter, (each.key("centered"),), mx.gram, section, partial(_scatter_working, each))
    if divisor := class_divisor(setup, each):
        rule, working = partial(mx.scaled_matrix, Rational(1, divisor)), partial(_covariance_working, each)
        shown = section if setup.within.sums == "covariance" else None
        yield Step(each.key("class_covariance"), (scatter,), rule, shown, working)
    elif setup.within.sums == "covariance":
        raise one_sample_error(each, "within", "--within scatter")


def _from_given_covariance(setup: Setup, each: Class, section: str | None) -> Iterator[Step]:
    assert setup.statistics.covariances
    covariance = each.key("class_covariance")
    yield given(covariance, setup.statistics.covariances[each.position])
    if setup.sizes or setup.within.sums == "scatter":
        rule, working = partial(mx.scaled_matrix, class_divisor(setup, each)), partial(_rebuilt_working, each)
        shown = section if setup.within.sums == "scatter" else None
        yield Step(each.key("class_scatter"), (covariance,), rule, shown, working)


def sum_step(key: str, setup: Setup, convention: Within, section: str | None) -> Step:
    """The sum over the classes that a convention defines."""
    rule = partial(mx.matrix_combination, term_weights(setup, convention))
    needs = (setup.keys(f"class_{convention.sums}"),)
    return Step(key, needs, rule, section, partial(_sum_working, key, convention))


def term_weights(setup: Setup, convention: Within) -> RationalVector:
    divisor = _divisor(setup, convention)
    return tuple(weight / divisor for weight in setup.weights("priors" if convention.by_priors else "equal"))


def _divisor(setup: Setup, convention: Within) -> int:
    divisor = convention.divisor.of(sum(setup.counts), len(setup.classes)) if convention.divisor else 1
    if divisor == 0:
        cause = "every class has one sample, so the pooled covariance divides by zero"
        raise InputError(cause, place="within", mend="Give more samples")
    return divisor


def sum_formula(setup: Setup, convention: Within, terms: Sequence[Part], *, by_name: bool) -> Formula:
    """The convention's sum of the classes' scatters or covariances, be they matrices or numbers."""
    summed = added(
        weighted_terms(setup, "priors" if convention.by_priors else "equal", terms, by_name=by_name)
    )
    return one_over(_divisor(setup, convention)) * summed if convention.divisor else summed


def _sum_working(key: str, convention: Within, solution: Solution, detail: str) -> Working:
    setup, name = solution.setup, f"class_{convention.sums}"
    is_small = len(setup.features) <= (3 if detail == "steps" else 8)
    chain = Chain(
        symbol(solution, key),
        sum_formula(setup, convention, symbols(solution, name), by_name=True),
        sum_formula(setup, convention, solution.each(name), by_name=False) if is_small else None,
        solution[key],
    )
    return {"convention": convention, "lines": [chain]}


def _is_small(matrix: Matrix, detail: str) -> bool:
    return len(matrix) * len(matrix[0]) <= _MOST_ENTRIES[detail] and max(len(matrix), len(matrix[0])) <= 12


def _centered_working(each: Class, solution: Solution, detail: str) -> Working:
    key, samples, mean = (
        each.key("centered"),
        solution[each.key("samples")],
        solution[each.key("class_means")],
    )
    subtractions = None
    if _is_small(samples, detail) and len(mean) <= 4:
        subtractions = Array(
            [Value(x) - mu for x, mu in zip(sample, mean, strict=True)] for sample in samples
        )
    return {
        "lines": [
            Chain(symbol(solution, key), subtractions, Value(solution[key], "entries"), with_decimal=False)
        ]
    }


def _scatter_working(each: Class, solution: Solution, detail: str) -> Working:
    key, rows = each.key("class_scatter"), solution[each.key("centered")]
    name, result, columns = symbol(solution, each.key("centered")), solution[key], mx.transpose(rows)
    size = len(columns)
    is_small = _is_small(rows, detail) and len(rows) <= (8 if detail == "steps" else 12)
    factors = Value(columns, "entries") * Value(rows, "entries") if is_small else None
    is_tiny = size == 1 or (detail == "full" and size == 2 and len(rows) <= 3)
    sums = product_by_entries(columns, rows) if is_tiny and is_small else None
    cells = [] if is_small else [(0, 0), (0, 1)][:size]
    if detail == "full" and not sums and size <= 12:
        cells = [(i, j) for i in range(size) for j in range(i, size)]

    def entry(i: int, j: int) -> Chain:
        terms = Series(rows, lambda row: Value(row[i]) ** 2 if i == j else Value(row[i]) * row[j])
        return Chain(Symbol(entry_name(name_of(solution, key), i, j), result[i][j]), terms, result[i][j])

    entries = [entry(*cell) for cell in cells]
    return {"entries": entries, "lines": [Chain(symbol(solution, key), name.T * name, factors, sums, result)]}


def _divisor_formula(setup: Setup, each: Class) -> Formula:
    size = indexed("n", each.number, setup.counts[each.position])
    return size - 1 if setup.within.unbiased else size


def _covariance_working(each: Class, solution: Solution, detail: str) -> Working:
    setup, key, scatter = solution.setup, each.key("class_covariance"), each.key("class_scatter")
    by_name = symbol(solution, scatter) / _divisor_formula(setup, each)
    divisor = class_divisor(setup, each)
    numbers = (
        one_over(divisor) * Value(solution[scatter]) if divisor > 1 and len(setup.features) <= 4 else None
    )
    return {"lines": [Chain(symbol(solution, key), by_name, numbers, solution[key])]}


def _rebuilt_working(each: Class, solution: Solution, detail: str) -> Working:
    setup, key, covariance = solution.setup, each.key("class_scatter"), each.key("class_covariance")
    by_name = _divisor_formula(setup, each) * symbol(solution, covariance)
    numbers = Value(class_divisor(setup, each)) * solution[covariance]
    return {"lines": [Chain(symbol(solution, key), by_name, numbers, solution[key])]}
