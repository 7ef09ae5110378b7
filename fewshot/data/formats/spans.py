"""Annotated offsets are checked against the text, and become sorted spans that never overlap."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from fewshot.data.formats.decoding import BOM
from fewshot.data.formats.labels import as_text
from fewshot.data.formats.tally import Changes
from fewshot.documents import Offsets, Span
from fewshot.errors import FewshotError


class Mark(NamedTuple):
    """An entity as a file has it: in one piece or several, and perhaps with a copy of its text."""

    pieces: Sequence[tuple[Any, Any]]
    label: Any
    quote: str | None = None


def tidy_spans(text: str, spans: Iterable[Sequence[Any]], where: str, changes: Changes) -> tuple[Span, ...]:
    """Check `(start, end, label)` triples and trim their white space.

    Of two that overlap, the longer is kept; at a tie, the earlier.
    """
    trimmed = set()
    for number, span in enumerate(spans, 1):
        if not isinstance(span, list | tuple) or len(span) not in (3, 4) or not as_text(span[2]):
            raise FewshotError(f"{where}: span {number} needs a start, an end and a label.")
        start, end = _offsets(span, where, number)
        if not 0 <= start <= end <= len(text):
            raise FewshotError(
                f"{where}: span {number} runs from {start} to {end} in a text of {len(text)} characters; "
                "count characters from 0, with the end excluded."
            )
        if entity := text[start:end].strip():
            start = text.index(entity, start)
            trimmed.add(Span(start, start + len(entity), as_text(span[2])))
        else:
            changes["spans dropped as they hold no text"] += 1
    kept, taken = [], bytearray(len(text))
    for span in sorted(trimmed, key=lambda span: (span.start - span.end, span)):
        if taken.find(1, span.start, span.end) < 0:
            taken[span.start : span.end] = b"\1" * (span.end - span.start)
            kept.append(span)
    changes["spans dropped as they overlap a longer or earlier one"] += len(trimmed) - len(kept)
    return tuple(sorted(kept))


def spans_from_marks(text: str, marks: Sequence[Mark], where: str, changes: Changes) -> tuple[Span, ...]:
    """Each piece of a discontinuous entity is a span, unless only white space parts it from the last."""
    marks = [m._replace(pieces=[_offsets(p, where, number) for p in m.pieces]) for number, m in enumerate(marks, 1)]
    if wrong := _misquoted(text, marks):
        recounted = next((other for other in _recounts(text, marks) if not _misquoted(text, other)), None)
        if recounted is None:
            raise FewshotError(
                f"{where}: the offsets of span {wrong} do not hold the text that it quotes; "
                "use the text as it was when annotated, or mend the offsets."
            )
        marks = recounted
        changes["texts whose offsets counted emoji, accents, line ends or a byte-order mark another way, mended"] += 1
    spans = []
    for mark in marks:
        pieces: list[Offsets] = []
        for start, end in sorted(mark.pieces):
            joined = pieces and not text[pieces[-1][1] : start].strip()
            pieces.append((pieces.pop()[0] if joined else start, end))
        changes["discontinuous spans split into their pieces"] += len(pieces) > 1
        spans += [(start, end, mark.label) for start, end in pieces]
    return tidy_spans(text, spans, where, changes)


def _offsets(span: Sequence[Any], where: str, number: int) -> Offsets:
    try:
        return int(as_text(span[0]).removesuffix(".0")), int(as_text(span[1]).removesuffix(".0"))
    except ValueError:
        raise FewshotError(f"{where}: span {number} needs whole numbers as its start and end.") from None


def _misquoted(text: str, marks: Sequence[Mark]) -> int | None:
    for number, mark in enumerate(marks, 1):
        found = _letters("".join(text[start:end] for start, end in mark.pieces))
        # Label Studio quotes a line break as a backslash and an n.
        if mark.quote and found not in (_letters(mark.quote), _letters(mark.quote.replace("\\n", ""))):
            return number
    return None


def _letters(text: str) -> str:
    """Without white space, since a quote in brat or XML cannot hold a line break."""
    return unicodedata.normalize("NFC", "".join(text.split()))


def _recounts(text: str, marks: Sequence[Mark]) -> Iterator[list[Mark]]:
    """The marks as other tools meant them: JavaScript counts an emoji twice, and editors change line ends."""
    letters = set(text)
    accents = dict.fromkeys(filter(unicodedata.combining, letters), 0)
    emoji = {letter: 2 for letter in letters if letter > "\uffff"}
    joined_or_not = [{}, accents] if accents else [{}]
    doubled_or_not = [{}, emoji] if emoji else [{}]
    for joined, doubled, (cr, lf), lost_bom in product(joined_or_not, doubled_or_not, ((1, 1), (0, 1), (0, 2)), (0, 1)):
        widths = {BOM: 0, "\r": cr, "\n": lf, **joined, **doubled}
        places = [0] * lost_bom + [at for at, letter in enumerate(text) for _ in range(widths.get(letter, 1))]
        places.append(len(text))
        if all(0 <= at < len(places) for mark in marks for piece in mark.pieces for at in piece):
            yield [mark._replace(pieces=[(places[start], places[end]) for start, end in mark.pieces]) for mark in marks]
