"""A row's annotation, however it is written, and the one task that a file's rows share."""

import ast
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from fewshot.data.formats import doccano
from fewshot.data.formats.formulas import unguard
from fewshot.data.formats.label_lists import find_separators, has_separator, split_labels
from fewshot.data.formats.labels import as_text, cell_text, without_float_suffix
from fewshot.data.formats.limits import check_depth, too_deep
from fewshot.data.formats.offsets import Mention, with_whole_offsets
from fewshot.data.formats.records import peek
from fewshot.data.formats.request import ReadRequest
from fewshot.data.formats.spans import spans_from_mentions
from fewshot.data.formats.word_edges import AnnotatedText, aligned_to_words
from fewshot.documents import Document, Label, Span, Task
from fewshot.errors import FewshotError

_SERIALISED = re.compile(r"""\[\s*(\]|["'{\[(].*\])|\{\s*"(choices|taxonomy)".*\}""", re.DOTALL)
_SPAN_COLUMNS = ("spans", "entities")

Annotation = str | list[str | Mention] | None  # a cell's text; a list of labels or of mentions; or nothing


class AnnotatedRow(NamedTuple):
    """A row whose columns have roles, but whose annotation has yet to be read as a task's."""

    where: str
    text: str
    id: str
    group: str | None
    columns: Mapping[str, Any]
    label_column: str | None  # folded; None where an annotation tool's own fields gave the annotation
    annotation: Annotation

    def document(
        self, label: Label | None = None, labels: tuple[Label, ...] | None = None, spans: tuple[Span, ...] | None = None
    ) -> Document:
        """The row as a document, with at most one of the three."""
        return Document(self.text, label, labels, spans, id=self.id, group=self.group, columns=self.columns)


def parse_annotation(value: Any, where: str) -> Annotation:
    """A label cell or field, in one of the three forms of `Annotation`."""
    if isinstance(value, str):
        cell = value.strip()
        if not _SERIALISED.fullmatch(cell):
            # No label starts with an apostrophe and a sign, so that is a spreadsheet's guard in anybody's table.
            return unguard(cell) if cell_text(cell) == cell else None
        value = _deserialised(cell, where)
    if isinstance(value, Mapping):
        if not _is_choice(value):
            raise FewshotError(f"{where}: the label is an object; give a name, or a list of names or spans.")
        value = [value]
    if not isinstance(value, list | tuple):
        return cell_text(value) or None
    names, mentions = [], []
    for item in value:
        if isinstance(item, Mapping) and _is_choice(item):
            names += _chosen_labels(item)
        elif isinstance(item, Mapping | list | tuple):
            mentions += _mentions(item)
        else:
            names.append(as_text(item))
    return [*mentions, *dict.fromkeys(filter(None, names))]


def labelled_documents(rows: Iterator[AnnotatedRow], request: ReadRequest) -> Iterator[Document]:
    """The rows as documents of one task. Classes are streamed, unless the first rows leave the task in doubt."""
    head, rows = peek(_with_cells_read(rows))
    task = _evident_task(head)
    if task is None:  # a list of one choice in each row, where any later row could hold a second
        head = list(rows)
        rows = iter(head)
        task = _evident_task(head) or _task_of_short_lists(head)
    if task != "classes":
        rows = (row._replace(annotation=None) if _is_unopened(row, request) else row for row in rows)
    return _tagged_documents(list(rows), request) if task == "spans" else _classified_documents(rows, task)


def _classified_documents(rows: Iterator[AnnotatedRow], task: Task) -> Iterator[Document]:
    for row in rows:
        labels = _items(row, str)
        if labels is None:
            yield row.document()
        elif task == "multilabel" or len(labels) > 1:
            yield row.document(labels=tuple(labels))
        else:
            yield row.document(label=labels[0] if labels else None)


def _tagged_documents(rows: list[AnnotatedRow], request: ReadRequest) -> Iterator[Document]:
    """All the rows are needed first, to tell how the file counts offsets that quote nothing."""
    mentions, unquoted = {}, {}
    for index, row in enumerate(rows):
        items = _items(row, Mention)
        if items is not None:
            mentions[index] = with_whole_offsets(items, row.where)
            if not any(mention.quote for mention in items):
                unquoted[index] = AnnotatedText(row.where, row.text, mentions[index])
    in_utf16 = doccano.is_export(rows[0].columns)
    aligned = aligned_to_words(list(unquoted.values()), request.changes, in_utf16=in_utf16)
    for index, item in zip(unquoted, aligned, strict=True):
        mentions[index] = item.mentions
    for index, row in enumerate(rows):
        if index in mentions:
            yield row.document(spans=spans_from_mentions(row.text, mentions[index], row.where, request.changes))
        else:
            yield row.document()


def _items(row: AnnotatedRow, item_type: type) -> list[Any] | None:
    """The row's labels or mentions, which must be what the file's task needs. None if it is unlabelled."""
    if row.annotation is None or row.annotation == "":
        return None
    items = row.annotation if isinstance(row.annotation, list) else [row.annotation]
    for item in items:
        if not isinstance(item, item_type):
            raise FewshotError(f"{row.where}: this file mixes class labels and spans; keep one kind in a file.")
    return items


