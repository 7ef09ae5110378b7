"""How much redaction leaves showing, and how much else it hides. Only letters and digits count."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from fewshot.documents import Document, Span
from fewshot.metrics.intervals import proportion_interval


def survivors(document: Document, hidden: Sequence[Span]) -> list[Span]:
    """An identifier survives if any letter or digit of it does, whatever label the rest was hidden under."""
    covered = _characters(document.text, hidden)
    return [span for span in document.spans or () if not _characters(document.text, [span]) <= covered]


def leak_scores(documents: Sequence[Document], hidden: Sequence[Sequence[Span]]) -> dict[str, Any]:
    """Recall, over all identifiers and by type, and the share of the other text that is hidden."""
    outcomes = defaultdict(list)
    ordinary_characters = ordinary_hidden = 0
    for row, (document, hidden_spans) in enumerate(zip(documents, hidden, strict=True)):
        text, gold = document.text, document.spans or ()
        survived = set(survivors(document, hidden_spans))
        for span in gold:
            outcomes[span.label].append((f"patient {document.group}" if document.group else str(row), span in survived))
        ordinary = _characters(text, [Span(0, len(text), "")]) - _characters(text, gold)
        ordinary_characters += len(ordinary)
        ordinary_hidden += len(ordinary & _characters(text, hidden_spans))
    return _recall([outcome for of_type in outcomes.values() for outcome in of_type]) | {
        "overreach": ordinary_hidden / max(ordinary_characters, 1),
        "per_type": {label: _recall(outcomes[label]) for label in sorted(outcomes)},
    }


def _recall(outcomes: list[tuple[str, bool]]) -> dict[str, Any]:
    """From each identifier's patient or note, and whether it survived. Those of one patient are not independent."""
    survived = sum(has_survived for _, has_survived in outcomes)
    covered = 1 - survived / max(len(outcomes), 1)
    groups = np.array([group for group, _ in outcomes])
    interval = proportion_interval(covered, groups) if outcomes else [0.0, 1.0]
    return {"identifiers": len(outcomes), "survived": survived, "covered": covered, "interval": interval}


def _characters(text: str, spans: Sequence[Span]) -> set[int]:
    return {offset for span in spans for offset in range(span.start, span.end) if text[offset].isalnum()}
