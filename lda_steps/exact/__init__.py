"""Exact numbers: fractions, and irrational numbers that yield any number of digits on demand."""

from lda_steps.exact.matrices import Matrix, Vector
from lda_steps.exact.rational import HALF, ONE, ZERO, Rational, RationalMatrix, RationalVector
from lda_steps.exact.real import Real, Scalar, dot, exp, ln, sign, simplified, sqrt, total
from lda_steps.exact.rounding import rounded

__all__ = [
    "HALF",
    "ONE",
    "ZERO",
    "Matrix",
    "Rational",
    "RationalMatrix",
    "RationalVector",
    "Real",
    "Scalar",
    "Vector",
    "dot",
    "exp",
    "ln",
    "rounded",
    "sign",
    "simplified",
    "sqrt",
    "total",
]
