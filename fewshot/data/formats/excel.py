"""Excel workbooks, with each cell as the sheet shows it."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from fewshot.data.formats.columns import Columns, fold
from fewshot.data.formats.decoding import open_bytes
from fewshot.data.formats.header import Row, header_of, table_records, top_of
from fewshot.data.formats.records import Record
from fewshot.data.formats.tally import Changes
from fewshot.errors import FewshotError

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def excel_records(path: Path, columns: Columns, changes: Changes) -> Iterator[Record]:
    """The visible sheets whose header fits best are read in order; a cover sheet or a legend is not."""
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # they concern styles, and some quote a cell
    with open_bytes(path) as file:
        try:
            book = load_workbook(file, read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            headers = [header_of(top_of(_rows(path, sheet)), columns) for sheet in sheets]
            rank = max(header.rank for header in headers)
            chosen = [sheet for sheet, header in zip(sheets, headers, strict=True) if header.rank == rank]
            if rank > 0 and len({frozenset(map(fold, h.cells)) - {""} for h in headers if h.rank == rank}) > 1:
                raise FewshotError(f"{path} has notes on several sheets with different columns; save one on its own.")
            changes["sheets skipped as hidden or without the notes' columns"] += len(book.worksheets) - len(chosen)
            changes["sheets read as one table"] += len(chosen) if len(chosen) > 1 else 0
            for sheet in chosen:
                yield from table_records(_unmerged(_rows(path, sheet), sheet, changes), columns, changes, ragged=True)
        except FewshotError:
            raise
        except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
            raise FewshotError(f"{path} is damaged or is not an Excel workbook; save it as .xlsx or CSV.") from None


def _rows(path: Path, sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state too small a size, which would cut the table short
    place = f"{path}, sheet {sheet.parent.worksheets.index(sheet) + 1}"
    for number, cells in enumerate(sheet.iter_rows(), 1):
        yield f"{place}, row {number}", [_shown(cell) for cell in cells]


def _unmerged(rows: Iterator[Row], sheet: Any, changes: Changes) -> Iterator[Row]:
    """A label or a patient that is merged down over several rows belongs to each of them."""
    from openpyxl.utils import range_boundaries

    ranges, formulas, tail = set(), set(), b""
    with sheet._get_source() as source:  # openpyxl does not report either while it streams
        while block := source.read(1 << 20):
            ranges.update(_MERGED.findall(tail + block))
            formulas.update(_UNCALCULATED.findall(tail + block))
            tail = block[-1000:]
    changes["formulas read as empty; open the workbook in Excel and save it, to calculate them"] += len(formulas)
    starts = defaultdict(list)
    for column, first, _, last in (range_boundaries(name.decode()) for name in ranges):
        starts[first].append((column - 1, last))
    running: list[tuple[int, int, str]] = []
    for number, (where, cells) in enumerate(rows, 1):
        running = [(at, last, value) for at, last, value in running if number <= last]
        for at, _, value in running if any(cells) else []:
            cells += [""] * (at + 1 - len(cells))
            cells[at] = value
        running += [(at, last, cells[at]) for at, last in starts.get(number, []) if at < len(cells)]
        yield where, cells


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":  # an error such as #N/A is no label
        return ""
    if isinstance(value, str):  # Excel writes a carriage return as _x000D_
        return re.sub(r"_x(00[01][0-9A-F])_", lambda escape: chr(int(escape[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return str(value)
    # Codes such as 007 and 250.00 are stored as 7 and 250, with a format that pads them.
    if padded := re.fullmatch(r"[#,]*(0+)(?:\.(0+))?(?:_.)?", cell.number_format.split(";")[0]):
        decimals = len(padded[2] or "")
        if round(value, decimals) == value:  # rounding would lose what the cell holds
            return f"{value:0{len(padded[1]) + decimals + bool(decimals)}.{decimals}f}"
    return str(value) if isinstance(value, int) else f"{value:.15g}"
