"""Python values, as the library's callers pass them, become documents."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fewshot.data.formats import tally, tidy_spans
from fewshot.documents import Document, Label, check_length
from fewshot.errors import FewshotError


def from_texts(texts: Iterable[Any], ids: Iterable[Any] | None = None) -> list[Document]:
    """A missing text is an empty one. Without `ids`, a document's id is its position, from 0."""
    values, documents = _listed(texts, "texts"), []
    for row, (text, name) in enumerate(_paired(values, range(len(values)) if ids is None else ids, "ids")):
        if not isinstance(text, str) and not _missing(text):
            raise FewshotError(f"Text {row} is of type {type(text).__name__}; pass a flat list of strings.")
        documents.append(Document(str(text) if isinstance(text, str) else "", id=str(name)))
        check_length(documents[-1].text, f"Text {row}")
    return documents


def with_labels(documents: list[Document], labels: Any) -> list[Document]:
    """A list, tuple or set of labels for each text means multi-label."""
    labels = _listed(labels, "labels") if getattr(labels, "ndim", 1) == 1 else None
    if labels is None or _are_indicators(labels):
        raise FewshotError("Pass one label, or one list of labels, for each text, not a table of indicators.")
    return [
        replace(document, labels=tuple(dict.fromkeys(one for one in map(_label, given) if one is not None)))
        if isinstance(given, list | tuple | set | frozenset | np.ndarray)
        else replace(document, label=_label(given))
        for document, given in _paired(documents, labels, "labels")
    ]


def with_spans(documents: list[Document], spans: Iterable[Any]) -> list[Document]:
    tagged = []
    with tally("Spans") as changes:
        for row, (document, given) in enumerate(_paired(documents, spans, "lists of spans")):
            if _missing(given):
                tagged.append(document)
                continue
            own = _listed(given, f"spans of text {row}")
            triples = [[s.get(key) for key in ("start", "end", "label")] if isinstance(s, Mapping) else s for s in own]
            tagged.append(replace(document, spans=tidy_spans(document.text, triples, f"Text {row}", changes)))
    return tagged


def _are_indicators(labels: list[Any]) -> bool:
    """Rows of equal length that hold only 0 and 1, where the order or a repeat would be lost in a set of labels."""
    if not labels or not all(isinstance(row, list | tuple | np.ndarray) for row in labels):
        return False
    width, values = {len(row) for row in labels}, {repr(_label(value)) for row in labels for value in row}
    return len(width) == 1 and min(width) > 1 and values <= {"0", "1", "0.0", "1.0", "False", "True"}


def _listed(values: Any, what: str) -> list[Any]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable) or hasattr(values, "columns"):
        raise FewshotError(f"The {what} must be a list, not a {type(values).__name__}.")
    return list(values)


def _paired(items: list[Any], others: Iterable[Any], what: str) -> Iterable[tuple[Any, Any]]:
    if len(others := _listed(others, what)) != len(items):
        raise FewshotError(f"There are {len(items)} texts but {len(others)} {what}; give one for each text.")
    return zip(items, others, strict=True)


def _missing(value: Any) -> bool:
    """None, NaN, or pandas' NA."""
    return value is None or (isinstance(value, float) and np.isnan(value)) or type(value).__name__ == "NAType"


def _label(value: Any) -> Label | None:
    value = value.item() if isinstance(value, np.generic) else value
    if _missing(value) or (isinstance(value, str) and not value.strip()):
        return None
    if not isinstance(value, str | int | float):
        raise FewshotError(f"A label must be text or a number, not a {type(value).__name__}; for spans, use Tagger.")
    return value
