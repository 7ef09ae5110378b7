"""doccano's exports are plain rows. These are the few ways in which they differ from our own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fewshot.data.formats.columns import Columns
from fewshot.data.formats.records import Record
from fewshot.data.formats.request import ReadRequest
from fewshot.errors import FewshotError

SEPARATOR = "#"  # between a row's labels, in CSV
_LABEL_COLUMNS = ("label", "cats", "entities")


def is_export(fields: Mapping[str, Any]) -> bool:
    """Whether a row has a field that doccano alone writes."""
    return "Comments" in fields or ("entities" in fields and "relations" in fields)


def is_unopened(label_column: str | None, where: str, request: ReadRequest) -> bool:
    """Whether a row with an empty list is unlabelled. doccano writes the same for "nothing here" and "not opened"."""
    if label_column not in _LABEL_COLUMNS or request.empty_rows == "keep":
        return False
    if request.empty_rows == "skip":
        return True
    key = request.key("empty_rows")
    raise FewshotError(
        f"{where} has no annotation, which doccano also writes for a row that nobody opened; "
        f"set {key}=skip to leave such rows out, or {key}=keep if they were read and hold nothing."
    )


def is_old_export(head: Sequence[Record], columns: Columns) -> bool:
    """Whether these rows are from an early version, which called the text `data`."""
    return all(isinstance(row.fields.get("data"), str) and not columns.candidates("text", row.fields) for row in head)


def old_export_records(records: Iterator[Record]) -> Iterator[Record]:
    """The rows with `data` renamed to `text`."""
    for record in records:
        yield Record(record.where, {"text" if name == "data" else name: cell for name, cell in record.fields.items()})
