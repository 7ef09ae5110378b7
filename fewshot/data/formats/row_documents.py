"""Records become documents: each row's text, id and patient, and its label as the row has it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fewshot.data.formats.annotations import AnnotatedRow, labelled_documents, parse_annotation
from fewshot.data.formats.columns import fold, name_rank
from fewshot.data.formats.labels import as_text, cell_text, without_float_suffix
from fewshot.data.formats.layout import Layout, Table, find_layout, missing_column, only_column
from fewshot.data.formats.records import Record, peek
from fewshot.data.formats.request import ReadRequest
from fewshot.documents import Document, check_length
from fewshot.errors import FewshotError

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def documents_from_records(records: Iterator[Record], source: str, request: ReadRequest) -> Iterator[Document]:
    """One document for each record. `source` names the records in messages."""
    rows = _annotated_rows(records, source, request)
    if request.labelled:
        return labelled_documents(rows, request)
    return (row.document() for row in rows)


def head_table(head: Sequence[Record]) -> Table:
    """Each column's values in the first rows. JSON rows may leave fields out, so all their names are gathered."""
    table: dict[str, list[Any]] = {}
    for record in head:
        for name, value in _with_meta(record.fields).items():
            table.setdefault(name, []).append(value)
    return table


def _annotated_rows(records: Iterator[Record], source: str, request: ReadRequest) -> Iterator[AnnotatedRow]:
    head, records = peek(records)
    if not head:
        return
    needs_label = request.labelled and not head[0].exported
    table = head_table(head)
    layout = find_layout(table, source, request, needs_label=needs_label)
    known_names = set(table)
    row_names: tuple[str, ...] = ()
    keys: dict[str, str | None] = {}
    for number, (where, fields, _, annotation) in enumerate(records, 1):
        row = _with_meta(fields)
        if tuple(row) != row_names or not keys:  # in a table this happens once
            row_names = tuple(row)
            _add_late_columns(layout, [name for name in row if name not in known_names], source, request, needs_label)
            known_names.update(row)
            keys = {role: _key_in(row, role, layout, where, request) for role in ("text", "id", "group", "label")}
            label_column = None if layout.label is None else fold(layout.label)
        values = {role: row[key] for role, key in keys.items() if key is not None}
        if layout.indicators:
            annotation, label_column = layout.indicators.labels(row, where, request.changes), "labels"
        elif needs_label:
            annotation = values.get("label")
        other_columns = dict(fields)
        other_columns.pop(keys["text"] or "", None)
        yield AnnotatedRow(
            where,
            text=_note_text(values.get("text"), where),
            id=cell_text(values.get("id")) or str(number),
            group=without_float_suffix(cell_text(values.get("group"))) or None,
            columns=other_columns,
            label_column=label_column,
            annotation=parse_annotation(annotation, where),
        )
    if needs_label and not (layout.label or layout.indicators):
        raise missing_column("label", source, request)
    label = f"[{', '.join(layout.indicators.names)}]" if layout.indicators else layout.label
    chosen = {"text": layout.text, "label": label, "id": layout.id, "patient": layout.group}
    request.columns_read |= {role: name for role, name in chosen.items() if name}


def _add_late_columns(layout: Layout, names: list[str], source: str, request: ReadRequest, needs_label: bool) -> None:
    """In JSON, the first label, id or patient may come after the rows from which the layout was told."""
    for role in ("id", "group"):
        candidates = request.columns.candidates(role, names)
        if candidates and getattr(layout, role) is None:
            setattr(layout, role, candidates[0])
    if needs_label and not (layout.label or layout.indicators):
        layout.label = only_column("label", names, source, request)


def _key_in(row: Mapping[str, Any], role: str, layout: Layout, where: str, request: ReadRequest) -> str | None:
    """This row's own spelling of the column that has `role`."""
    column = getattr(layout, role)
    if column is None:
        return None
    if column == getattr(request.columns, role) and column in row:
        return column
    spellings = [name for name in row if fold(name) == fold(column)]
    if len(spellings) > 1:
        raise FewshotError(f"{where} has {len(spellings)} columns named {fold(column)!r}; rename all but one.")
    return spellings[0] if spellings else None


def _with_meta(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """The row with what lies under `meta`, where Prodigy and doccano keep the note's id and its patient."""
    meta = fields.get("meta") or fields.get("metadata")
    if not isinstance(meta, dict):
        return fields
    outer_names = {fold(name) for name in fields}
    lifted = {}
    for name, value in meta.items():
        would_compete = name_rank("text", name) is not None or name_rank("label", name) is not None
        if not (would_compete or fold(name) in outer_names):
            lifted[name] = value
    return {**lifted, **fields}


def _note_text(value: Any, where: str) -> str:
    if not isinstance(value, str):
        if isinstance(value, Mapping | list | tuple | bytes):
            raise FewshotError(f"{where}: the text is a {type(value).__name__}; give each row one note, as a string.")
        value = as_text(value)
    check_length(value, where)
    if not value.isascii() and _LONE_SURROGATE.search(value):
        raise FewshotError(f"{where} holds half of an emoji (a lone surrogate escape); remove it.")
    return value
