"""A scored row is a line of predictions.jsonl: a prediction, its gold answer, and no text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fewshot.data.splits import units
from fewshot.documents import Document, Prediction, Task, answer

Row = dict[str, Any]


def scored_rows(documents: Sequence[Document], predictions: Sequence[Prediction]) -> list[Row]:
    """Rows with the same `unit` share a patient or a text, and are resampled together."""
    return [
        {"id": document.id, **prediction.row(), "gold": answer(document), "unit": unit}
        for document, prediction, unit in zip(documents, predictions, units(documents), strict=True)
    ]


def task_of(rows: Sequence[Row]) -> Task:
    return "spans" if "spans" in rows[0] else "multilabel" if "labels" in rows[0] else "classes"


def claims(row: Row) -> set[tuple[Any, str]]:
    """What a prediction, or a gold answer, asserts: pairs of a place and a label. Only spans have a place."""
    if "spans" in row:
        return {((span["start"], span["end"]), span["label"]) for span in row["spans"]}
    return {(None, str(label)) for label in row.get("labels", [row.get("label")]) if label is not None}


class Indicators(NamedTuple):
    """All three tasks in one shape: an item is a text, or a stretch of one, and it has each label or not."""

    labels: list[str]
    gold: np.ndarray  # [items, labels]
    predicted: np.ndarray
    rows: np.ndarray  # [items]: the row that each item is from


def indicators(rows: Sequence[Row]) -> Indicators:
    sides = [
        [(n, *claim) for n, row in enumerate(rows) for claim in claims(row["gold"] if gold else row)] for gold in (1, 0)
    ]
    labels = {label: n for n, label in enumerate(sorted({label for side in sides for *_, label in side}))}
    places = [(n, None) for n in range(len(rows))] + sorted({(n, at) for side in sides for n, at, _ in side if at})
    items = {place: n for n, place in enumerate(places)}
    tables = np.zeros((2, len(items), len(labels)), dtype=bool)
    for table, side in zip(tables, sides, strict=True):
        for row, place, label in side:
            table[items[row, place], labels[label]] = True
    return Indicators(list(labels), tables[0], tables[1], np.array([row for row, _ in places]))


def confidences(rows: Sequence[Row]) -> list[tuple[float, bool]]:
    """Each confidence that was stated, for a row or for a span, and whether that answer was right."""
    if task_of(rows) == "spans":
        return [(s["score"], claims({"spans": [s]}) <= claims(row["gold"])) for row in rows for s in row["spans"]]
    return [(row["confidence"], claims(row) == claims(row["gold"])) for row in rows if row["confidence"] is not None]
