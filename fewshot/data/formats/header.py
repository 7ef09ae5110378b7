"""A grid of cells, as people lay one out, becomes records: the header is found, and each row is held to it."""

from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, islice, tee
from typing import NamedTuple

from fewshot.data.formats.columns import ROLES, Columns, fold
from fewshot.data.formats.records import Record
from fewshot.data.formats.tally import Changes
from fewshot.errors import FewshotError

Row = tuple[str, list[str]]  # where it is, and its cells
_LONGEST_NAME = 200


class Header(NamedTuple):
    rank: int  # 3 names the text and another role; 2 the text among other columns; 1 the text alone; 0 no text
    filled: int
    place: int
    cells: list[str]


def top_of(rows: Iterator[Row]) -> list[Row]:
    """The first rows that hold anything, among which the header must be."""
    return list(islice((row for row in rows if _filled(row[1])), 30))


def header_of(top: Sequence[Row], columns: Columns) -> Header:
    """The first row that names the text column, unless it is only a title such as "Notes"."""
    widths = [_filled(cells) for _, cells in top]
    best = Header(-1, 0, 0, [])
    for place, (_, cells) in enumerate(top):
        names = [cell for cell in cells if len(cell) < _LONGEST_NAME]
        found = [columns.candidates(role, names) for role in ROLES]
        if found[0] and sum(map(bool, found)) > 1:
            return Header(3, widths[place], place, cells)
        if found[0] and widths[place] > max(widths[:place], default=0) and best.rank < 2:
            best = Header(min(widths[place], 2), widths[place], place, cells)
            if best.rank == 2 and found[0] == [fold(columns.text or "text")]:
                break
        elif best.rank < 0 and widths[place] > max(widths) / 2:
            best = Header(0, widths[place], place, cells)
    return best


def table_records(rows: Iterator[Row], columns: Columns, changes: Changes, *, ragged: bool = False) -> Iterator[Record]:
    """`ragged` is for a sheet, whose cells cannot slide into the wrong column."""
    rows, ahead = tee(rows)
    if not (top := top_of(ahead)):
        return
    del ahead  # or it would hold every row
    header = header_of(top, columns)
    changes["title rows skipped above the header"] += header.place
    names = _names(header.cells, columns, top[header.place][0])
    body = top[header.place + 1 :]
    used = {at for cells in (header.cells, *(row for _, row in body)) for at, cell in enumerate(cells) if cell.strip()}
    width = max(at for at, cell in enumerate(header.cells) if cell.strip()) + 1
    heading = [cell.strip() for cell in header.cells[:width]]
    for where, cells in islice(dropwhile(lambda row: row is not top[header.place], rows), 1, None):
        empty_note = len(cells) == len(header.cells) == 1 and not ragged  # a blank line has no cell at all
        if not (_filled(cells) or empty_note):
            continue
        if width > 1 and [cell.strip('\ufeff" ') for cell in cells[:width]] == heading:
            changes["repeats of the header skipped"] += 1
            continue
        if not ragged and (len(cells) < width or _filled(cells[len(names) :])):
            raise FewshotError(
                f"{where} has {len(cells)} cells where the header has {width}; "
                "give it one for each column, with double quotes around any that holds a separator or a line break."
            )
        names += [f"column {at + 1}" for at in range(len(names), len(cells))] if ragged else []
        padded = zip(names, chain(cells, [""] * len(names)), strict=False)
        yield Record(where, {name: cell for at, (name, cell) in enumerate(padded) if at in used or cell.strip()})


def _names(cells: list[str], columns: Columns, where: str) -> list[str]:
    """No column is lost for having no name, or the name of another."""
    needed = {name for role in ("text", "label") for name in columns.candidates(role, cells)}
    names: list[str] = []
    for number, cell in enumerate(cells, 1):
        name = cell.strip() or f"column {number}"
        if name in names and fold(name) in needed:
            raise FewshotError(f"{where} has two columns named {fold(name)!r}; rename one.")
        names.append(f"{name} (column {number})" if name in names else name)
    return names


def _filled(cells: Sequence[str]) -> int:
    return sum(not cell.isspace() for cell in cells if cell)
