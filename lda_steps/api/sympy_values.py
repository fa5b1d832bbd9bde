"""The results as SymPy objects."""

from collections.abc import Mapping
from typing import Any

import sympy

from lda_steps.exact import Rational, Real, rounded
from lda_steps.exact.roots import Root
from lda_steps.exact.rounding import magnitude
from lda_steps.exact.symbolic import exact_text

_FLOAT_DIGITS = 30
# Sequences that are no vector or matrix, and so stay lists.
_LISTS = frozenset(
    [
        *(
            "char_poly",
            "eigenvalues",
            "directions",
            "unit_directions",
            "original_directions",
            "J",
            "explained",
            "points",
        ),
        *("loo_accuracy", "canonical_correlations", "pca_eigenvalues", "pca_directions"),
    ]
)


def as_sympy(key: str, value: Any) -> Any:
    if isinstance(value, list) or (isinstance(value, tuple) and key in _LISTS):
        return [_converted(each) for each in value]
    return _converted(value)


def _converted(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: as_sympy(key, each) for key, each in value.items()}
    if isinstance(value, tuple):
        return sympy.Matrix(
            [[_number(entry) for entry in row] if isinstance(row, tuple) else _number(row) for row in value]
        )
    return value if isinstance(value, str) else _number(value)


def _number(value: Rational | Real | float) -> Any:
    if isinstance(value, float):
        return sympy.oo
    if not isinstance(value, Real):
        return sympy.Rational(int(value.numerator), int(value.denominator))
    if isinstance(value, Root):
        return sympy.CRootOf(
            sympy.Poly(list(map(_number, value.field.modulus)), sympy.Symbol("x")), value.field.position
        )
    text = exact_text(value)
    if text is not None:
        return sympy.sympify(text)  # The text is this program's own, never a user's.
    return sympy.Float(
        _number(rounded(value, _FLOAT_DIGITS - magnitude(value))) if value else 0, _FLOAT_DIGITS
    )
