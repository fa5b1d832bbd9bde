"""A table as cells of text, before anything is known of its header or its columns."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from lda_steps.problem import Note
from lda_steps.reading import limits
from lda_steps.reading.literals import is_plain_number

_ROOM_ABOVE = 1000  # For titles and comments, beyond the limit on samples.


class Row(NamedTuple):
    """Cells without spaces around them, and the row's number where it came from."""

    number: int
    cells: Sequence[str]


class Grid(NamedTuple):
    """The rows of a table, and what their origin tells about them."""

    rows: list[Row]
    origin: Literal["text", "semicolons", "spaces", "workbook", "python"]
    header: Sequence[str] | None = None  # Where it is known not to be a row.
    notes: tuple[Note, ...] = ()


def filled_rows(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """The rows that hold anything. Reading stops as soon as there are too many."""
    kept = []
    for number, cells in rows:
        if len(cells) > limits.SAMPLES.most + _ROOM_ABOVE or len(kept) > limits.SAMPLES.most + _ROOM_ABOVE:
            raise limits.SAMPLES.exceeded()
        if any(stripped := tuple(map(str.strip, cells))):
            kept.append(Row(number, stripped))
    return kept


def is_numeric(cell: str) -> bool:
    """Whether a cell is one number, with a decimal point or a decimal comma."""
    return is_plain_number(cell.replace(",", "."))


def count_numeric(cells: Iterable[str]) -> int:
    """How many of the cells are numbers."""
    return sum(map(is_numeric, cells))
