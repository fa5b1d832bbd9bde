"""SymPy's fractions."""

from typing import TYPE_CHECKING, TypeAlias

from sympy import QQ

if TYPE_CHECKING:
    # SymPy picks the class at run time; this one has the same interface, with types.
    from fractions import Fraction as Rational
else:
    Rational = QQ.dtype

RationalVector: TypeAlias = tuple[Rational, ...]
RationalMatrix: TypeAlias = tuple[RationalVector, ...]

ZERO, ONE, HALF = Rational(0), Rational(1), Rational(1, 2)

__all__ = ["HALF", "ONE", "ZERO", "Rational", "RationalMatrix", "RationalVector"]
