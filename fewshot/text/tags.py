"""Spans to one tag a word, and back."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal

from fewshot.documents import Document, Offsets, Span

Scheme = Literal["io", "bio"]


def tag_set(types: Sequence[str], scheme: Scheme) -> list[str]:
    """O, then each type's I tag, then under BIO each type's B tag."""
    prefixes = "IB" if scheme == "bio" else "I"
    return ["O", *(f"{prefix}-{name}" for prefix in prefixes for name in types)]


def tags_from_spans(words: Sequence[Offsets], spans: Sequence[Span], scheme: Scheme) -> list[str]:
    """A word takes the first span that it touches, so a span may start or end inside a word."""
    tags, previous = [], None
    for start, end in words:
        index = bisect_right(spans, start, key=lambda span: span.end)
        span = spans[index] if index < len(spans) and spans[index].start < end else None
        prefix = "B" if scheme == "bio" and span != previous else "I"
        tags.append("O" if span is None else f"{prefix}-{span.label}")
        previous = span
    return tags


def chunks(tags: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """The first word, last word and type of each entity, from BIO, IOB1, IO, BIOES or BILOU tags."""
    first = 0
    for index, (tag, following) in enumerate(zip(tags, [*tags[1:], "O"], strict=False)):
        if tag == "O":
            first = index + 1
        elif tag[0] in "ESLU" or following[0] in "OBSU" or following[2:] != tag[2:]:
            yield first, index, tag[2:]
            first = index + 1


def spans_from_tags(words: Sequence[Offsets], tags: Sequence[str]) -> tuple[Span, ...]:
    """The entities that the words' tags mark, by character."""
    return tuple(Span(words[first][0], words[last][1], label) for first, last, label in chunks(tags))


def tagged(words: Sequence[str], tags: Sequence[str] | None, id: str | None = None) -> Document:
    """A sentence that comes as words, with no running text: they are joined by single spaces."""
    ends = accumulate(len(word) + 1 for word in words)
    offsets = tuple((end - 1 - len(word), end - 1) for word, end in zip(words, ends, strict=True))
    spans = None if tags is None else spans_from_tags(offsets, tags)
    return Document(" ".join(words), spans=spans, id=id, words=offsets)
