"""Prodigy's export: each task has the annotator's verdict in `answer`, and its interface in `_view_id`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fewshot.data.formats.columns import Columns, fold
from fewshot.data.formats.labels import as_text, label_key
from fewshot.data.formats.records import Record
from fewshot.data.formats.request import ReadRequest
from fewshot.errors import FewshotError

_VERDICTS = ("accept", "reject", "ignore")
_SPAN_INTERFACES = ("ner_manual", "spans_manual")


def is_export(head: Sequence[Record], columns: Columns) -> bool:
    """Whether these rows are Prodigy's tasks, and the user has not asked for the verdict itself as the label."""
    return fold(str(columns.label)) != "answer" and any(row.fields.get("answer") in _VERDICTS for row in head)


def prodigy_records(records: Iterator[Record], request: ReadRequest) -> Iterator[Record]:
    """A record for each task. Only an accepted one is labelled, unless the tasks are yes-or-no questions."""
    tasks = list(records)
    keys = [_annotation_key(task.fields, task.where, request) for task in tasks]
    if set(keys) == {"label"}:
        yield from _binary_records(tasks, request.columns)
        return
    for task, key in zip(tasks, keys, strict=True):
        annotation = task.fields.get(key, [] if key == "spans" else None)
        yield Record(task.where, task.fields, True, annotation if task.fields.get("answer") == "accept" else None)


def _binary_records(tasks: list[Record], columns: Columns) -> Iterator[Record]:
    """Each task asks whether one label fits one text.

    One question makes two classes. Several, each asked of the same texts, make a multi-label task. Otherwise a
    rejection does not say what the text is, and only the accepted tasks are labelled.
    """
    questions = {_question(task) for task in tasks} - {""}
    tasks_by_text: dict[str, list[Record]] = {}
    for task in tasks:
        text = "".join(str(task.fields[name]) for name in columns.candidates("text", task.fields))
        tasks_by_text.setdefault(text, []).append(task)
    judged_by_text = [_judged(same_text) for same_text in tasks_by_text.values()]
    if len(questions) > 1 and any(judged.keys() == questions for judged in judged_by_text):
        for (first, *_), judged in zip(tasks_by_text.values(), judged_by_text, strict=True):
            accepted = [task.fields["label"] for task in judged.values() if task.fields["answer"] == "accept"]
            yield Record(first.where, first.fields, True, accepted if judged.keys() == questions else None)
        return
    for task in tasks:
        label, verdict = task.fields.get("label"), task.fields.get("answer")
        if verdict == "reject" and len(questions) == 1 and as_text(label):
            label = f"not {as_text(label)}"
        elif verdict != "accept":
            label = None
        yield Record(task.where, task.fields, True, label)


def _question(task: Record) -> str:
    return label_key(as_text(task.fields.get("label")))


def _judged(tasks: list[Record]) -> dict[str, Record]:
    """The last task that accepted or rejected each question."""
    return {_question(task): task for task in tasks if task.fields.get("answer") in ("accept", "reject")}


def _annotation_key(task: Mapping[str, Any], where: str, request: ReadRequest) -> str:
    """The field that holds what the annotator decided."""
    interface = task.get("_view_id")
    if interface == "ner" and task.get("answer") == "accept":
        raise FewshotError(f"{where} judges one suggested span and leaves the rest unmarked; export a manual dataset.")
    if request.columns.label:
        return str(request.columns.label)
    if interface in _SPAN_INTERFACES:  # where `label` only lists the types on offer
        return "spans"
    if "accept" in task:
        return "accept"
    if interface == "classification":  # where spans only highlight
        return "label"
    if "tokens" in task or ("spans" in task and "label" not in task):
        return "spans"
    span_types = {as_text(span.get("label")) for span in task.get("spans") or [] if isinstance(span, dict)}
    if span_types and span_types <= set(map(str.strip, as_text(task.get("label")).split(","))):
        key = request.key("label")
        raise FewshotError(f"{where} has both a label and spans of that type; choose with {key}=label or {key}=spans.")
    return "label"
