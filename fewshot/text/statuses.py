"""`fewshot.statuses`: what each note asserts of the mentions in it."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

from fewshot.documents import Offsets, as_list, check_length
from fewshot.errors import FewshotError
from fewshot.text.assertion import read_note
from fewshot.text.rules import Status, load_rules


def statuses(
    texts: Iterable[str | None], spans: Iterable[Iterable[Any]], *, cues: str | Path | None = None
) -> list[list[Status]]:
    """For each text and each of its spans: present, absent, possible, historical, hypothetical or family.

    Args:
        texts: Whole notes, since a section's title counts. A text with no spans may be missing.
        spans: For each text, a list of `(start, end, label)` tuples, `Span`s or dicts, with the end excluded. They may
            overlap and come in any order, which the result keeps.
        cues: A YAML file of cues and section titles to add to the built-in ones.

    Returns:
        Strings, which equal those six words.
    """
    rules = load_rules(cues)
    all_texts, all_spans = as_list(texts, "texts"), as_list(spans, "spans")
    if len(all_texts) != len(all_spans):
        raise FewshotError(f"There are {len(all_texts)} texts but {len(all_spans)} lists of spans; give one for each.")
    results: list[list[Status]] = []
    for row, (text, text_spans) in enumerate(zip(all_texts, all_spans, strict=True)):
        mentions = _mentions(text, text_spans, row)
        note = read_note(text if mentions else "", rules)
        results.append([note.stretch_of(start, end).status for start, end in mentions])
    return results


def _mentions(text: Any, spans: Any, row: int) -> list[Offsets]:
    """The checked offsets of one text's spans."""
    spans = [] if spans is None else as_list(spans, f"spans of text {row}")
    if not spans:
        return []
    if not isinstance(text, str):
        raise FewshotError(f"Text {row} has spans but is of type {type(text).__name__}; pass a flat list of strings.")
    check_length(text, f"Text {row}")
    return [_offsets(span, len(text), f"Span {index} of text {row}") for index, span in enumerate(spans)]


def _offsets(span: Any, text_length: int, where: str) -> Offsets:
    if isinstance(span, Mapping):
        span = (span.get("start"), span.get("end"))
    offsets = list(span)[:2] if isinstance(span, Iterable) else []
    if len(offsets) < 2 or not all(isinstance(offset, Integral) for offset in offsets):
        raise FewshotError(
            f"{where} must be (start, end, label) with whole numbers; give a list of them for each text."
        )
    start, end = map(int, offsets)
    if not 0 <= start < end <= text_length:
        raise FewshotError(f"{where} runs from {start} to {end}; it needs 0 <= start < end <= {text_length}.")
    return start, end
