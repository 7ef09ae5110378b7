"""Puts a mask, or a surrogate, in the place of each span."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fewshot.deid.dates import Order
from fewshot.deid.key import Key
from fewshot.documents import Document, Span


@dataclass(frozen=True)
class Redacted:
    """A text without its identifiers."""

    text: str = field(repr=False)  # with each span replaced by [LABEL], or by its surrogate
    spans: list[Span]  # offsets into the original text


def mask(text: str, spans: list[Span]) -> Redacted:
    """Each span becomes [LABEL]."""
    return _replace(text, spans, [None] * len(spans))


def with_surrogates(document: Document, spans: list[Span], key: Key, date_order: Order) -> Redacted:
    """Each span becomes its surrogate, or a mask if it has none. A note that names no patient is one of its own."""
    from fewshot.deid.surrogates import Surrogates  # masks need not wait for Faker

    surrogates = Surrogates(key, document.group or document.text, date_order)
    return _replace(document.text, spans, surrogates.of_note(document.text, spans))


def _replace(text: str, spans: list[Span], surrogates: Sequence[str | None]) -> Redacted:
    parts, position = [], 0
    for span, surrogate in zip(spans, surrogates, strict=True):
        parts += [text[position : span.start], surrogate or f"[{span.label}]"]
        position = span.end
    parts.append(text[position:])
    return Redacted("".join(parts), spans)