def _is_unopened(row: AnnotatedRow, request: ReadRequest) -> bool:
    return row.annotation == [] and doccano.is_unopened(row.label_column, row.where, request)


def _with_cells_read(rows: Iterator[AnnotatedRow]) -> Iterator[AnnotatedRow]:
    """Split joined labels, and read `1.0` as `1` beside it. At the first such cell, the whole column must be seen."""
    cells: dict[str, str] = {}  # each distinct cell, and its first place
    for row in rows:
        cell = row.annotation
        if isinstance(cell, str) and cell not in cells:
            if has_separator(cell) or without_float_suffix(cell) != cell:
                yield from _with_doubts_resolved([row, *rows], cells)
                return
            cells[cell] = row.where
        if isinstance(cell, str) and row.label_column in ("labels", "spans"):
            row = row._replace(annotation=[cell] if cell else [])
        yield row


def _with_doubts_resolved(rows: list[AnnotatedRow], cells: dict[str, str]) -> Iterator[AnnotatedRow]:
    for row in rows:
        if isinstance(row.annotation, str):
            cells.setdefault(row.annotation, row.where)
    plural = rows[0].label_column in ("labels", "spans")
    declared = doccano.SEPARATOR if doccano.is_export(rows[0].columns) else ""
    separators = find_separators(cells, plural=plural, declared=declared)
    parts = {cell: split_labels(cell, separators) for cell in cells}
    names = set(chain.from_iterable(parts.values()))
    # Alone, 428.0 is a diagnosis code and stays as it is written.
    whole_numbers = {name: without_float_suffix(name) for name in names if without_float_suffix(name) in names}
    is_list = plural or any(len(labels) > 1 for labels in parts.values())
    for row in rows:
        if isinstance(row.annotation, str) and (row.annotation or plural):
            labels = list(dict.fromkeys(whole_numbers.get(name, name) for name in parts[row.annotation]))
            if is_list:
                row = row._replace(annotation=[*labels], label_column="labels")
            else:
                row = row._replace(annotation=labels[0] if labels else None)
        yield row


def _evident_task(rows: Sequence[AnnotatedRow]) -> Task | None:
    for row in rows:
        items = row.annotation if isinstance(row.annotation, list) else []
        if row.label_column in _SPAN_COLUMNS or (items and isinstance(items[0], Mention)):
            return "spans"
        if len(items) > 1 or (items and row.label_column == "labels"):
            return "multilabel"
    forms = {type(row.annotation) for row in rows if row.annotation not in (None, "")}
    return "classes" if forms == {str} else None


def _task_of_short_lists(rows: Sequence[AnnotatedRow]) -> Task:
    """An empty list is an answer in most files, but doccano gives one to every row that nobody has opened."""
    has_empty_answer = any(row.annotation == [] and row.label_column in (None, "labels") for row in rows)
    return "multilabel" if has_empty_answer else "classes"


def _deserialised(cell: str, where: str) -> Any:
    """A list in a table's cell, as JSON or as Python prints it."""
    for parse in (json.loads, ast.literal_eval):
        try:
            value = parse(cell)
        except (RecursionError, MemoryError):
            raise too_deep(f"{where}: the label") from None
        except (ValueError, SyntaxError, TypeError):
            continue
        check_depth(value, f"{where}: the label")
        return value
    raise FewshotError(f"{where}: the label looks like a list but is not one; write it as JSON, or join names by |.")


def _is_choice(item: Mapping[str, Any]) -> bool:
    """Whether this is Label Studio's answer about a whole text."""
    return "start" not in item and any(isinstance(item.get(key), list) for key in ("choices", "taxonomy"))


def _chosen_labels(item: Mapping[str, Any]) -> list[str]:
    """A taxonomy's answers are paths from its root, and are named as in `Lung > Asthma`."""
    choices = item.get("choices") or item.get("taxonomy") or []
    return [" > ".join(map(as_text, choice)) if isinstance(choice, list) else as_text(choice) for choice in choices]


def _mentions(item: Any) -> list[Mention]:
    """One mention for each label of a `[start, end, label]` triple or of an object."""
    if not isinstance(item, Mapping):
        start, end, label = [*item, None, None, None][:3]
        return [Mention([(start, end)], label)]
    fields = {str(key).strip().lower(): value for key, value in item.items()}
    start = fields.get("start", fields.get("start_offset"))
    end = fields.get("end", fields.get("end_offset"))
    quote = fields["text"] if isinstance(fields.get("text"), str) else None
    given = [fields[key] for key in ("label", "labels", "type") if fields.get(key) not in (None, [])]
    labels = given[0] if given else _chosen_labels(fields) or None
    return [Mention([(start, end)], label, quote) for label in (labels if isinstance(labels, list) else [labels])]
