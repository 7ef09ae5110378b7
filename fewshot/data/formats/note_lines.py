"""A long note that a hospital database exports as numbered lines, one to a row, becomes one record again.

The table is read twice. The first pass counts each note's rows, so that the second can give a note out as soon as it
is whole. Rows may thus come in any order, and a table that is in order is streamed.
"""

from collections import Counter, OrderedDict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from fewshot.data.formats.columns import BY_NAME, fold
from fewshot.data.formats.labels import as_text, cell_text, label_key
from fewshot.data.formats.layout import Table, find_column, find_layout
from fewshot.data.formats.records import Record
from fewshot.data.formats.request import ReadRequest
from fewshot.data.formats.row_documents import head_table
from fewshot.errors import FewshotError

_NARROWEST_FIELD = 40  # characters; shorter lines may well be of one length by chance
_USUAL_FIELD_WIDTHS = (255, 2000, 4000, 8000)


class LineColumns(NamedTuple):
    """The columns of a table whose notes are split."""

    note_id: str
    line: str
    text: str
    per_note: list[str]  # the label and the patient, on which a note's rows must agree


def find_line_columns(head: Sequence[Record], source: str, request: ReadRequest) -> LineColumns | None:
    """None unless the table has a column of line numbers, and an id that says which note each line belongs to."""
    table = head_table(head)
    line = find_column("line", table, source, request)
    if line is None:
        return None
    numbers = [_line_number(value) for value in table[line]]
    if numbers.count(None) > len(numbers) / 2 and not request.columns.line:  # such as a line of therapy, in words
        return None
    layout = find_layout(table, source, request, needs_label=request.labelled)
    note_id = _note_id_column(table, source, request)
    if note_id is None:
        restarts = numbers.count(1) > 1 and (1, 2) in pairwise(numbers)
        if restarts or request.columns.line:
            raise FewshotError(
                f"{source} seems to split its notes over numbered lines; name the column that says which note a line "
                f"is from with {request.key('id')}=COLUMN, or set {request.key('line')}=false."
            )
        return None
    labels = layout.indicators.names if layout.indicators else [layout.label]
    return LineColumns(note_id, line, layout.text, [name for name in (*labels, layout.group) if name])


def joined_records(
    first_pass: Iterator[Record], records: Iterator[Record], columns: LineColumns, request: ReadRequest
) -> Iterator[Record]:
    """One record for each note, in the order of their first rows."""
    row_counts, field_width = _survey(first_pass, columns)
    if row_counts.total() == len(row_counts):  # no note has a second row
        yield from records
        return
    request.columns_read["line"] = columns.line
    waiting: OrderedDict[str, list[Record]] = OrderedDict()
    for record in records:
        waiting.setdefault(_note_key(record, columns), []).append(record)
        while waiting:
            oldest = next(iter(waiting))
            if len(waiting[oldest]) < row_counts[oldest]:
                break
            yield _joined(waiting.pop(oldest), columns, field_width, request)
    if waiting:
        raise FewshotError(f"{record.where}: the file changed while it was being read; run the command again.")


def _note_id_column(table: Table, source: str, request: ReadRequest) -> str | None:
    """Beside `note_id`, a column called `id` numbers the rows."""
    others = {name: values for name, values in table.items() if fold(name) != "id"}
    if not request.columns.id and BY_NAME.candidates("id", others):
        return find_column("id", others, source, request)
    return find_column("id", table, source, request)


def _survey(records: Iterator[Record], columns: LineColumns) -> tuple[Counter[str], int | None]:
    """How many rows each note has, and the width of the database's field if notes were cut at that, even mid-word."""
    row_counts: Counter[str] = Counter()
    lengths: Counter[int] = Counter()
    for record in records:
        row_counts[_note_key(record, columns)] += 1
        lengths[len(_line_text(record, columns))] += 1
    cuts = row_counts.total() - len(row_counts)
    longest = max(lengths)
    is_plausible_width = longest in _USUAL_FIELD_WIDTHS or (cuts > 1 and longest >= _NARROWEST_FIELD)
    return row_counts, longest if is_plausible_width and lengths[longest] >= cuts / 2 + 0.5 else None


def _joined(rows: list[Record], columns: LineColumns, field_width: int | None, request: ReadRequest) -> Record:
    if len(rows) == 1 and _line_number(rows[0].fields.get(columns.line)) is None:
        return rows[0]  # such as a row of totals
    remedy = f"name the note's own id with {request.key('id')}=COLUMN, or set {request.key('line')}=false"
    lines: dict[int, str] = {}
    for row in rows:
        number, text = _line_number(row.fields.get(columns.line)), _line_text(row, columns)
        if number is None:
            raise FewshotError(f"{row.where} has no whole number in {columns.line}; mend it.")
        if lines.setdefault(number, text) != text:
            raise FewshotError(f"{row.where} gives its note a second line {number}; {remedy}.")
    request.changes["notes whose line numbers have a gap"] += max(lines) - min(lines) >= len(lines) or min(lines) > 1

    first = min(rows, key=lambda row: _line_number(row.fields[columns.line]) or 0)
    fields = {name: value for name, value in first.fields.items() if name != columns.line}
    for name in columns.per_note:
        values = {label_key(cell_text(row.fields.get(name))): row.fields.get(name) for row in rows}
        values.pop("", None)
        holds_offsets = fold(name) in ("spans", "entities") and len(rows) > 1  # which count from their own line
        if len(values) > 1 or (holds_offsets and values.keys() - {"[]"}):
            raise FewshotError(f"{first.where}: the lines of this note differ in {name}; {remedy}.")
        fields[name] = next(iter(values.values()), fields.get(name))
    fields[columns.text] = _joined_text([lines[number] for number in sorted(lines)], field_width)
    for name in fields:
        if fold(name) == "id" and name != columns.note_id:
            fields[name] = fields[columns.note_id]
    return Record(first.where, fields)


def _joined_text(lines: list[str], field_width: int | None) -> str:
    """A line break parts two lines, unless white space already does, or the first was cut for filling its field."""
    parts = [lines[0]]
    for previous, line in pairwise(lines):
        runs_on = len(previous) == field_width or previous[-1:].isspace() or line[:1].isspace()
        parts.append(line if runs_on else "\n" + line)
    return "".join(parts)


def _note_key(record: Record, columns: LineColumns) -> str:
    """A row with no id is a note of its own."""
    return cell_text(record.fields.get(columns.note_id)) or record.where


def _line_text(record: Record, columns: LineColumns) -> str:
    value = record.fields.get(columns.text)
    return value if isinstance(value, str) else as_text(value)


def _line_number(value: object) -> int | None:
    try:
        number = float(as_text(value))
    except ValueError:
        return None
    return int(number) if number.is_integer() else None
