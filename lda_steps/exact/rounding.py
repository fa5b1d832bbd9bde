"""Decimal places, found exactly: a half goes away from zero, so 1.625 is 1.63."""

from math import floor, log10

from lda_steps.exact.rational import HALF, Rational
from lda_steps.exact.real import Real, Scalar, sign

_LOG10_OF_2 = log10(2)


def power_of_ten(exponent: int) -> Rational:
    return Rational(10) ** exponent


def rounded(value: Scalar, places: int) -> Rational:
    """The value to so many decimal places."""
    scale, side = power_of_ten(places), sign(value)
    return side * _floor(value * (scale * side) + HALF) / scale


def approximate(value: Scalar) -> Rational:
    """A fraction as it is, and any other number to some 16 significant digits."""
    return Rational(*float(value).as_integer_ratio()) if isinstance(value, Real) else value


def decimal_places(value: Rational) -> int | None:
    """How many places its decimal has; None if it does not end."""
    denominator = int(value.denominator)
    twos = (denominator & -denominator).bit_length() - 1
    rest, fives = denominator >> twos, 0
    while rest % 5 == 0:
        rest, fives = rest // 5, fives + 1
    return max(twos, fives) if rest == 1 else None


def magnitude(value: Scalar) -> int:
    """The e with 10ᵉ ≤ |value| < 10ᵉ⁺¹, for a value that is not zero."""
    size = abs(value)
    if isinstance(size, Real):
        binary = next(low.bit_length() - bits for low, high, bits in size.refinements() if 2 * low > high)
    else:
        binary = size.numerator.bit_length() - size.denominator.bit_length()
    exponent = floor(binary * _LOG10_OF_2) + 1
    while size < power_of_ten(exponent):
        exponent -= 1
    return exponent


def _floor(value: Scalar) -> int:
    if not isinstance(value, Real):
        return int(value.numerator // value.denominator)
    low, high = next(
        (low >> bits, high >> bits) for low, high, bits in value.refinements() if (high - low) >> bits == 0
    )
    return int(high if low == high or value >= high else low)
