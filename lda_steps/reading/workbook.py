"""A spreadsheet's first sheet of numbers becomes a grid."""

import io
from collections.abc import Sequence

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lda_steps.errors import InputError
from lda_steps.problem import Note
from lda_steps.reading.grid import Grid, Row, filled_rows, is_numeric


def grid_in_workbook(content: bytes) -> Grid:
    """The cells of the first visible sheet that has a table of numbers."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [
            sheet.name
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        loaded = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        sheets = [sheet for sheet in loaded if sheet.start is not None]
    except CalamineError:
        mend = "Open it in a spreadsheet program and save it as .xlsx, without a password"
        raise InputError("this is not a workbook that can be read", mend=mend) from None
    for sheet in sheets:
        rows = _rows(sheet)
        if sum(any(map(is_numeric, row.cells)) for row in rows[:100]) > 1 or len(sheets) == 1:
            others = [other.name for other in sheets if other is not sheet]
            notes = (Note("sheet", {"name": sheet.name, "others": others}),) if others else ()
            return Grid(rows, "workbook", notes=notes)
    raise InputError("no sheet has a table of numbers", mend="Put the samples on the first sheet, one a row")


def _rows(sheet: CalamineSheet) -> list[Row]:
    cells: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    return filled_rows((number, [_text(cell) for cell in row]) for number, row in enumerate(cells, 1))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # The digits that a spreadsheet keeps and shows: 0.1 is 1/10.
    return str(getattr(cell, "value", cell))  # An error has its text, as #DIV/0!, there.
