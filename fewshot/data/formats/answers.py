"""A row's annotation, however it is written, and the one task of a file."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from fewshot.data.formats.labels import as_text
from fewshot.data.formats.spans import Mark, spans_from_marks
from fewshot.data.formats.tally import Changes
from fewshot.documents import Document, Task
from fewshot.errors import FewshotError

HEAD = 100  # rows that are looked at before the first is given out
_SERIALISED = re.compile(r"""\[\s*(\]|["'{\[(].*\])|\{\s*"choices".*\}""", re.DOTALL)


class Answered(NamedTuple):
    where: str
    document: Document
    column: str | None  # folded; None where an annotation tool's own fields gave the value
    value: Any


def one_task(answers: Iterator[Answered], changes: Changes) -> Iterator[Document]:
    """Only a file that lists one choice a row is read to its end first, since any row could hold a second."""
    answers = (item._replace(value=_parsed(item)) for item in answers)
    head = list(islice(answers, HEAD))
    if not (task := _task(head)):
        head += answers
        task = _task(head) or _task_of_short_lists(head)
    for where, document, _, value in chain(head, answers):
        items = value if isinstance(value, list) else [value]
        if value is None:
            yield document
        elif any(isinstance(item, Mark) != (task == "spans") for item in items):
            raise FewshotError(f"{where}: this file mixes class labels and spans; keep one kind in a file.")
        elif task == "spans":
            yield replace(document, spans=spans_from_marks(document.text, items, where, changes))
        elif task == "multilabel":
            yield replace(document, labels=tuple(items))
        elif len(items) > 1:
            raise FewshotError(f"{where} has several labels, unlike the rows before; call the column `labels`.")
        else:
            yield replace(document, label=items[0] if items else None)


def _task(answers: list[Answered]) -> Task | None:
    for _, _, column, value in answers:
        if column in ("spans", "entities") or (value and isinstance(value[0], Mark)):
            return "spans"
        if value and isinstance(value, list) and (len(value) > 1 or column == "labels"):
            return "multilabel"
    return "classes" if {type(item.value) for item in answers} - {type(None)} == {str} else None


def _task_of_short_lists(answers: list[Answered]) -> Task:
    """An empty list is an answer in most files, but doccano gives one to every row that nobody has opened."""
    answered = any(item.value == [] and item.column in (None, "labels") for item in answers)
    return "multilabel" if answered else "classes"


def _parsed(answer: Answered) -> Any:
    """None, one label, a list of labels or a list of marks."""
    value = answer.value
    if isinstance(value, str) and _SERIALISED.fullmatch(value.strip()):
        value = _deserialised(value.strip(), answer.where)
    elif isinstance(value, str) and answer.column in ("labels", "spans"):
        value = value.split("|")
    if isinstance(value, Mapping):
        if "choices" not in value:
            raise FewshotError(f"{answer.where}: the label is an object; give a name, or a list of names or spans.")
        value = value["choices"]
    if not isinstance(value, list | tuple):
        return as_text(value) or None
    marks = [mark for item in value if isinstance(item, Mapping | list | tuple) for mark in _marks(item)]
    names = (as_text(item) for item in value if not isinstance(item, Mapping | list | tuple))
    return [*marks, *dict.fromkeys(filter(None, names))]


def _deserialised(cell: str, where: str) -> Any:
    """A list in a table's cell, as JSON or as Python prints it."""
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(cell)
        except (ValueError, SyntaxError, TypeError, RecursionError):
            continue
    raise FewshotError(f"{where}: the label looks like a list but is not one; write it as JSON, or join names by |.")


def _marks(item: Any) -> list[Mark]:
    if not isinstance(item, Mapping):
        start, end, label = [*item, None, None, None][:3]
        return [Mark([(start, end)], label)]
    item = {str(key).strip().lower(): value for key, value in item.items()}
    piece = item.get("start", item.get("start_offset")), item.get("end", item.get("end_offset"))
    labels = next((item[key] for key in ("label", "labels", "type") if item.get(key) not in (None, [])), None)
    quote = item["text"] if isinstance(item.get("text"), str) else None
    return [Mark([piece], label, quote) for label in (labels if isinstance(labels, list) else [labels])]
