"""Exact numbers as text that `sympy.sympify` reads."""

from lda_steps.exact.forms import UNIT, Polynomial, Term, fractions_in
from lda_steps.exact.rational import Rational
from lda_steps.exact.real import Scalar, printable_form

# Python will not read a longer integer than 4,300 digits, which is about this many bits.
_LONGEST_BITS = 14_000


def exact_text(value: Scalar) -> str | None:
    """None where there is no closed form in fractions, square roots and logarithms, or it is too long to read."""
    form = printable_form(value)
    if form is None:
        return None
    parts = fractions_in(form)
    if any(max(abs(part.numerator), part.denominator).bit_length() > _LONGEST_BITS for part in parts):
        return None
    return " + ".join(map(_term, form)).replace("+ -", "- ") or "0"


def _term(term: Term) -> str:
    radicand = term.field.radicand if term.field else None
    factors = [_surd(term.factor, radicand)]
    if term.radicand != UNIT:
        factors.append(f"sqrt({_surd(term.radicand, radicand)})")
    if term.logarithm:
        factors.append(f"log({term.logarithm})")
    if len(factors) > 1 and len(term.factor) > 1:
        factors[0] = f"({factors[0]})"
    return "*".join(factors).removeprefix("1*")


def _surd(coefficients: Polynomial, radicand: Rational | None) -> str:
    if len(coefficients) == 1:
        return str(coefficients[0])
    multiple, whole = coefficients
    root = f"{multiple}*sqrt({radicand})".removeprefix("1*")
    return f"{whole} + {root}" if whole else root
