"""Label Studio's JSON export: each task has its `data`, and the annotations that people made of it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fewshot.data.formats.columns import Columns, fold
from fewshot.data.formats.records import Record
from fewshot.data.formats.request import ReadRequest
from fewshot.errors import FewshotError

# With valueType="url", a task holds only where its text is kept.
_ADDRESS = re.compile(r"/data/(?:upload|local-files)/.*|[a-z][a-z0-9+-]*://\S+")


def is_export(head: Sequence[Record], columns: Columns) -> bool:
    """Whether these rows are Label Studio's tasks."""
    return any(isinstance(row.fields.get("data"), dict) and not columns.candidates("text", row.fields) for row in head)


def label_studio_records(tasks: Iterator[Record], request: ReadRequest) -> Iterator[Record]:
    """A record for each task, with the answer to the project's one question."""
    questions: set[str] = set()
    for where, task, *_ in tasks:
        try:
            fields = _fields(task, request.columns)
            annotation = _annotation(task, questions, request) if request.labelled else None
        except (AttributeError, KeyError, TypeError):
            raise FewshotError(f"{where} is not laid out as a Label Studio task; export as JSON again.") from None
        if len(questions) > 1:
            choices = " or ".join(sorted(questions))
            raise FewshotError(f"{where}: the export answers several questions; set data.label to {choices}.")
        if any(_ADDRESS.fullmatch(str(fields[name])) for name in request.columns.candidates("text", fields)):
            raise FewshotError(
                f"{where} holds the path or URL of its note, not the text; "
                'put each note\'s text in its task, or import the notes into Label Studio with valueType="text".'
            )
        yield Record(where, fields, exported=True, annotation=annotation)
    if request.labelled and not questions:
        question = f"a question named {request.columns.label!r}" if request.columns.label else "any question"
        raise FewshotError(
            f"{where}: no task up to this, the last, answers {question} with choices, a taxonomy or spans."
        )


def _fields(task: Mapping[str, Any], columns: Columns) -> dict[str, Any]:
    fields = dict(task["data"])
    if len(fields) == 1 and not columns.text:  # a project may call its only field anything
        fields = {"text": fields.popitem()[1]}
    if "id" in task and not columns.candidates("id", fields):
        return {"id": task["id"], **fields}
    return fields


def _annotation(task: Mapping[str, Any], questions: set[str], request: ReadRequest) -> list[Any] | None:
    """The annotation marked as ground truth, or else the latest. Predictions and drafts are not labels."""
    annotations = task.get("annotations") or task.get("completions") or []
    finished = [item for item in annotations if not (item.get("was_cancelled") or item.get("skipped"))]
    finished.sort(key=lambda item: (bool(item.get("ground_truth")), item.get("updated_at") or ""))
    answers = [_answer(item.get("result") or [], questions, request.columns) for item in finished]
    if len({frozenset(map(str, answer)) for answer in answers}) > 1:
        request.changes["tasks whose annotations differ, of which the ground truth or else the latest is taken"] += 1
    return answers[-1] if answers else None


def _answer(results: list[Any], questions: set[str], columns: Columns) -> list[Any]:
    """The choices or spans of one annotation. The name of each question that it answers is added to `questions`."""
    span_regions = {result.get("id") for result in results if "labels" in (result.get("value") or {})}
    answer = []
    for result in results:
        value, question = result.get("value") or {}, str(result.get("from_name", "label"))
        if columns.label is not None and fold(question) != fold(str(columns.label)):
            continue
        describes_span = "start" in value and ("choices" in value or result.get("id") in span_regions)
        if "labels" in value or ("taxonomy" in value and not describes_span):
            answer.append(value)
        elif "choices" in value and not describes_span:
            answer += value["choices"]
        else:
            continue
        questions.add(question)
    return answer
