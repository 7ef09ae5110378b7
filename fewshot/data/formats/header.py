"""A grid of cells, as people lay one out, becomes records: the header is found, and each row is held to it."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from fewshot.data.formats.columns import ROLES, Columns, fold, name_rank
from fewshot.data.formats.records import Record
from fewshot.data.formats.request import ReadRequest
from fewshot.errors import FewshotError

_TOP_ROWS = 30  # the header must be among this many filled rows


class Row(NamedTuple):
    """A row of a table, and its place for messages."""

    where: str
    cells: list[str]


class Header(NamedTuple):
    """The row that names a table's columns."""

    rank: int  # 3 names the text and another role; 2 the text among other columns; 1 the text alone; 0 no text
    width: int  # its filled cells
    position: int  # among the top rows
    cells: list[str]


def top_rows(rows: Iterator[Row]) -> list[Row]:
    """Take the rows among which the header must be. Of a run of empty rows, one is kept."""
    top: list[Row] = []
    filled = 0
    for row in rows:
        if _width(row.cells):
            filled += 1
        elif not top or not (row.cells or _width(top[-1].cells)):
            continue
        top.append(row)
        if filled == _TOP_ROWS or len(top) == 100 * _TOP_ROWS:
            break
    return top


def find_header(top: Sequence[Row], columns: Columns) -> Header:
    """The first row that names the text column and has nothing but titles above it.

    A row of data may hold words such as "narrative" and "patient" too, so naming a column is not enough.
    """
    widths = [_width(row.cells) for row in top]
    best = None
    for position, row in enumerate(top):
        roles = [role for role in ROLES if columns.candidates(role, row.cells)]
        if "text" not in roles:
            continue
        width = widths[position]
        is_widest = _extent(row.cells) > max((_extent(above.cells) for above in top[:position]), default=0)
        follows_gap = best is None and position > 0 and not widths[position - 1]
        if not (is_widest or follows_gap or _is_unmistakable(row.cells, columns)):
            continue
        best = Header(3 if len(roles) > 1 else min(width, 2), width, position, row.cells)
        names_text_exactly = columns.text or any(name_rank("text", cell) == 0 for cell in row.cells)
        if best.rank == 3 or (best.rank == 2 and names_text_exactly):
            break  # otherwise it may yet prove to be a title, such as "Notes"
    if best:
        return best
    for position, width in enumerate(widths):
        if width > max(widths) / 2:
            return Header(0, width, position, top[position].cells)
    return Header(-1, 0, 0, [])


def table_records(rows: Iterator[Row], request: ReadRequest, *, ragged: bool = False) -> Iterator[Record]:
    """A record for each row under the header. `ragged` is for a sheet, whose cells cannot slide out of their column."""
    top = top_rows(rows)
    if not top:
        return
    header = find_header(top, request.columns)
    titles, body = top[: header.position], top[header.position + 1 :]
    request.changes["title rows skipped above the header"] += sum(_width(row.cells) > 0 for row in titles)
    names = _column_names(top[header.position], request.columns)
    width = _extent(header.cells)
    heading = [cell.strip() for cell in header.cells[:width]]
    # A column with no name and no values, as a trailing separator makes, is left out wherever it is empty.
    unused = [
        name
        for column, name in enumerate(names)
        if not any("".join(row.cells[column : column + 1]).strip() for row in top[header.position :])
    ]
    for where, cells in chain(body, rows):
        is_empty_note = len(cells) == len(header.cells) == 1 and not ragged  # a blank line has no cell at all
        if not (any(map(str.strip, cells)) or is_empty_note):
            continue
        if width > 1 and _repeats(heading, cells):
            request.changes["repeats of the header skipped"] += 1
            continue
        if not ragged and (len(cells) < width or any(map(str.strip, cells[len(names) :]))):
            raise FewshotError(
                f"{where} has {len(cells)} cells where the header has {width}; "
                "give it one for each column, with double quotes around any that holds a separator or a line break."
            )
        if ragged and len(cells) > len(names):
            unnamed = [f"column {column + 1}" for column in range(len(names), len(cells))]
            names += unnamed
            unused += unnamed
        padding = [""] * (len(names) - len(cells))
        fields = dict(zip(names, cells + padding, strict=False))
        for name in unused:
            if not fields[name].strip():
                del fields[name]
        yield Record(where, fields)


def _is_unmistakable(cells: list[str], columns: Columns) -> bool:
    """Whether a row is a header even under a title that is as wide: it names the text, and the label or the id."""
    exact_roles = [
        role
        for role in ("text", "label", "id")
        if any(getattr(columns, role) or name_rank(role, cell) == 0 for cell in columns.candidates(role, cells))
    ]
    named_cells = {cell for role in ROLES for cell in columns.candidates(role, cells)}
    return len(exact_roles) > 1 or 1 < len(named_cells) == _width(cells)


def _column_names(header: Row, columns: Columns) -> list[str]:
    """No column is lost for having no name, or the name of another."""
    needed = {name.strip() for role in ("text", "label") for name in columns.candidates(role, header.cells)}
    names: dict[str, None] = {}
    for number, cell in enumerate(header.cells, 1):
        name = cell.strip() or f"column {number}"
        if name in names and name in needed:
            raise FewshotError(f"{header.where} has two columns named {fold(name)!r}; rename one.")
        names[f"{name} (column {number})" if name in names else name] = None
    return list(names)


def _repeats(heading: list[str], cells: list[str]) -> bool:
    """Whether a row is the header again, as in files that were joined."""
    if len(cells) < len(heading) or heading[-1] not in cells[len(heading) - 1]:
        return False
    return [cell.strip('\ufeff" ') for cell in cells[: len(heading)]] == heading


def _width(cells: Sequence[str]) -> int:
    """How many cells are filled."""
    return sum(bool(cell.strip()) for cell in cells)


def _extent(cells: Sequence[str]) -> int:
    """The number of the last filled cell."""
    return max((number for number, cell in enumerate(cells, 1) if cell.strip()), default=0)
