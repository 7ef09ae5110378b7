"""Annotated offsets become sorted spans that never overlap."""

from collections.abc import Iterable, Sequence
from typing import Any

from fewshot.data.formats.labels import as_text
from fewshot.data.formats.offsets import RECOUNTED, Mention, aligned_to_quotes, whole_offsets, with_whole_offsets
from fewshot.data.formats.tally import Changes
from fewshot.documents import Offsets, Span
from fewshot.errors import FewshotError


def spans_from_mentions(text: str, mentions: Sequence[Mention], where: str, changes: Changes) -> tuple[Span, ...]:
    """A file's mentions as spans. Each fragment of a discontinuous one is a span of its own."""
    as_given = with_whole_offsets(mentions, where)
    converted = aligned_to_quotes(text, as_given, where)
    changes[RECOUNTED] += converted != as_given
    triples = []
    for mention in converted:
        fragments = _joined_over_spaces(text, mention.fragments)
        changes["discontinuous spans split into their pieces"] += len(fragments) > 1
        triples += [(start, end, mention.label) for start, end in fragments]
    return tidy_spans(text, triples, where, changes)


def tidy_spans(text: str, spans: Iterable[Sequence[Any]], where: str, changes: Changes) -> tuple[Span, ...]:
    """Check `(start, end, label)` triples and trim their white space.

    Of two that overlap, the longer is kept; at a tie, the earlier.
    """
    trimmed = set()
    for number, span in enumerate(spans, 1):
        if not isinstance(span, list | tuple) or len(span) not in (3, 4) or not as_text(span[2]):
            raise FewshotError(f"{where}: span {number} needs a start, an end and a label.")
        start, end = whole_offsets(span, where, number)
        if not 0 <= start <= end <= len(text):
            raise FewshotError(
                f"{where}: span {number} runs from {start} to {end} in a text of {len(text)} characters; "
                "count characters from 0, with the end excluded."
            )
        entity = text[start:end].strip()
        if entity:
            start = text.index(entity, start)
            trimmed.add(Span(start, start + len(entity), as_text(span[2])))
        else:
            changes["spans dropped as they hold no text"] += 1
    kept = _without_overlaps(trimmed, len(text))
    changes["spans dropped as they overlap a longer or earlier one"] += len(trimmed) - len(kept)
    return tuple(sorted(kept))


def _joined_over_spaces(text: str, fragments: Iterable[Offsets]) -> list[Offsets]:
    """Fragments that only white space parts, as where an entity is wrapped over two lines, become one."""
    joined: list[Offsets] = []
    for start, end in sorted(fragments):
        if joined and not text[joined[-1][1] : start].strip():
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _without_overlaps(spans: Iterable[Span], text_length: int) -> list[Span]:
    kept = []
    covered = bytearray(text_length)
    for span in sorted(spans, key=lambda span: (span.start - span.end, span)):
        if covered.find(1, span.start, span.end) < 0:
            covered[span.start : span.end] = bytes([1]) * (span.end - span.start)
            kept.append(span)
    return kept
