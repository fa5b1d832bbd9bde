"""The numbers in a table's feature columns."""

import re

from lda_steps import progress
from lda_steps.errors import InputError
from lda_steps.exact import Rational, RationalMatrix
from lda_steps.reading.grid import is_numeric
from lda_steps.reading.labels import is_missing
from lda_steps.reading.layout import Column, Table
from lda_steps.reading.literals import read_plain_number
from lda_steps.reading.messages import quoted

_THOUSANDS = r"[-+−]?[1-9]\d{0,2},\d{3}"


def read_samples(table: Table, features: list[Column]) -> RationalMatrix:
    """One row of numbers for each sample."""
    numbers: dict[str, Rational] = {}  # Measurements repeat, and each spelling is read once.
    for column in progress.track(features, "Reading features"):
        for cell in column.distinct:
            if cell not in numbers:
                try:
                    numbers[cell] = _number(cell)
                except InputError as error:
                    raise error.within(table.place(column, column.cells.index(cell))) from None
    return tuple(zip(*(map(numbers.__getitem__, column.cells) for column in features), strict=True))


def decimal_comma(table: Table, features: list[Column], has_semicolons: bool) -> str | None:
    """A cell with a decimal comma, if the table has those. A mark that could part thousands is refused."""
    commas = [(each, cell) for each in features for cell in each.distinct if "," in cell and is_numeric(cell)]
    if not commas:
        return None
    column, cell = commas[0]
    place = table.place(column, column.cells.index(cell))
    points = (other for each in features for other in each.distinct if "." in other and is_numeric(other))
    if point := next(points, None):
        cause = f"{quoted(cell)} has a comma, but {quoted(point)} has a point"
        raise InputError(
            cause, place=place, mend="Use one decimal mark throughout, and none between thousands"
        )
    if not has_semicolons and all(re.fullmatch(_THOUSANDS, each) for _, each in commas):
        whole, decimal = cell.replace(",", ""), cell.replace(",", ".")
        raise InputError(
            f"{quoted(cell)} may be {whole} or {decimal}", place=place, mend="Write it as one of those"
        )
    return cell


def _number(cell: str) -> Rational:
    number = read_plain_number(cell.replace(",", "."))
    if number is not None:
        return number
    if is_missing(cell):
        cause = f"{quoted(cell)} stands in place of a number" if cell else "the cell is empty"
        raise InputError(cause, mend="Fill in the value, or delete the sample")
    mend = "Write it as 1250, -0.5 or 1/3, with no unit and no mark between thousands"
    if not re.search(r"\d", cell):
        mend = "Write a number there, or name the features to use with --features"
    raise InputError(f"{quoted(cell)} is not a number", mend=mend)
