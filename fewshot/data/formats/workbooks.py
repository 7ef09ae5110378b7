"""Writes a table as an Excel workbook, in which text is never a formula and nothing is cut at Excel's limits.

A text that is too long for a cell goes on in the next columns, and a table that is too long for a sheet on the next
sheets. Reading the workbook joins both again.
"""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fewshot.data.formats.jsonl import as_cell
from fewshot.errors import FewshotError

CREATOR = "clinical-fewshot"  # in the workbook's properties, which Excel keeps when it saves
MAX_ROWS = 1_048_576  # Excel's limits, for a sheet
_MAX_COLUMNS = 16_384
_CELL_LENGTH = 32_767  # in UTF-16 units, of which an emoji takes two
_EXACT_DIGITS = 15  # of a number
_NARROWEST, _WIDEST = 8, 60  # a column, in characters
_FILTER_BUTTON = 4  # characters of the header that it covers
_LONGEST_WRAPPED = 300  # characters; a longer text would make its row fill the screen
_LINE_HEIGHT = 15  # points
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"quote_prefix": True, "bold": True, "bg_color": "#E8EDF3", "bottom": 1},
    "text": {"quote_prefix": True},  # which keeps a cell as text even after the user has edited it
    "wrapped": {"quote_prefix": True, "text_wrap": True},
    "number": {},
    "boolean": {"num_format": '"TRUE";"TRUE";"FALSE"'},  # or LibreOffice shows 1 and 0
}
_CONTINUED = re.compile(r"(?s)(.*) \(continued \d+\)")

Cell = str | int | float | bool


@dataclass
class _Column:
    """One of the table's columns, as far as its values have been seen."""

    name: str
    longest: int = 0  # characters
    parts: int = 1  # the sheet's columns that it takes

    @property
    def titles(self) -> list[str]:
        return [self.name, *(f"{self.name} (continued {part})" for part in range(2, self.parts + 1))]

    @property
    def width(self) -> int:
        return min(max(self.longest + 2, len(self.name) + _FILTER_BUTTON, _NARROWEST), _WIDEST)


def write_workbook(path: Path, header: list[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """Write a table, with a frozen header and filters. The rows are never all in memory."""
    columns = [_Column(name) for name in header]
    # Beside the output, since the system's folder for temporary files is no place for notes.
    with TemporaryDirectory(dir=path.parent) as scratch, Path(scratch, "rows").open("w+", encoding="utf-8") as spool:
        # The header comes first but depends on the longest text, so the rows wait in a file.
        for row in rows:
            cells = [_parts(_cell(row.get(name))) for name in header]
            for column, parts in zip(columns, cells, strict=True):
                column.longest = max(column.longest, len(str(parts[0])))
                column.parts = max(column.parts, len(parts))
            spool.write(json.dumps(cells) + "\n")
        if sum(column.parts for column in columns) > _MAX_COLUMNS:
            raise FewshotError(f"The table has more than {_MAX_COLUMNS:,} columns, Excel's limit; write it as .csv.")
        spool.seek(0)
        _write_sheets(path, scratch, columns, map(json.loads, spool))


def rejoined(fields: Mapping[str, str]) -> dict[str, str]:
    """A row that was read from such a workbook, with each long text whole again."""
    whole: dict[str, str] = {}
    for name, value in fields.items():
        continued = _CONTINUED.fullmatch(name)
        if continued and continued[1].strip() in whole:
            whole[continued[1].strip()] += value
        else:
            whole[name] = value
    return whole


def _cell(value: Any) -> Cell:
    """A number stays one only if Excel holds it exactly. So a long id, and the user's 250.00, are text."""
    if isinstance(value, bool):
        return value
    if type(value) in (int, float) and abs(value) < 10**_EXACT_DIGITS and float(f"{value:.{_EXACT_DIGITS}g}") == value:
        return value
    return as_cell(value).encode("utf-8", "backslashreplace").decode()


def _parts(cell: Cell) -> Sequence[Cell]:
    if not isinstance(cell, str) or len(cell.encode("utf-16-le")) <= 2 * _CELL_LENGTH:
        return [cell]
    length = _CELL_LENGTH if max(cell) <= "\uffff" else _CELL_LENGTH // 2
    return [cell[start : start + length] for start in range(0, len(cell), length)]


def _write_sheets(path: Path, scratch: str, columns: list[_Column], rows: Iterator[list[list[Cell]]]) -> None:
    from xlsxwriter import Workbook

    book = Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
    book.set_properties(
        {"author": CREATOR, "created": datetime(2000, 1, 1)}
    )  # so that the same rows give the same bytes
    formats = {name: book.add_format({"align": "left", "valign": "top"} | style) for name, style in _STYLES.items()}
    sheet, row_number = _add_sheet(book, columns, formats["title"]), 0
    for cells in rows:
        if row_number == MAX_ROWS - 1:
            sheet, row_number = _add_sheet(book, columns, formats["title"]), 0
        row_number += 1
        padded: list[Cell] = []
        for column, parts in zip(columns, cells, strict=True):
            padded += parts + [""] * (column.parts - len(parts))
        _write_row(sheet, row_number, padded, formats)
    for sheet in book.worksheets():
        sheet.autofilter(0, 0, sheet.dim_rowmax, sheet.dim_colmax)
    book.close()


def _add_sheet(book: Any, columns: list[_Column], title_format: Any) -> Any:
    sheet = book.add_worksheet()
    titles = [(title, column.width) for column in columns for title in column.titles]
    for column_number, (title, width) in enumerate(titles):
        sheet.set_column(column_number, column_number, width)
        sheet.write_string(0, column_number, str(_cell(title)), title_format)
    sheet.freeze_panes(1, 1)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # ids such as 007 are text on purpose
    return sheet


def _write_row(sheet: Any, row_number: int, cells: list[Cell], formats: dict[str, Any]) -> None:
    most_lines = 1
    for column_number, cell in enumerate(cells):
        if not isinstance(cell, str):
            sheet.write(row_number, column_number, cell, formats["boolean" if isinstance(cell, bool) else "number"])
        elif cell:
            lines = len(textwrap.wrap(cell, _WIDEST)) if _WIDEST < len(cell) <= _LONGEST_WRAPPED else 1
            sheet.write_string(row_number, column_number, cell, formats["wrapped" if lines > 1 else "text"])
            most_lines = max(most_lines, lines)
    if most_lines > 1:  # LibreOffice would not make the row taller by itself
        sheet.set_row(row_number, most_lines * _LINE_HEIGHT)
