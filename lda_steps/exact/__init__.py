"""Exact numbers: fractions, and irrational numbers that yield any number of digits on demand."""

from lda_steps.exact.rational import HALF, ONE, ZERO, Rational, RationalMatrix, RationalVector

__all__ = ["HALF", "ONE", "ZERO", "Rational", "RationalMatrix", "RationalVector"]
