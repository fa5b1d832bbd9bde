"""The filters with which a template chooses how a value looks."""

from collections.abc import Callable, Mapping

from lda_steps.exact import Scalar, Vector
from lda_steps.formula.tree import Chain, Formula, Quantity, Symbol, Value


def boxed(chain: Chain) -> Formula:
    """The chain with a box round its result."""
    return Chain(*chain.sides, boxed=True, with_decimal=chain.with_decimal)


def result(chain: Chain) -> Formula:
    """The name and the value, without the working between them."""
    return Chain(chain.sides[0], chain.sides[-1], with_decimal=chain.with_decimal)


def point(vector: Vector) -> Formula:
    return Value(vector, "point")


def decimal(value: Quantity) -> Formula:
    return Value(value, "decimal")


def percent(share: Scalar) -> Formula:
    return Value(share * 100, "decimal") * Symbol("%")


def symbol(name: str) -> Formula:
    """A definition from the table of conventions."""
    return Symbol(name)


FILTERS: Mapping[str, Callable[..., object]] = {
    each.__name__: each for each in (boxed, result, point, decimal, percent, symbol)
}
