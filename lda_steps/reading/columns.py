"""What a column is, by its header and its cells: a feature, a sample number, or text."""

import re
from itertools import pairwise

from lda_steps.errors import InputError
from lda_steps.reading.grid import count_numeric
from lda_steps.reading.labels import header_word, is_class_header, is_missing
from lda_steps.reading.layout import Column, Table
from lda_steps.reading.margins import is_counting
from lda_steps.reading.messages import quoted, suggestion

_IDENTIFIER = re.compile(
    r"(?:sample|obs|observation|subject|patient|student|case|instance|example|record|serial|roll|row|s|sl|sr)"
    r"(?:id|no|nr|num|number|index|name|names)|id|name|names|date|timestamp|unnamed\d*"
)
# These head a sample number or a measurement (NO is a gas), and the cells decide.
_MAYBE_IDENTIFIER = re.compile(
    r"sample|samples|obs|observation|subject|patient|student|case|instance|example|record|serial|roll|row"
    r"|no|nr|num|number|index|idx|point|datapoint|item|pattern|object|person|sn|i|j|k|n"
)
_CHANCE_RUN = 10  # A real feature may well run 1, 2, ... this far.
_SAMPLE_CELLS = 200


def named_column(table: Table, name: str) -> Column:
    """The column with this header, or else this number or letter, or `first` or `last`."""
    columns = table.columns
    found = [each for each in columns if each.header == name]
    found = found or [each for each in columns if each.header.casefold() == name.casefold()]
    found = found or [each for each in columns if name in (str(each.number), table.position(each))]
    found = found or {"first": columns[:1], "last": columns[-1:]}.get(name, [])
    if len(found) > 1:
        raise InputError(f"two {table.noun}s are headed {quoted(name)}", mend="Rename one")
    if not found:
        known = [each.header or table.position(each) for each in columns]
        raise InputError(f"there is no {table.noun} {quoted(name)}", mend=suggestion(name, known))
    return found[0]


def coordinates(column: Column) -> list[Column]:
    """A column of points such as (1, 2) is one column for each coordinate; any other stays as it is."""
    if not all(cell.startswith(("(", "[")) and cell.endswith((")", "]")) for cell in column.distinct):
        return [column]
    points = [[part.strip() for part in cell[1:-1].split(",")] for cell in column.cells]
    if len({len(point) for point in points}) > 1 or len(points[0]) < 2 or is_class_header(column.header):
        return [column]
    return [column._replace(header="", is_corner=False).holding(cells) for cells in zip(*points, strict=True)]


def is_text(column: Column) -> bool:
    """Whether words outnumber numbers."""
    cells = [cell for cell in column.cells[:: len(column.cells) // _SAMPLE_CELLS + 1] if not is_missing(cell)]
    return count_numeric(cells) * 2 < len(cells)


def is_only_words(column: Column) -> bool:
    """Whether nothing in a column could be a measurement, not even a mistyped or a missing one."""
    if any(re.match(r"\W{0,3}\d|(?:[A-Z]{3} |R\$ ?)\d|\W?inf", cell) for cell in column.distinct):
        return False
    return not all(map(is_missing, column.distinct)) or column.distinct == ("",)


def is_identifier(column: Column) -> bool:
    """Whether the header and the cells together show that a column only names or numbers the samples."""
    word, count = header_word(column.header), len(column.cells)
    if _IDENTIFIER.fullmatch(word) or re.search(r"(?:[ _.-](?i:id)|[a-z]I[dD])$", column.header):
        if is_text(column):
            return len(column.distinct) * 2 > count
        return not any(re.fullmatch(r"\d*[.,]\d*[1-9]\d*", cell) for cell in column.distinct)  # A diameter.
    if column.is_corner or column.header in ("#", "№"):
        return len(column.distinct) == count and (is_text(column) or all(map(str.isdecimal, column.cells)))
    if _MAYBE_IDENTIFIER.fullmatch(word):
        return (len(column.distinct) == count and is_text(column)) or _numbers_samples(column, len(word) > 5)
    return not column.header and column.number == 1 and count > _CHANCE_RUN and is_counting(column.cells)


def _numbers_samples(column: Column, may_skip: bool) -> bool:
    """Whether the cells count up, maybe afresh in each class; or, if they `may_skip`, merely all differ."""
    if not all(cell.removesuffix(".").isdecimal() and len(cell) < 20 for cell in column.distinct):
        return False
    numbers = [int(cell.removesuffix(".")) for cell in column.cells]
    if len(column.distinct) == len(numbers):
        return may_skip or max(numbers) - min(numbers) == len(numbers) - 1
    start = numbers[0]
    return start <= 1 and max(numbers) > 1 and all(b in (a + 1, start) for a, b in pairwise(numbers))
