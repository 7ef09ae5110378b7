"""Raw notes are cut into sentences and words by offset, so the text itself is never touched."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from fewshot.documents import Document, Offsets, Span
from fewshot.text.words import words_of

# A line that runs on in lower case was only wrapped.
_LINE_END = re.compile(r"(?<![a-z,])(?<![a-z,]\r)\n|\n(?![a-z])")
# Five lower-case letters before the stop rule out initials and titles such as "Dr." and "Prof.".
_FULL_STOP = re.compile(r"(?<=[a-zà-ÿ]{5}[.?!])(?=[ \t]+[A-ZÀ-Þ])")
_RUN_ON = re.compile(r".{1,4000}\S{0,200}", re.DOTALL)  # text with no stops at all still comes in bounded parts
_LONG_LINE = 400  # characters; shorter lines stay whole, as their sentences are context for one another


class Sentence(NamedTuple):
    """A stretch of a document, with its words."""

    text: str
    start: int  # in the document
    words: tuple[Offsets, ...]  # in `text`

    @property
    def offsets(self) -> list[Offsets]:
        """The words' places in the document."""
        return [(self.start + start, self.start + end) for start, end in self.words]

    @classmethod
    def whole(cls, text: str) -> "Sentence":
        """A text that is read as one sentence."""
        return cls(text, 0, words_of(text))


def sentences_of(document: Document) -> list[Sentence]:
    """Every character but white space is in one word of one sentence."""
    if document.words:
        return [Sentence(document.text, 0, document.words)]
    sentences = []
    for start, end in pairwise([0, *_boundaries(document.text)]):
        stretch = document.text[start:end]
        if text := stretch.strip():
            sentences.append(Sentence(text, end - len(stretch.lstrip()), words_of(text)))
    return sentences


def split_document(document: Document) -> list[Document]:
    """One document for each sentence, the unit of a tagging support. No entity is cut in two."""
    if document.words:
        return [document]
    spans = document.spans or ()
    inside_entities = {offset for span in spans for offset in range(span.start + 1, span.end)}
    boundaries = [offset for offset in _boundaries(document.text) if offset not in inside_entities]
    span_starts = [span.start for span in spans]
    parts = []
    for start, end in pairwise([0, *boundaries]):
        contained = spans[bisect_left(span_starts, start) : bisect_left(span_starts, end)]
        shifted = tuple(Span(span.start - start, span.end - start, span.label) for span in contained)
        parts.append(
            replace(document, text=document.text[start:end], spans=None if document.spans is None else shifted)
        )
    return [part for part in parts if not part.blank]


def _boundaries(text: str) -> Iterator[int]:
    """Where each sentence ends: at a line's end, at a full stop in a long line, or after too long a run."""
    line_ends = [match.end() for match in _LINE_END.finditer(text)]
    for start, end in pairwise([0, *line_ends, len(text)]):
        stops = []
        if end - start > _LONG_LINE:
            stops = [match.start() for match in _FULL_STOP.finditer(text, start, end)]
        for left, right in pairwise([start, *stops, end]):
            yield from (match.end() for match in _RUN_ON.finditer(text, left, right))
