"""A step's value, which is a number or nested tuples of them, taken cell by cell."""

from collections.abc import Callable
from typing import Any, TypeAlias

from lda_steps.exact import ONE, Rational, Real
from lda_steps.exact.rounding import approximate
from lda_steps.reading.answer_values import INFINITY

Path: TypeAlias = tuple[int, ...]  # The indices that lead to a cell; none for a lone number.

# What a rule raises where a student's values, or a mistaken rule's, lead nowhere.
NO_RESULT = (ArithmeticError, LookupError, ValueError, StopIteration)


def cells_of(value: Any, path: Path = ()) -> dict[Path, Rational]:
    if not isinstance(value, tuple):
        return {path: value}
    if value and not isinstance(value[0], tuple):
        return {(*path, index): entry for index, entry in enumerate(value)}
    return {
        key: cell for index, each in enumerate(value) for key, cell in cells_of(each, (*path, index)).items()
    }


def mapped(value: Any, change: Callable[[Path, Rational], Any], path: Path = ()) -> Any:
    if not isinstance(value, tuple):
        return change(path, value)
    return tuple([mapped(each, change, (*path, index)) for index, each in enumerate(value)])


def with_cells(value: Any, cells: dict[Path, Rational]) -> Any:
    return mapped(value, cells.get)


def in_fractions(value: Any) -> Any:
    """No answer is written to 16 digits, and fractions keep every later rule quick."""
    if isinstance(value, tuple):
        return tuple([each if type(each) is Rational else in_fractions(each) for each in value])
    return INFINITY if value is None else approximate(value) if isinstance(value, Real) else ONE * value
