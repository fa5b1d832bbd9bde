"""Tests of whether the class means differ. They rest on the scatter sums, whatever the convention in force."""

from collections.abc import Iterator
from functools import partial
from math import prod
from typing import NamedTuple

import mpmath

from lda_steps.algebra import eigen
from lda_steps.algebra.inverse import determinant
from lda_steps.exact import ONE, Matrix, Rational, Scalar, Vector, ln, sqrt
from lda_steps.exact import matrices as mx
from lda_steps.exact.real import through_monotonic
from lda_steps.exact.roots import real_roots
from lda_steps.formula.building import added, indexed, multiplied
from lda_steps.formula.tree import Call, Chain, Symbol, Value, Working
from lda_steps.methods.fitting import SCATTER
from lda_steps.methods.setup import set_up
from lda_steps.methods.singular import kept_key
from lda_steps.methods.solution import Solution, Step
from lda_steps.problem import Problem


class ChiSquaredTest(NamedTuple):
    statistic: Scalar
    freedom: int

    @property
    def p_value(self) -> Scalar:
        def tail(value: float) -> object:
            return mpmath.gammainc(mpmath.mpf(self.freedom) / 2, max(value, 0) / 2, regularized=True)

        return through_monotonic(tail, self.statistic) if self.statistic else ONE

    @property
    def is_significant(self) -> bool:
        return self.p_value < Rational(5, 100)


def scatter_sums(solution: Solution) -> Solution:
    """The first steps again, under the default conventions and from the samples alone."""
    setup = solution.setup
    problem = Problem(
        classes=setup.problem.classes,
        features=setup.features,
        samples=setup.samples,
        membership=setup.membership,
    )
    plain = Solution(set_up(problem))
    for topic in SCATTER:
        plain.add(topic.steps(plain))
    return plain


def steps(solution: Solution) -> Iterator[Step]:
    plain = scatter_sums(solution)
    yield Step("scatter_sums", (), lambda: (plain[kept_key(plain, "S_B")], plain[kept_key(plain, "S_W")]))
    count = min(len(plain["kept"]), len(plain.setup.classes) - 1)
    yield Step("squared_correlations", ("scatter_sums",), partial(_squared_correlations, count))
    yield Step("wilks_lambda", ("scatter_sums",), _wilks_lambda, "significance", _working)
    yield Step(
        "pillai_trace", ("scatter_sums",), lambda pair: mx.trace(eigen.share_matrix(*pair)), "significance"
    )
    yield Step(
        "canonical_correlations",
        ("squared_correlations",),
        lambda each: tuple(map(sqrt, each)),
        "significance",
    )


def _squared_correlations(count: int, pair: tuple[Matrix, Matrix]) -> Vector:
    """λ_j/(1 + λ_j), found in a way that holds where λ_j is unbounded too."""
    return real_roots(eigen.characteristic_polynomial(eigen.share_matrix(*pair)))[:count]


def _wilks_lambda(pair: tuple[Matrix, Matrix]) -> Scalar:
    return determinant(pair[1]) / determinant(mx.matrix_combination((1, 1), pair))


def _working(solution: Solution, detail: str) -> Working:
    (between, within), squares = solution["scatter_sums"], solution["squared_correlations"]
    w, b, whole = Symbol("E", within), Symbol("H", between), mx.matrix_combination((1, 1), (between, within))
    wilks, pillai = solution["wilks_lambda"], solution["pillai_trace"]
    by_name = Call("det", w) / Call("det", w + b)
    lines = [
        Chain(Symbol("Λ", wilks), by_name, Value(determinant(within)) / determinant(whole), wilks),
        Chain(
            Symbol("V", pillai),
            added(indexed("r", j, r) ** 2 for j, r in enumerate(solution["canonical_correlations"], 1)),
            added(squares),
            pillai,
        ),
    ]
    samples, size, classes = len(solution.setup.samples), len(within), len(solution.setup.classes)
    factor = samples - 1 - Rational(size + classes, 2)
    factor_by_name = Symbol("n", samples) - 1 - (Symbol("p", size) + Symbol("C", classes)) / 2
    return {
        "sums": [Chain(w, within), Chain(b, between)],
        "eigenvalues": [
            Chain(indexed("ν", j, _eigenvalue(each)), _eigenvalue(each))
            for j, each in enumerate(squares, 1)
            if each != 1
        ],
        "correlations": [_correlation(number, square) for number, square in enumerate(squares, 1)],
        "factor": Chain(
            Symbol("f", factor), factor_by_name, Value(samples) - 1 - (Value(size) + classes) / 2, factor
        ),
        "tests": [_bartlett(factor, squares, start, size, classes) for start in range(len(squares))]
        if wilks
        else [],
        "lines": lines,
    }


def _eigenvalue(square: Scalar) -> Scalar:
    return square / (1 - square)


def _correlation(number: int, square: Scalar) -> Chain:
    eigenvalue = Value(_eigenvalue(square)) if square != 1 else None
    written = eigenvalue and Call("sqrt", eigenvalue / (Value(1) + eigenvalue))
    return Chain(indexed("r", number, sqrt(square)), written, Value(sqrt(square), "decimal"))


def _bartlett(factor: Rational, squares: Vector, start: int, size: int, classes: int) -> Working:
    """Whether the directions from `start` on separate the classes at all."""
    wilks = prod((1 - square for square in squares[start:]), start=ONE)
    test = ChiSquaredTest(-factor * ln(wilks), (size - start) * (classes - 1 - start))
    product = multiplied(Value(1) - square for square in squares[start:])
    lines = [
        Chain(indexed("Λ", start + 1, wilks), product, wilks),
        Chain(
            Symbol("χ^2", test.statistic),
            -(Value(factor) * Call("ln", wilks)),
            Value(test.statistic, "decimal"),
        ),
    ]
    return {"test": test, "lines": lines}
