"""Rows of named fields become documents, whether they came from a table, from JSON or from the Hub."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from fewshot.data.formats.answers import HEAD, Answered, one_task
from fewshot.data.formats.columns import BY_NAME, Columns, fold
from fewshot.data.formats.labels import as_text
from fewshot.data.formats.tally import Changes, tally
from fewshot.documents import Document, check_length
from fewshot.errors import FewshotError

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Record(NamedTuple):
    where: str
    fields: Mapping[str, Any]
    exported: bool = False  # by an annotation tool, whose `answer` stands in for a label column
    answer: Any = None


def from_rows(rows: Iterable[Mapping[str, Any]], source: str, columns: Columns = BY_NAME) -> Iterator[Document]:
    """One labelled document for each row. `source` names the rows in messages."""
    with tally(source) as changes:
        records = (Record(f"{source}, row {number}", row) for number, row in enumerate(rows, 1))
        yield from from_records(records, source, columns, True, changes)


def from_records(
    records: Iterator[Record], source: str, columns: Columns, labelled: bool, changes: Changes
) -> Iterator[Document]:
    answers = _answers(records, source, columns, labelled)
    return one_task(answers, changes) if labelled else (item.document for item in answers)


def _answers(records: Iterator[Record], source: str, columns: Columns, labelled: bool) -> Iterator[Answered]:
    # JSON rows may leave fields out, so columns are chosen among all the names seen so far.
    head = list(islice(records, HEAD))
    if not head:
        return
    roles = ["text", "id", "group", *(["label"] if labelled and not head[0].exported else [])]
    seen = {name for record in head for name in _with_meta(record.fields)}
    chosen = {role: columns.find(role, seen, source, labelled) for role in roles}
    for role in ("text", "id", "group"):
        if chosen[role] is None and (role == "text" or getattr(columns, role)):
            raise columns.missing(role, source, labelled)
    for number, (where, fields, exported, answer) in enumerate(chain(head, records), 1):
        row = _with_meta(fields)
        if not seen.issuperset(row):
            seen.update(row)
            chosen = {role: chosen[role] or columns.find(role, seen, source, labelled) for role in roles}
        key = {role: _key(row, name, getattr(columns, role), where) for role, name in chosen.items() if name}
        value = {role: row[name] for role, name in key.items() if name is not None}
        document = Document(
            _text(value.get("text"), where),
            id=as_text(value.get("id")) or str(number),
            group=as_text(value.get("group")) or None,
            columns={name: cell for name, cell in fields.items() if name != key["text"]},
        )
        yield Answered(where, document, chosen.get("label"), answer if exported else value.get("label"))
    if "label" in chosen and chosen["label"] is None:
        raise columns.missing("label", source, labelled)


def _with_meta(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """Prodigy and doccano keep the note's id and its patient under `meta`."""
    meta = fields.get("meta", fields.get("metadata"))
    if not isinstance(meta, Mapping):
        return fields
    about_notes = {name for name in meta if BY_NAME.candidates("text", [name]) or BY_NAME.candidates("label", [name])}
    hidden = {fold(name) for name in chain(fields, about_notes)}
    return {**{name: value for name, value in meta.items() if fold(name) not in hidden}, **fields}


def _key(row: Mapping[str, Any], folded: str, wanted: str | None, where: str) -> str | None:
    keys = [wanted] if wanted in row else [name for name in row if fold(name) == folded]
    if len(keys) > 1:
        raise FewshotError(f"{where} has {len(keys)} columns named {folded!r}; rename all but one.")
    return keys[0] if keys else None


def _text(value: Any, where: str) -> str:
    if isinstance(value, Mapping | list | tuple | bytes):
        raise FewshotError(f"{where}: the text is a {type(value).__name__}; give each row one note, as a string.")
    text = value if isinstance(value, str) else as_text(value)
    check_length(text, where)
    if not text.isascii() and _HALF_CHARACTER.search(text):
        raise FewshotError(f"{where} holds half of an emoji (a lone surrogate escape); remove it.")
    return text
