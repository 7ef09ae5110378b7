"""Python values, as the library's callers pass them, become documents."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fewshot.data.formats import tally, tidy_spans
from fewshot.documents import Document, Label, as_list, check_length
from fewshot.errors import FewshotError

_INDICATOR_VALUES = {"0", "1", "0.0", "1.0", "False", "True"}


def from_texts(texts: Iterable[Any], ids: Iterable[Any] | None = None) -> list[Document]:
    """A missing text is an empty one. Without `ids`, a document's id is its position, from 0."""
    texts = as_list(texts, "texts")
    ids = range(len(texts)) if ids is None else ids
    documents = []
    for row, (text, text_id) in enumerate(_paired(texts, ids, "ids")):
        if _is_missing(text):
            text = ""
        if not isinstance(text, str):
            raise FewshotError(f"Text {row} is of type {type(text).__name__}; pass a flat list of strings.")
        check_length(text, f"Text {row}")
        documents.append(Document(str(text), id=str(text_id)))
    return documents


def with_labels(documents: list[Document], labels: Any) -> list[Document]:
    """The documents with their labels. A list, tuple or set of labels for each text means multi-label."""
    labels = as_list(labels, "labels") if getattr(labels, "ndim", 1) == 1 else None
    if labels is None or _are_indicators(labels):
        raise FewshotError("Pass one label, or one list of labels, for each text, not a table of indicators.")
    labelled = []
    for document, given in _paired(documents, labels, "labels"):
        if isinstance(given, list | tuple | set | frozenset | np.ndarray):
            present = [label for label in map(_label, given) if label is not None]
            labelled.append(replace(document, labels=tuple(dict.fromkeys(present))))
        else:
            labelled.append(replace(document, label=_label(given)))
    return labelled


def with_spans(documents: list[Document], spans: Iterable[Any]) -> list[Document]:
    """The documents with their spans: `(start, end, label)` triples, or mappings with those keys."""
    tagged = []
    with tally("Spans") as changes:
        for row, (document, given) in enumerate(_paired(documents, spans, "lists of spans")):
            if _is_missing(given):
                tagged.append(document)
                continue
            triples = [_triple(span) for span in as_list(given, f"spans of text {row}")]
            tagged.append(replace(document, spans=tidy_spans(document.text, triples, f"Text {row}", changes)))
    return tagged


def _triple(span: Any) -> Any:
    return [span.get(key) for key in ("start", "end", "label")] if isinstance(span, Mapping) else span


def _are_indicators(labels: list[Any]) -> bool:
    """Rows of equal length that hold only 0 and 1, where the order or a repeat would be lost in a set of labels."""
    if not labels or not all(isinstance(row, list | tuple | np.ndarray) for row in labels):
        return False
    widths = {len(row) for row in labels}
    values = {repr(_label(value)) for row in labels for value in row}
    return len(widths) == 1 and min(widths) > 1 and values <= _INDICATOR_VALUES


def _paired(texts: list[Any], others: Iterable[Any], what: str) -> Iterable[tuple[Any, Any]]:
    others = as_list(others, what)
    if len(others) != len(texts):
        raise FewshotError(f"There are {len(texts)} texts but {len(others)} {what}; give one for each text.")
    return zip(texts, others, strict=True)


def _is_missing(value: Any) -> bool:
    """None, NaN, or pandas' NA."""
    return value is None or (isinstance(value, float) and np.isnan(value)) or type(value).__name__ == "NAType"


def _label(value: Any) -> Label | None:
    value = value.item() if isinstance(value, np.generic) else value
    if _is_missing(value) or (isinstance(value, str) and not value.strip()):
        return None
    if not isinstance(value, str | int | float):
        raise FewshotError(f"A label must be text or a number, not a {type(value).__name__}; for spans, use Tagger.")
    return value
