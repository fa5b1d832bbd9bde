"""The most that is read. Each limit is checked before the work that it guards."""

from typing import NamedTuple

from lda_steps.errors import InputError


class Limit(NamedTuple):
    """The most of something, and what to do about more."""

    most: int
    name: str
    mend: str

    def check(self, count: int) -> None:
        """Refuse a count beyond the limit."""
        if count > self.most:
            raise self.exceeded()

    def exceeded(self) -> InputError:
        """The error that names this limit."""
        return InputError(f"this is beyond the limit of {self.name.format(self.most)}", mend=self.mend)


BYTES = Limit(10 * 2**20, "10 MB a file", "Keep fewer samples or columns")
SAMPLES = Limit(50_000, "{:,} samples", "Keep fewer samples")
FEATURES = Limit(40, "{} features", "Keep fewer; --features picks a table's columns")
CLASSES = Limit(30, "{} classes", "Keep fewer classes; --label names a table's class column")
DIGITS = Limit(30, "{} digits a number", "Round the number")
EXPONENT = Limit(30, "±{} for an exponent", "Measure in other units")
NESTING = Limit(20, "{} levels of nesting", "Use fewer brackets, signs or powers inside one another")

ROOM_FOR_THE_REST = 2000  # Titles, comments, settings and statistics, beside the most samples.


def check_lists(text: str) -> None:
    """Refuse, before it is parsed, a text with more brackets or commas than the most samples need."""
    rows = max(text.count(mark) for mark in "([;")
    SAMPLES.check(rows - ROOM_FOR_THE_REST)
    rows += text.count("\n") + text.count("\\\\")
    SAMPLES.check(text.count(",") - rows * FEATURES.most - ROOM_FOR_THE_REST)
