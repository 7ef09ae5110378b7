"""From finds that overlap, or that end inside a word, to spans that do neither."""

import re
from collections.abc import Iterable, Iterator, Set

from fewshot.documents import Span
from fewshot.text.words import COMBINING_ACCENT, UNSPACED

_CHARACTER = rf"(?:[^\W_{UNSPACED}]|{COMBINING_ACCENT})"
_WORD = re.compile(rf"{_CHARACTER}+")
# 9.8, 120/80, O'Neil and Smith-Jones are each one word; "Ohio-born" and "Ada's" are two.
_JOINER = r"(?<=\d)[.,/:-](?=\d)|(?<=[^\W\d])['’](?=[^\W\d]{3})|(?<=[a-z])-(?=[A-Z][a-z])"
_COMPOUND = re.compile(rf"{_CHARACTER}+(?:(?:{_JOINER}){_CHARACTER}+)*")


def offsets_of(spans: Iterable[Span]) -> set[int]:
    """The place of every character in them."""
    return {offset for span in spans for offset in range(span.start, span.end)}


def whole_words(text: str, spans: Iterable[Span], *, compounds: bool = True) -> list[Span]:
    """Each span, widened to the words or numbers that it starts and ends in."""
    word_at: dict[int, tuple[int, int]] = {}
    for match in (_COMPOUND if compounds else _WORD).finditer(text):
        word_at |= dict.fromkeys(range(*match.span()), match.span())
    widened = []
    for span in spans:
        start, _ = word_at.get(span.start, span[:2])
        _, end = word_at.get(span.end - 1, span[:2])
        widened.append(span._replace(start=start, end=end))
    return widened


def without(text: str, span: Span, removed: Set[int], edges: Set[int] = frozenset()) -> Iterator[Span]:
    """What is left of a span without the `removed` characters. No part starts or ends in punctuation or `edges`."""
    part: list[int] = []
    for offset in range(span.start, span.end + 1):
        if offset == span.end or offset in removed:
            if part:
                yield span._replace(start=part[0], end=part[-1] + 1)
            part = []
        elif offset not in edges and (text[offset].isalnum() or _WORD.match(text[offset])):
            part.append(offset)


def merge_overlaps(spans: Iterable[Span]) -> list[Span]:
    """Overlapping spans become one, under the label of the one that starts first; among those, the longest."""
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if merged and span.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged
