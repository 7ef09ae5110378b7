"""Raw notes are cut into sentences and words by offset, so the text itself is never touched."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from fewshot.documents import Document, Offsets, Span

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, where each character stands alone
_WORD = re.compile(rf"(?:[^\W{UNSPACED}][\u0300-\u036f]*)+|\S")
# A line that runs on in lower case was only wrapped.
_LINE_END = re.compile(r"(?<![a-z,])(?<![a-z,]\r)\n|\n(?![a-z])")
# Five lower-case letters before the stop rule out initials and titles such as "Dr." and "Prof.".
_FULL_STOP = re.compile(r"(?<=[a-zà-ÿ]{5}[.?!])(?=[ \t]+[A-ZÀ-Þ])")
_RUN_ON = re.compile(r".{1,4000}\S{0,200}", re.DOTALL)  # text with no stops at all still comes in bounded parts
_LONG_LINE = 400  # characters; shorter lines stay whole, as their sentences are context for one another


class Sentence(NamedTuple):
    text: str
    start: int  # in the document
    words: tuple[Offsets, ...]  # in `text`

    @property
    def offsets(self) -> list[Offsets]:
        """The words' places in the document."""
        return [(self.start + start, self.start + end) for start, end in self.words]


def words_of(text: str) -> tuple[Offsets, ...]:
    """Runs of letters and digits, and every other visible character on its own."""
    return tuple(match.span() for match in _WORD.finditer(text))


def sentences_of(document: Document) -> list[Sentence]:
    """Every character but white space is in one word of one sentence."""
    if document.words:
        return [Sentence(document.text, 0, document.words)]
    sentences = []
    for start, end in pairwise([0, *_cuts(document.text)]):
        piece = document.text[start:end]
        if text := piece.strip():
            sentences.append(Sentence(text, end - len(piece.lstrip()), words_of(text)))
    return sentences


def split_document(document: Document) -> list[Document]:
    """One document for each sentence, the unit of a tagging support. No entity is cut in two."""
    if document.words:
        return [document]
    spans = document.spans or ()
    inside = {at for span in spans for at in range(span.start + 1, span.end)}
    parts = []
    for start, end in pairwise([0, *(cut for cut in _cuts(document.text) if cut not in inside)]):
        own = tuple(Span(s.start - start, s.end - start, s.label) for s in spans if start <= s.start < end)
        parts.append(replace(document, text=document.text[start:end], spans=None if document.spans is None else own))
    return [part for part in parts if not part.blank]


def _cuts(text: str) -> Iterator[int]:
    line_ends = [match.end() for match in _LINE_END.finditer(text)]
    for start, end in pairwise([0, *line_ends, len(text)]):
        stops = [match.start() for match in _FULL_STOP.finditer(text, start, end)] if end - start > _LONG_LINE else []
        for left, right in pairwise([start, *stops, end]):
            yield from (match.end() for match in _RUN_ON.finditer(text, left, right)) if right > left else [right]
