"""How much redaction leaves showing, and how much else it hides. Only letters and digits count."""

from collections.abc import Sequence

from fewshot.documents import Document, Span


def leak_scores(documents: Sequence[Document], hidden: Sequence[Sequence[Span]]) -> dict[str, float]:
    """An identifier survives if any letter or digit of it does, whatever label the rest was hidden under."""
    identifiers = survived = ordinary = lost = 0
    for document, spans in zip(documents, hidden, strict=True):
        content = {at for at, character in enumerate(document.text) if character.isalnum()}
        showing = content.difference(*(range(span.start, span.end) for span in spans))
        secrets = [range(span.start, span.end) for span in document.spans or ()]
        identifiers += len(secrets)
        survived += sum(not showing.isdisjoint(secret) for secret in secrets)
        others = content.difference(*secrets)
        ordinary, lost = ordinary + len(others), lost + len(others - showing)
    covered = 1 - survived / max(identifiers, 1)
    return {"identifiers": identifiers, "survived": survived, "covered": covered, "overreach": lost / max(ordinary, 1)}
