"""CSV and TSV, with any usual separator."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from fewshot.data.formats.columns import Columns
from fewshot.data.formats.decoding import lines
from fewshot.data.formats.header import Header, Row, header_of, table_records, top_of
from fewshot.data.formats.records import Record
from fewshot.data.formats.tally import Changes
from fewshot.documents import MAX_CHARACTERS, check_length
from fewshot.errors import FewshotError

_SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"  # in a file of one column, a comma is part of the note
Line = tuple[int, str]


def delimited_records(path: Path, columns: Columns, changes: Changes) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_CHARACTERS))
    rest = enumerate(lines(path), 1)
    head = list(islice(rest, 100))
    separators = _SEPARATORS
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\W*', head[0][1], re.IGNORECASE)):
        separators, head = declared[1], head[1:]
    headers = {separator: _header(path, head, separator, columns) for separator in separators}
    separator = max(headers, key=lambda mark: (headers[mark].rank, headers[mark].filled, len(headers[mark].cells)))
    cells = headers[separator].cells
    spaced = len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:] if cell)  # as in `id, text, label`
    rows = _rows(path, chain(head, rest), separator if len(cells) > 1 else _NO_SEPARATOR, spaced, len(cells))
    yield from table_records(rows, columns, changes)


def _header(path: Path, head: list[Line], separator: str, columns: Columns) -> Header:
    rows: list[Row] = []
    with suppress(FewshotError):  # a wrong separator, or a note that runs on past these lines
        rows.extend(_rows(path, head, separator))
    return header_of(top_of(iter(rows)), columns)


def _rows(path: Path, source: Iterable[Line], separator: str, spaced: bool = False, width: int = 0) -> Iterator[Row]:
    source = iter(source)
    taken: list[Line] = []  # the lines of the row being parsed
    again: deque[Line] = deque()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(source, None):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=spaced, strict=True):
                if separator == "\t" and width > 2 and len(taken) > 1 and all(_whole(t, width) for _, t in taken):
                    raise csv.Error  # two stray quotes have swallowed the rows between them
                yield f"{path}, line {taken[0][0]}", cells
                taken.clear()
            return
        except csv.Error:
            number, line = taken[0]
        where = f"{path}, line {number}"
        check_length(line, where)
        # Databases write TSV with no quoting, so a note there may simply begin with a quotation.
        if separator != "\t" or not _whole(line, width) or line.count('"') % 2:
            raise FewshotError(
                f"{where}: a quoted cell is not closed, has text after its closing quote, or is longer than "
                f'{MAX_CHARACTERS:,} characters; close it, and write a quote inside it as "".'
            )
        yield where, line.rstrip("\r\n").split("\t")
        again.extendleft(reversed(taken[1:]))
        taken.clear()


def _whole(line: str, width: int) -> bool:
    return line.count("\t") == width - 1
