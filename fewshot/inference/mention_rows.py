"""The table with a row for each mention that a tagger found, and what the note asserts of it."""

from collections.abc import Iterator
from typing import Any

from fewshot.data.formats.tables import Table
from fewshot.documents import Pairs, Span
from fewshot.inference.chunks import ChunkedInput
from fewshot.inference.input_columns import InputColumns
from fewshot.text.assertion import Note, read_note
from fewshot.text.rules import Rules
from fewshot.text.sections import UNKNOWN_SECTION

_COLUMNS = ("mention", "type", "status", "sentence", "section", "score", "abstained", "start", "end")
_CONTEXT = 500  # the most characters on each side of a mention, since a note with no full stop is one sentence


def mention_table(notes: ChunkedInput, rules: Rules, pairs: Pairs) -> Table:
    """The user's columns, and then the mention's. A note with no mention has no row."""
    input_columns = InputColumns(notes, _COLUMNS)

    def rows() -> Iterator[dict[str, Any]]:
        for document, prediction in pairs:
            if not prediction.spans:
                continue
            note = read_note(document.text, rules)
            for span, abstained in zip(prediction.spans, prediction.spans_abstained, strict=True):
                yield input_columns.cells(document) | _fields(note, span, abstained)

    return Table([*input_columns.header, *_COLUMNS], rows())


def _fields(note: Note, span: Span, abstained: bool) -> dict[str, Any]:
    first, last = note.sentence_at(span.start), note.sentence_at(span.end - 1)
    sentence_start = max(min(first.start, span.start), span.start - _CONTEXT)
    sentence_end = min(max(last.end, span.end), span.end + _CONTEXT)
    section = None
    if first.section:
        title = note.text[slice(*first.section.title)]
        section = title.strip(": ") if first.section.name == UNKNOWN_SECTION else first.section.name
    return {
        "mention": note.text[span.start : span.end],
        "type": span.label,
        "status": note.stretch_of(span.start, span.end).status.value,
        "sentence": note.text[sentence_start:sentence_end],
        "section": section,
        "score": round(span.score, 4),
        "abstained": abstained,
        "start": span.start,
        "end": span.end,
    }
