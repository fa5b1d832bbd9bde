"""From values to positions, with round ticks."""

import math
from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

FINEST_RANGE = 1e-11  # Relative to the values; floats cannot draw a narrower one.


class Range(NamedTuple):
    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float], margin: float) -> "Range":
        ordered = sorted(values)
        tight = cls(ordered[0], ordered[-1])
        return tight.resized(tight.size * (1 + 2 * margin) or abs(tight.low) or 1)

    @property
    def size(self) -> float:
        return self.high - self.low

    def resized(self, size: float) -> "Range":
        middle = (self.low + self.high) / 2
        size = max(size, abs(middle) * FINEST_RANGE)
        return Range(middle - size / 2, middle + size / 2)


class Scale(NamedTuple):
    values: Range
    start: float  # The position of the lowest value.
    end: float

    def position(self, value: float) -> float:
        return self.start + (value - self.values.low) / self.values.size * (self.end - self.start)

    def ticks(self, room: Callable[[str], float]) -> list[tuple[float, str]]:
        """Positions and labels, at the finest round step that gives each label the room it needs."""
        low, high = self.values
        exponents = count(math.floor(math.log10(high - low)) - 1)
        steps = ((digit * 10.0**exponent, exponent) for exponent in exponents for digit in (1, 2, 5))
        while True:
            step, exponent = next(steps)
            values = [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
            labels = [_label(value, exponent) for value in values]
            if len(values) < 2 or max(map(room, labels)) <= abs(self.end - self.start) * step / (high - low):
                return list(zip(map(self.position, values), labels, strict=True))


def _label(value: float, exponent: int) -> str:
    text = f"{value:.{max(0, -exponent)}f}" if -7 < exponent < 7 else f"{value:.13g}"
    return text.replace("-", "−")
