"""One local HTML page of the notes that most need a second look: errors first, then the least confident."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from fewshot.documents import Document, Prediction, Span
from fewshot.errors import FewshotError
from fewshot.overwriting import Output

MOST_NOTES = 500
MOST_CHARACTERS = 10_000  # of one note
_LEAD_IN = 1000  # characters before the place to look at, in a longer note


class _Mark(NamedTuple):
    """A highlighted span."""

    span: Span
    outcome: str  # found, wrong or missed
    abstained: bool = False  # its score is under the model's threshold


class _Card(NamedTuple):
    """One note on the page."""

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
    length: int  # of the whole note

    def segments(self) -> Iterator[tuple[str, list[_Mark], list[_Mark]]]:
        """The text, cut at every mark's edges, since a miss may overlap a find and HTML elements cannot.

        Yields:
            Each segment, the marks that cover it, and those that end with it.
        """
        end = self.start + len(self.text)
        edges = {self.start, end}
        for mark in self.marks:
            edges |= {max(mark.span.start, self.start), min(mark.span.end, end)}
        upcoming = sorted(self.marks, reverse=True)
        covering: list[_Mark] = []
        for left, right in pairwise(sorted(edges)):
            while upcoming and upcoming[-1].span.start <= left:
                covering.append(upcoming.pop())
            segment = self.text[left - self.start : right - self.start]
            ending = [mark for mark in covering if min(mark.span.end, end) == right]
            yield segment, covering, ending
            covering = [mark for mark in covering if mark.span.end > right]


def review_output(name: str | Path) -> Output:
    """The page that `review=` names, under the rule on overwriting."""
    path = Path(name).expanduser()
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise FewshotError(f"The review page cannot be {path}; name an HTML file, as in review=review.html.")
    return Output(path, "review")


def write_review(path: str | Path, pairs: Iterable[tuple[Document, Prediction]]) -> None:
    """Write the page. Only the notes that will be shown are held in memory."""
    output = review_output(path)
    counts = Counter[str]()

    def cards() -> Iterator[_Card]:
        for document, prediction in pairs:
            card = _card(document, prediction)
            counts.update(notes=1, checked=document.task is not None, wrong=card.wrong, abstained=card.abstained)
            counts.update(abstained_spans=sum(prediction.spans_abstained))
            yield card

    shown = heapq.nsmallest(MOST_NOTES, cards(), key=_rank)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_name("review.html").read_text(encoding="utf-8"))
    with output.replacing() as draft:
        template.stream(cards=shown, counts=counts).dump(str(draft), "utf-8", "backslashreplace")


def _rank(card: _Card) -> tuple[bool, bool, float]:
    """Errors, then the least confident, and last the empty notes."""
    return not card.wrong, card.confidence is None, card.confidence or 0


def _card(document: Document, prediction: Prediction) -> _Card:
    marks = _marks(document, prediction)
    answer = None if prediction.spans is not None else _labels(prediction)
    gold = _labels(document) if document.task in ("classes", "multilabel") else None
    has_wrong_span = any(mark.outcome != "found" for mark in marks)
    has_wrong_label = gold is not None and gold != answer
    start = _excerpt_start(document.text, marks)
    end = start + MOST_CHARACTERS
    return _Card(
        id=document.id,
        wrong=has_wrong_span or has_wrong_label,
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


def _excerpt_start(text: str, marks: list[_Mark]) -> int:
    """A long note is shown from a little before its worst span."""
    if not marks or len(text) <= MOST_CHARACTERS:
        return 0
    worst = min(marks, key=lambda mark: (mark.outcome == "found", mark.span.score))
    latest_start = len(text) - MOST_CHARACTERS
    return max(min(worst.span.start - _LEAD_IN, latest_start), 0)


def _marks(document: Document, prediction: Prediction) -> list[_Mark]:
    """Spans match by their offsets and type. In a note with no annotations, none is wrong."""
    predicted = prediction.spans or ()
    gold = predicted if document.spans is None else document.spans
    predicted_keys = {span[:3] for span in predicted}
    gold_keys = {span[:3] for span in gold}
    flags = prediction.spans_abstained or [False] * len(predicted)
    marks = [
        _Mark(span, "found" if span[:3] in gold_keys else "wrong", abstained)
        for span, abstained in zip(predicted, flags, strict=True)
    ]
    misses = [_Mark(span, "missed") for span in gold if span[:3] not in predicted_keys]
    return marks + misses


def _labels(item: Document | Prediction) -> list[str]:
    return sorted(str(label) for label in item.labels or [item.label] if label is not None)
