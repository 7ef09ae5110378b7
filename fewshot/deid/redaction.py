"""Hides what a tagger suspects, what a pattern finds, and every repeat of either."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from fewshot.deid.patterns import structured_identifiers
from fewshot.documents import Document, Span
from fewshot.errors import FewshotError
from fewshot.models.base import Model
from fewshot.text.sentences import UNSPACED

_LONGEST_PHRASE = 12  # words
_ACCENT = re.compile(r"[\u0300-\u036f]")
_WORD = re.compile(rf"(?:[^\W\d_{UNSPACED}]{_ACCENT.pattern}*)+|\d+|\S")  # so that a name is also found in Quill_2


@dataclass(frozen=True)
class Redacted:
    text: str = field(repr=False)  # with each span replaced by [LABEL]
    spans: list[Span]  # offsets into the original text


def redact(model: Model, documents: Sequence[Document]) -> list[Redacted]:
    if model.task != "spans":
        raise FewshotError("Redaction needs a model that was trained on spans; this one is a classifier.")
    return [hide(d.text, spans) for d, spans in zip(documents, model.suspects(documents), strict=True)]


def hide(text: str, suspects: Sequence[Span]) -> Redacted:
    """The text without the suspects, its structured identifiers, or any repeat of these."""
    structured = list(structured_identifiers(text))
    spans = _merged([*suspects, *structured, *_repeats(text, suspects, structured)])
    parts, position = [], 0
    for span in spans:
        parts += [text[position : span.start], f"[{span.label}]"]
        position = span.end
    return Redacted("".join(parts) + text[position:], spans)


def _repeats(text: str, suspects: Sequence[Span], structured: Sequence[Span]) -> Iterator[Span]:
    """Each find wherever else it stands, and likewise each word of it that may be a name, as a month's is not."""
    phrases: dict[tuple[str, ...], Span] = {}
    in_pattern = {at for span in structured for at in range(span.start, span.end)}
    for span in sorted([*suspects, *structured], key=lambda span: span.score):
        matches, sure = list(_WORD.finditer(text, span.start, span.end)), span.score >= 0.5
        words = [match[0] for match in matches if match[0][0].isalpha() and match.start() not in in_pattern]
        names = [word for word in words if len(word) > 1 and word[0].isupper()]
        # In a note typed in lower case there is no capital to go by; a title alone does not count as one.
        if sure and all(len(name) < 4 and text[span.start : span.end].count(f"{name}.") for name in names):
            names += [word for word in words if len(word) > 2 and not any(match[0].isdigit() for match in matches)]
        quoted = text[span.start : span.end]
        if (sure or names) and len(quoted.encode(errors="replace")) > 2 and matches:
            phrases[_folded(match[0] for match in matches[:_LONGEST_PHRASE])] = span
        phrases |= {_folded([name]): span for name in names}
    offsets = [match.span() for match in _WORD.finditer(text)]
    folded, lengths = _folded(text[start:end] for start, end in offsets), {len(phrase) for phrase in phrases}
    for first in range(len(offsets)):
        for phrase in (folded[first : first + length] for length in lengths):
            if original := phrases.get(phrase):
                yield original._replace(start=offsets[first][0], end=offsets[first + len(phrase) - 1][1])


def _folded(words: Iterable[str]) -> tuple[str, ...]:
    """Without case or accents. A name of two letters keeps its capital, or "An" and "Do" would hide ordinary words."""
    bare = (_ACCENT.sub("", unicodedata.normalize("NFD", word)) for word in words)
    return tuple(word.casefold() if len(word) > 2 or word.islower() else word.upper() for word in bare)


def _merged(spans: Iterable[Span]) -> list[Span]:
    """Overlapping spans become one, under the label of the one that starts first; among those, the longest."""
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if merged and span.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged
