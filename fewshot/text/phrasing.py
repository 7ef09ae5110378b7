"""What a class's name asks for: which terms, and with which assertion status.

A name is read by the rules that read the notes, so "former runner" asks for "runner" as history, and "no rash" for
"rash" denied.
"""

import re
from typing import NamedTuple

from fewshot.text.assertion import read_note
from fewshot.text.phrases import tokenize
from fewshot.text.rules import Rules, Status
from fewshot.text.scopes import CuedSentence
from fewshot.text.terms import terms_of

_ALTERNATIVES = re.compile(r"[,;()]|\s(?:or|/)\s|\.\s")
_NOW = frozenset({"current", "currently", "active", "ongoing"})
_SHORTEST_ACRONYM = 3

ASSERTED_NOW = frozenset({Status.PRESENT, Status.POSSIBLE})
EVER_ASSERTED = ASSERTED_NOW | {Status.HISTORICAL}


class Phrasing(NamedTuple):
    """One way to say that a note has a class."""

    terms: tuple[str, ...]
    statuses: frozenset[Status]  # those under which the terms count


def phrasings_of(name: str, rules: Rules) -> list[Phrasing]:
    """The alternatives that a name or a description lists."""
    parts = [part.strip() for part in _ALTERNATIVES.split(name)]
    phrasings = [_phrasing(part, rules) for part in parts if part]
    return [phrasing for phrasing in phrasings if phrasing.terms]


def acronym_of(phrasing: Phrasing) -> Phrasing | None:
    """The initials of a phrasing that is long enough for them to mean something."""
    if len(phrasing.terms) < _SHORTEST_ACRONYM:
        return None
    return phrasing._replace(terms=("".join(term[0] for term in phrasing.terms),))


def _phrasing(name: str, rules: Rules) -> Phrasing:
    head = read_note(name, rules).stretch_of(0, len(name))
    forms = tokenize(name).forms
    cue_positions = {position for start, end, _ in CuedSentence(forms, rules).cues for position in range(start, end)}
    plain_forms = [form for position, form in enumerate(forms) if position not in cue_positions]
    terms = terms_of(" ".join(plain_forms)) or terms_of(name)

    if head.status == Status.PRESENT:
        statuses = ASSERTED_NOW if _NOW.intersection(terms) else EVER_ASSERTED
    elif head.rule == "history":  # "a fall last May" is a history of falls, though no cue says so
        statuses = EVER_ASSERTED
    else:
        statuses = frozenset({head.status})

    terms = [term for term in terms if term not in _NOW] or terms
    articles_dropped = [term for term in terms[:-1] if term != "a"] + terms[-1:]  # but "hepatitis A" keeps its last
    return Phrasing(tuple(articles_dropped), statuses)
