"""CSV and TSV: read with any usual separator, and written so that a spreadsheet runs nothing."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from fewshot.data.formats.columns import Columns
from fewshot.data.formats.decoding import InputFile
from fewshot.data.formats.formulas import guard, unguard
from fewshot.data.formats.header import Row, find_header, table_records, top_rows
from fewshot.data.formats.jsonl import as_cell
from fewshot.data.formats.records import Record, is_prediction
from fewshot.data.formats.request import ReadRequest
from fewshot.documents import MAX_CHARACTERS, check_length
from fewshot.errors import FewshotError

_SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"  # in a file of one column, a comma is part of the note
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\W*', re.IGNORECASE)  # Excel's way to declare it
_ALL_QUOTED = re.compile(r'"(?:[^"]|"")*"(?:[,\t]"(?:[^"]|"")*")*\r\n')
_HEAD_LINES = 100

NumberedLine = tuple[int, str]


class Dialect(NamedTuple):
    """How a file's lines divide into cells."""

    separator: str
    spaced: bool = False  # a space follows each separator, as in `id, text, label`
    unquoted_width: int = 0  # the number of columns, where a row may be TSV with no quoting at all


def delimited_records(file: InputFile, request: ReadRequest) -> Iterator[Record]:
    """A record for each row. The separator is the one under which the best header is found."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_CHARACTERS))
    lines = enumerate(file.lines(), 1)
    head = list(islice(lines, _HEAD_LINES))
    if not head:
        return
    separators = _SEPARATORS
    declared = _SEPARATOR_LINE.fullmatch(head[0][1])
    if declared:
        separators, head = declared[1], head[1:]
    separator = max(separators, key=lambda mark: _fitness(_top(file.path, head, mark), request.columns))
    names = find_header(_top(file.path, head, separator), request.columns).cells

    as_we_write = file.encoding == "utf-8-sig" and bool(_ALL_QUOTED.fullmatch(head[0][1])) if head else False
    dialect = Dialect(
        separator if len(names) > 1 else _NO_SEPARATOR,
        spaced=len(names) > 1 and not as_we_write and all(name.startswith(" ") for name in names[1:] if name),
        unquoted_width=len(names) if separator == "\t" and len(names) > 1 and not as_we_write else 0,
    )
    rows = _rows(file.path, chain(head, lines), dialect)
    # In anybody else's table, an apostrophe before a minus sign is part of the note.
    if as_we_write or is_prediction(names):
        rows = (Row(where, [unguard(cell) for cell in cells]) for where, cells in rows)
    yield from table_records(rows, request)


def write_delimited(path: Path, separator: str, header: list[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """Write a table. A name that a row lacks gives an empty cell."""
    # Without the byte-order mark, Excel assumes a Windows code page.
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        # Some spreadsheets also split an unquoted cell at a semicolon, which could start a formula.
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerow([guard(name) for name in header])
        for row in rows:
            writer.writerow([guard(as_cell(row.get(name))) for name in header])


def _top(path: Path, head: list[NumberedLine], separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(FewshotError):  # a wrong separator, or a note that runs on past these lines
        rows.extend(_rows(path, head, Dialect(separator)))
    return top_rows(iter(rows))


def _fitness(top: list[Row], columns: Columns) -> tuple[int, ...]:
    """How well a separator suits. Where no name shows the header, the rows that are as wide as it vouch for it."""
    header = find_header(top, columns)
    is_unnamed_table = header.rank == 0 and len(header.cells) > 1
    like_rows = sum(len(row.cells) == len(header.cells) for row in top) if is_unnamed_table else 0
    return header.rank, like_rows, header.width, len(header.cells)


def _rows(path: Path, lines: Iterable[NumberedLine], dialect: Dialect) -> Iterator[Row]:
    """Parse strictly. Databases write TSV with no quoting, so a line there that fails is simply split at its tabs."""
    lines = iter(lines)
    row_lines: list[NumberedLine] = []  # those of the row being parsed
    put_back: deque[NumberedLine] = deque()
    place = f"{path}, line "

    def feed() -> Iterator[str]:
        while line := put_back.popleft() if put_back else next(lines, None):
            row_lines.append(line)
            yield line[1]

    def is_whole_row(line: str) -> bool:
        return line.count("\t") == dialect.unquoted_width - 1

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=dialect.separator, skipinitialspace=dialect.spaced, strict=True):
                may_be_several_rows = dialect.unquoted_width > 2 and len(row_lines) > 1
                if may_be_several_rows and all(is_whole_row(line) for _, line in row_lines):
                    raise csv.Error  # two stray quotes have swallowed the rows between them
                yield Row(f"{place}{row_lines[0][0]}", cells)
                row_lines.clear()
            return
        except csv.Error:
            number, line = row_lines[0]
        where = f"{place}{number}"
        check_length(line, where)
        if not is_whole_row(line) or line.count('"') % 2:
            raise FewshotError(
                f"{where}: a quoted cell is not closed, has text after its closing quote, or is longer than "
                f'{MAX_CHARACTERS:,} characters; close it, and write a quote inside it as "".'
            )
        yield Row(where, line.rstrip("\r\n").split("\t"))
        put_back.extendleft(reversed(row_lines[1:]))
        row_lines.clear()
