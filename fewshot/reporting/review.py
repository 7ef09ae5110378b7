"""One local HTML page of the notes that most need a second look: errors first, then the least confident."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined

from fewshot.documents import Document, Prediction, Span
from fewshot.errors import FewshotError
from fewshot.storage import atomic

MOST_NOTES = 500
MOST_CHARACTERS = 10_000  # of one note
_LEAD_IN = 1000  # characters before the place to look at, in a longer note


class _Mark(NamedTuple):
    span: Span
    kind: str  # found, wrong or missed


class _Card(NamedTuple):
    id: str | None
    wrong: bool
    confidence: float | None
    abstained: bool
    answer: list[str] | None  # None with spans
    gold: list[str] | None
    evidence: list[str]
    marks: list[_Mark]
    start: int  # of `text` in the note
    text: str
    length: int

    def pieces(self) -> Iterator[tuple[str, list[_Mark], list[_Mark]]]:
        """Each stretch of the text, the marks over it, and those that end with it. A miss may overlap a find."""
        end = self.start + len(self.text)
        edges = {min(max(edge, self.start), end) for span, _ in self.marks for edge in span[:2]}
        over, waiting = list[_Mark](), sorted(self.marks, reverse=True)
        for left, right in pairwise(sorted(edges | {self.start, end})):
            while waiting and waiting[-1].span.start <= left:
                over.append(waiting.pop())
            text = self.text[left - self.start : right - self.start]
            yield text, over, [mark for mark in over if min(mark.span.end, end) == right]
            over = [mark for mark in over if mark.span.end > right]


def review_path(name: Any) -> Path:
    """The suffix keeps a slip from replacing a file of notes."""
    path = Path(str(name)).expanduser()
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise FewshotError(f"The review page cannot be {path}; name an HTML file, as in review=review.html.")
    return path


def write_review(path: Path, pairs: Iterable[tuple[Document, Prediction]]) -> None:
    """Only the notes that will be shown are held in memory."""
    path, counts = review_path(path), Counter[str]()

    def cards() -> Iterator[_Card]:
        for document, prediction in pairs:
            card = _card(document, prediction)
            counts.update(notes=1, checked=document.task is not None, wrong=card.wrong, abstained=card.abstained)
            yield card

    shown = heapq.nsmallest(MOST_NOTES, cards(), key=lambda c: (not c.wrong, c.confidence is None, c.confidence or 0))
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_name("review.html").read_text(encoding="utf-8"))
    with atomic(path) as draft:
        template.stream(cards=shown, counts=counts).dump(str(draft), "utf-8", "backslashreplace")


def _card(document: Document, prediction: Prediction) -> _Card:
    marks = _marks(document.spans, prediction.spans or ())
    answer = None if prediction.spans is not None else _labels(prediction)
    gold = _labels(document) if document.task in ("classes", "multilabel") else None
    wrong = any(mark.kind != "found" for mark in marks) or (gold is not None and gold != answer)
    start = 0
    if marks and len(document.text) > MOST_CHARACTERS:
        worst = min(marks, key=lambda mark: (mark.kind == "found", mark.span.score)).span
        start = max(min(worst.start - _LEAD_IN, len(document.text) - MOST_CHARACTERS), 0)
    end = start + MOST_CHARACTERS
    return _Card(
        id=document.id,
        wrong=wrong,
        confidence=prediction.confidence,
        abstained=prediction.abstained,
        answer=answer,
        gold=gold,
        evidence=list(prediction.evidence) if answer is not None else [],
        marks=[mark for mark in marks if mark.span.end > start and mark.span.start < end],
        start=start,
        text=document.text[start:end],
        length=len(document.text),
    )


def _marks(gold: tuple[Span, ...] | None, found: tuple[Span, ...]) -> list[_Mark]:
    expected, given = ({span[:3] for span in spans} for spans in (found if gold is None else gold, found))
    marks = [_Mark(span, "found" if span[:3] in expected else "wrong") for span in found]
    return marks + [_Mark(span, "missed") for span in gold or () if span[:3] not in given]


def _labels(item: Document | Prediction) -> list[str]:
    return sorted(str(label) for label in item.labels or [item.label] if label is not None)
