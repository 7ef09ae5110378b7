"""Excel workbooks, with each cell as the sheet shows it."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from fewshot.data.formats.columns import fold
from fewshot.data.formats.decoding import InputFile
from fewshot.data.formats.formulas import unguard
from fewshot.data.formats.header import Row, find_header, table_records, top_rows
from fewshot.data.formats.limits import check_size
from fewshot.data.formats.records import Record, is_prediction
from fewshot.data.formats.request import ReadRequest
from fewshot.data.formats.tally import Changes
from fewshot.data.formats.workbooks import CREATOR, MAX_ROWS, rejoined
from fewshot.errors import FewshotError

_MAX_COLUMNS = 2_000
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
# Excel writes a carriage return as _x000D_, and the underscore of a text that looks like such an escape as _x005F_.
_ESCAPED_CONTROL = re.compile(r"_x((?i:00[01][0-9A-F]|005F|FFF[EF]))_")  # LibreOffice uses lower case
_PADDING_FORMAT = re.compile(r"[#,]*(0+)(?:\.(0+))?(?:_.)?")


class MergedCell(NamedTuple):
    """A cell that is merged down over the rows below it."""

    column: int
    last_row: int
    value: str = ""


def excel_records(file: InputFile, request: ReadRequest) -> Iterator[Record]:
    """The rows of the sheets that hold notes, in order."""
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # they concern styles, and some quote a cell
    with file.open_bytes() as stream:
        try:
            unpacked_size = sum(member.file_size for member in ZipFile(stream).infolist())
            check_size(unpacked_size, file.path, "save it as CSV, which has none")
            book = load_workbook(stream, read_only=True, data_only=True)
            for sheet, names in _note_sheets(file.path, book, request):
                rows = _unmerged(_rows(file.path, sheet), _merged_cells(sheet, request.changes))
                if book.properties.creator == CREATOR:
                    for record in table_records(rows, request, ragged=True):
                        yield record._replace(fields=rejoined(record.fields))
                    continue
                if is_prediction(names):  # opened from CSV, with the apostrophes that guard it
                    rows = (Row(where, [unguard(cell) for cell in cells]) for where, cells in rows)
                yield from table_records(rows, request, ragged=True)
        except FewshotError:
            raise
        except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
            raise FewshotError(
                f"{file.path} is damaged or is not an Excel workbook; save it as .xlsx or CSV."
            ) from None


def _note_sheets(path: Path, book: Any, request: ReadRequest) -> list[tuple[Any, list[str]]]:
    """The visible sheets whose header fits best, each with its header. A cover sheet or a legend is not among them."""
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    headers = [find_header(top_rows(_rows(path, sheet)), request.columns) for sheet in visible]
    best_rank = max(header.rank for header in headers)
    chosen = [(sheet, header.cells) for sheet, header in zip(visible, headers, strict=True) if header.rank == best_rank]
    layouts = {frozenset(map(fold, names)) - {""} for _, names in chosen}
    if best_rank > 0 and len(layouts) > 1:
        raise FewshotError(f"{path} has notes on several sheets with different columns; save one on its own.")
    request.changes["sheets skipped as hidden or without the notes' columns"] += len(book.worksheets) - len(chosen)
    if len(chosen) > 1:
        request.changes["sheets read as one table"] += len(chosen)
    return chosen


def _rows(path: Path, sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state too small a size, which would cut the table short
    place = f"{path}, sheet {sheet.parent.worksheets.index(sheet) + 1}"
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > MAX_ROWS or any(cell.value is not None for cell in cells[_MAX_COLUMNS:]):
            limit = f"{MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns"
            raise FewshotError(f"{place} is past the limit of {limit}; save the notes' columns on their own.")
        yield Row(f"{place}, row {number}", [_shown(cell) for cell in cells[:_MAX_COLUMNS]])


def _merged_cells(sheet: Any, changes: Changes) -> dict[int, list[MergedCell]]:
    """The merged cells by their first row. The same pass counts the formulas that have no value."""
    from openpyxl.utils import range_boundaries

    ranges, formulas, overlap = set(), set(), b""
    with sheet._get_source() as source:  # openpyxl does not report either while it streams
        while block := source.read(1 << 20):
            ranges.update(_MERGED.findall(overlap + block))
            formulas.update(_UNCALCULATED.findall(overlap + block))
            overlap = block[-1000:]
    changes["formulas read as empty; open the workbook in Excel and save it, to calculate them"] += len(formulas)
    merged = defaultdict(list)
    for name in ranges:
        first_column, first_row, _, last_row = range_boundaries(name.decode())
        merged[first_row].append(MergedCell(first_column - 1, last_row))
    return merged


def _unmerged(rows: Iterator[Row], merged: dict[int, list[MergedCell]]) -> Iterator[Row]:
    """A label or a patient that is merged down over several rows belongs to each of them."""
    from_above: list[MergedCell] = []
    for number, (where, cells) in enumerate(rows, 1):
        from_above = [cell for cell in from_above if number <= cell.last_row]
        if any(cells):
            for cell in from_above:
                cells += [""] * (cell.column + 1 - len(cells))
                cells[cell.column] = cell.value
        for cell in merged.get(number, []):
            if cell.column < len(cells):
                from_above.append(cell._replace(value=cells[cell.column]))
        yield Row(where, cells)


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":  # an error such as #N/A is no label
        return ""
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda escape: chr(int(escape[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, int | float):
        return _shown_number(value, cell.number_format)
    return str(value)


def _shown_number(number: float, number_format: str) -> str:
    """Codes such as 007 and 250.00 are stored as 7 and 250, with a format that pads them."""
    padding = _PADDING_FORMAT.fullmatch(number_format.split(";")[0])
    if padding:
        digits, decimals = len(padding[1]), len(padding[2] or "")
        width = digits + 1 + decimals if decimals else digits
        if round(number, decimals) == number:  # rounding would lose what the cell holds
            return f"{number:0{width}.{decimals}f}"
    return str(number) if isinstance(number, int) else f"{number:.15g}"
