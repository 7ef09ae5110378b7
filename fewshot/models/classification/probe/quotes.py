"""Which sentences a prediction quotes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fewshot.documents import Span

_DECISIVE = 0.5  # a passage with this score would give its class by itself


class Passage(NamedTuple):
    """A sentence that speaks for a class."""

    start: int
    end: int
    column: int  # of the class
    score: float


def quotes(passages: Sequence[Passage], classes: Sequence[Any]) -> list[Span]:
    """Each class's best passage, and any others that are decisive; strongest first, and each sentence once."""
    kept: dict[tuple[int, int], Span] = {}
    quoted_columns = set()
    for start, end, column, score in sorted(passages, key=lambda passage: -passage.score):
        if score >= _DECISIVE or column not in quoted_columns:
            kept.setdefault((start, column), Span(start, end, str(classes[column]), score))
            quoted_columns.add(column)
    return list(kept.values())
