"""One local HTML page of the notes that most need a second look: errors, abstentions, then the least confident."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, repeat
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from fewshot.documents import Document, Pairs, Prediction, Span
from fewshot.errors import FewshotError
from fewshot.overwriting import Output

MOST_NOTES = 500
MOST_CHARACTERS = 10_000  # of one note
_LONGEST_QUOTE = 600  # characters
_LEAD_IN = 1000  # characters before the place to look at, in a longer note


class _Mark(NamedTuple):
    """A highlighted span."""

    span: Span
    outcome: (
        str  # found, wrong or missed; survived, for what redaction left; passage, for a sentence that decided a class
    )
    abstained: bool = False  # its score is under the model's threshold

    @property
    def is_error(self) -> bool:
        return self.outcome in ("wrong", "missed", "survived")


class _Card(NamedTuple):
    """One note on the page."""

    id: str | None
    wrong: bool
    survived: int  # annotated spans that redaction left showing
    confidence: float | None
    abstained: bool
    unsure: bool  # it abstained on the answer, or on any span
    answer: list[str] | None  # None with spans
    gold: list[str] | None
    evidence: list[str]
    quotes: dict[str, str]  # the strongest passage of each class that was given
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


def write_review(path: str | Path, pairs: Pairs, survived: Iterable[Sequence[Span]] | None = None) -> None:
    """Write the page. Only the notes that will be shown are held in memory.

    Args:
        survived: For each note, the annotated spans that redaction left showing.
    """
    output = review_output(path)
    counts = Counter[str]()

    def cards() -> Iterator[_Card]:
        for (document, prediction), survivors in zip(pairs, survived or repeat(()), strict=False):
            card = _card(document, prediction, survivors)
            counts.update(notes=1, checked=document.task is not None, wrong=card.wrong, abstained=card.abstained)
            counts.update(abstained_spans=sum(prediction.spans_abstained), survived=len(survivors))
            yield card

    shown = heapq.nsmallest(MOST_NOTES, cards(), key=_rank)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_name("review.html").read_text(encoding="utf-8"))
    with output.replacing() as draft:
        template.stream(cards=shown, counts=counts).dump(str(draft), "utf-8", "backslashreplace")


def _rank(card: _Card) -> tuple[bool, bool, bool, bool, float]:
    """Survivors of redaction, other errors, abstentions, then the least confident, and last the empty notes."""
    has_no_confidence = card.confidence is not None and card.confidence <= 0  # a note that `redact` left unchanged
    is_doubtful = card.unsure or has_no_confidence
    return not card.survived, not card.wrong, not is_doubtful, card.confidence is None, card.confidence or 0


def _card(document: Document, prediction: Prediction, survivors: Sequence[Span]) -> _Card:
    marks = _marks(document, prediction) + [_Mark(span, "survived") for span in survivors]
    answer = None if prediction.spans is not None else sorted(map(str, prediction.given))
    gold = sorted(map(str, document.mentions)) if document.task in ("classes", "multilabel") else None
    has_wrong_span = any(mark.is_error for mark in marks)
    has_wrong_label = gold is not None and gold != answer
    start = _excerpt_start(document.text, marks)
    quotes = {label: prediction.quote(document.text, label) for label in answer or ()}
    end = start + MOST_CHARACTERS
    return _Card(
        id=document.id,
        wrong=has_wrong_span or has_wrong_label,
        survived=len(survivors),
        confidence=prediction.confidence,
        abstained=prediction.abstained,
        unsure=prediction.abstained or any(prediction.spans_abstained),
        answer=answer,
        gold=gold,
        evidence=list(prediction.evidence) if answer is not None else [],
        quotes={label: _shortened(quote) for label, quote in quotes.items() if quote},
        marks=[mark for mark in marks if mark.span.end > start and mark.span.start < end],
        start=start,
        text=document.text[start:end],
        length=len(document.text),
    )


def _excerpt_start(text: str, marks: list[_Mark]) -> int:
    """A long note is shown from a little before its strongest passage, or its worst span."""
    if not marks or len(text) <= MOST_CHARACTERS:
        return 0
    is_classified = marks[0].outcome == "passage"
    worst = min(marks, key=lambda mark: (mark.outcome != "survived", not mark.is_error, mark.span.score))
    focus = marks[0] if is_classified else worst
    latest_start = len(text) - MOST_CHARACTERS
    return max(min(focus.span.start - _LEAD_IN, latest_start), 0)


def _shortened(quote: str) -> str:
    return quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}…"


def _marks(document: Document, prediction: Prediction) -> list[_Mark]:
    """Spans match by their offsets and type. In a note with no annotations, none is wrong."""
    if prediction.passages:
        return [_Mark(passage, "passage") for passage in prediction.passages]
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
