"""A scored row is a line of predictions.jsonl: a prediction, its gold answer, and no text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fewshot.data.splits import leakage_groups
from fewshot.documents import Document, Offsets, Prediction, Task, answer

Row = dict[str, Any]
NO_LABEL = -1


class Annotation(NamedTuple):
    """A label on a span or, with no offsets, on the whole text. All three tasks are scored as sets of these."""

    offsets: Offsets | None
    label: str


class Alignment(NamedTuple):
    """One item for each annotation that is gold, predicted or both. A side that lacks it has `NO_LABEL`."""

    labels: list[str]
    gold: np.ndarray  # [items]: positions in `labels`
    predicted: np.ndarray  # [items]
    rows: np.ndarray  # [items]: the row that each item is from


def scored_rows(documents: Sequence[Document], predictions: Sequence[Prediction]) -> list[Row]:
    """Each prediction beside its gold answer. `unit` is the row's leakage group, which is resampled as a whole."""
    return [
        {"id": document.id, **prediction.row(), "gold": answer(document), "unit": group}
        for document, prediction, group in zip(documents, predictions, leakage_groups(documents), strict=True)
    ]


def task_of(rows: Sequence[Row]) -> Task:
    """The task, as the rows' keys show it."""
    if "spans" in rows[0]:
        return "spans"
    return "multilabel" if "labels" in rows[0] else "classes"


def count_groups(rows: Sequence[Row]) -> int:
    """The number of leakage groups, which is the number of independent samples."""
    return len({row["unit"] for row in rows})


def annotations(row: Row) -> set[Annotation]:
    """The annotations of a prediction, or of a gold answer."""
    if "spans" in row:
        return {_span_annotation(span) for span in row["spans"]}
    labels = row.get("labels", [row.get("label")])
    return {Annotation(None, str(label)) for label in labels if label is not None}


def align(rows: Sequence[Row]) -> Alignment:
    """Matches predicted with gold annotations. Its size grows with the annotations, and not with the classes."""
    items = []
    for number, row in enumerate(rows):
        gold, predicted = annotations(row["gold"]), annotations(row)
        for annotation in sorted(gold | predicted):
            items.append((number, annotation.label, annotation in gold, annotation in predicted))
    labels = sorted({label for _, label, _, _ in items})
    label_ids = {label: label_id for label_id, label in enumerate(labels)}
    return Alignment(
        labels,
        gold=np.array([label_ids[label] if is_gold else NO_LABEL for _, label, is_gold, _ in items], dtype=int),
        predicted=np.array([label_ids[label] if is_made else NO_LABEL for _, label, _, is_made in items], dtype=int),
        rows=np.array([number for number, _, _, _ in items], dtype=int),
    )


def is_exact_match(row: Row) -> bool:
    """Whether the whole prediction is right."""
    return annotations(row) == annotations(row["gold"])


def confidences(rows: Sequence[Row]) -> list[tuple[float, bool]]:
    """Each confidence that was stated, for a row or for a span, and whether that answer was right."""
    if task_of(rows) != "spans":
        return [(row["confidence"], is_exact_match(row)) for row in rows if row["confidence"] is not None]
    stated = []
    for row in rows:
        gold = annotations(row["gold"])
        stated += [(span["score"], _span_annotation(span) in gold) for span in row["spans"]]
    return stated


def _span_annotation(span: dict[str, Any]) -> Annotation:
    return Annotation((span["start"], span["end"]), span["label"])
