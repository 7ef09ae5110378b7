"""How much redaction leaves showing, and how much else it hides. Only letters and digits count."""

from collections.abc import Sequence

from fewshot.documents import Document, Span


def leak_scores(documents: Sequence[Document], hidden: Sequence[Sequence[Span]]) -> dict[str, float]:
    """An identifier survives if any letter or digit of it does, whatever label the rest was hidden under."""
    identifiers = survived = ordinary_characters = ordinary_hidden = 0
    for document, hidden_spans in zip(documents, hidden, strict=True):
        alphanumeric = {offset for offset, character in enumerate(document.text) if character.isalnum()}
        showing = alphanumeric.difference(*(range(span.start, span.end) for span in hidden_spans))
        gold_ranges = [range(span.start, span.end) for span in document.spans or ()]
        identifiers += len(gold_ranges)
        survived += sum(not showing.isdisjoint(gold_range) for gold_range in gold_ranges)
        ordinary = alphanumeric.difference(*gold_ranges)
        ordinary_characters += len(ordinary)
        ordinary_hidden += len(ordinary - showing)
    return {
        "identifiers": identifiers,
        "survived": survived,
        "covered": 1 - survived / max(identifiers, 1),
        "overreach": ordinary_hidden / max(ordinary_characters, 1),
    }
