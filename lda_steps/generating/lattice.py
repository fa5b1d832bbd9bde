"""Vectors of whole numbers. The search runs on these, with coordinates doubled so that halves are whole."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from math import gcd
from operator import mul
from typing import TypeAlias

from lda_steps.exact import RationalVector
from lda_steps.exact.matrices import smallest_integers

Whole: TypeAlias = tuple[int, ...]


def inner(left: Iterable[int], right: Iterable[int]) -> int:
    return sum(map(mul, left, right))


def weighted(weights: Iterable[int], vector: Iterable[int]) -> Whole:
    return tuple(map(mul, weights, vector))


def size_of(vector: Iterable[int]) -> int:
    """The largest entry, whatever its sign."""
    return max(map(abs, vector))


def in_proportion(vector: RationalVector) -> Whole:
    """The smallest whole numbers in the same proportions."""
    return tuple(int(entry) for entry in smallest_integers(vector))


def shortest(vector: Sequence[int]) -> Whole:
    divisor = gcd(*vector) or 1
    return tuple(entry // divisor for entry in vector)


@cache
def small_directions(length: int, largest: int) -> tuple[Whole, ...]:
    """Every direction whose entries are at most `largest`, once each."""
    vectors = product(range(-largest, largest + 1), repeat=length)
    return tuple(vector for vector in vectors if gcd(*vector) == 1 and vector > (0,) * length)
