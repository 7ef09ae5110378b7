"""Hides what a tagger finds, what a pattern finds, and every repeat of either."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from fewshot.deid.patterns import structured_identifiers
from fewshot.deid.repeats import find_repeats
from fewshot.documents import Document, Span
from fewshot.errors import FewshotError
from fewshot.models.base import Model
from fewshot.models.tagging.base import SequenceTagger


@dataclass(frozen=True)
class Redacted:
    """A text without its identifiers."""

    text: str = field(repr=False)  # with each span replaced by [LABEL]
    spans: list[Span]  # offsets into the original text


def redact(model: Model, documents: Sequence[Document]) -> list[Redacted]:
    """Each document, redacted with the help of a tagger."""
    if not isinstance(model, SequenceTagger):
        raise FewshotError("Redaction needs a model that was trained on spans; this one is a classifier.")
    candidates = model.redaction_candidates(documents)
    return [hide(document.text, spans) for document, spans in zip(documents, candidates, strict=True)]


def hide(text: str, candidates: Sequence[Span]) -> Redacted:
    """The text without the candidates, its structured identifiers, or any repeat of these."""
    structured = list(structured_identifiers(text))
    spans = merge_overlaps([*candidates, *structured, *find_repeats(text, candidates, structured)])
    parts, position = [], 0
    for span in spans:
        parts += [text[position : span.start], f"[{span.label}]"]
        position = span.end
    parts.append(text[position:])
    return Redacted("".join(parts), spans)


def merge_overlaps(spans: Iterable[Span]) -> list[Span]:
    """Overlapping spans become one, under the label of the one that starts first; among those, the longest."""
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if merged and span.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged
