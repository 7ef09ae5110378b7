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
from fewshot.text.terms import STOP_WORDS, terms_of

_NOW = frozenset({"current", "currently", "active", "ongoing"})
# The words in which people wrap a finding, as in "Does the note say that the patient has ...?"
_FRAME = frozenset(
    {"do", "does", "did", "this", "whether", "note", "notes", "say", "says", "mention", "mentions", "mentioned"}
    | {"patients", "evidence", "diagnosed", "diagnosis", "documented", "suffers", "suffer"}
)
_ARTICLE = re.compile(rf"(?i)(^|\b(?:{'|'.join(sorted(STOP_WORDS | _FRAME))}) )a ")  # but not the A of vitamin A
_ABBREVIATION_IN_BRACKETS = re.compile(r"\(([A-Z]\w*[A-Z\d])\)")
_QUALIFIER = r"(?:left|right|mild|moderate|severe|acute|chronic|type|stage|grade|with|without|on|in|due|\w+ed)\b"
_ALTERNATIVES = re.compile(rf";|,(?! *{_QUALIFIER})|\s(?:or|/)\s|(?<=\w{{3}})\.\s", re.IGNORECASE)
_SHARED_OPENING = re.compile(r"(?i)(.+ (?:of|in|to) (?:the )?)(\w+) or (\w+\W*)$")  # as in "pain in the hip or knee"
_SHORTEST_ACRONYM = 3

ASSERTED_NOW = frozenset({Status.PRESENT, Status.POSSIBLE})
EVER_ASSERTED = ASSERTED_NOW | {Status.HISTORICAL}


class Phrasing(NamedTuple):
    """One way to say that a note has a class."""

    terms: tuple[str, ...]
    statuses: frozenset[Status]  # those under which the terms count
    denied_terms: frozenset[str] = frozenset()  # these count only if denied, as the aura of "migraine without aura"
    acronym: str | None = None


def phrasings_of(name: str, rules: Rules) -> list[Phrasing]:
    """The alternatives that a name or a description lists."""
    name = _SHARED_OPENING.sub(r"\1\2; \1\3", name)
    name = _ABBREVIATION_IN_BRACKETS.sub(r"; \1;", name)
    parts = [_ARTICLE.sub(r"\1", part.strip()) for part in _ALTERNATIVES.split(name)]
    phrasings = [_phrasing(part, rules) for part in parts if part]
    return [phrasing for phrasing in phrasings if phrasing.terms]


def _phrasing(name: str, rules: Rules) -> Phrasing:
    note = read_note(name, rules)
    head = note.stretch_of(0, len(name))
    if head.status == Status.PRESENT:
        statuses = ASSERTED_NOW if _NOW.intersection(terms_of(name)) else EVER_ASSERTED
    elif head.rule == "history":  # "a fall last May" is a history of falls, though no cue says so
        statuses = EVER_ASSERTED
    else:
        statuses = frozenset({head.status})

    plain_name = _without_cues(name, rules)
    terms = [term for term in terms_of(plain_name) if term not in _NOW | _FRAME] or terms_of(name)
    stretches = [stretch for sentence in note.sentences for stretch in sentence.stretches]
    denials = [plain_name[one.start : one.end] for one in stretches if one.status == Status.ABSENT != head.status]
    initials = "".join(word[0] for word in plain_name.split()).upper()
    has_acronym = len(initials) >= _SHORTEST_ACRONYM and not denials
    denied_terms = frozenset(terms_of(" ".join(denials)))
    return Phrasing(tuple(terms), statuses, denied_terms, initials if has_acronym else None)


def _without_cues(name: str, rules: Rules) -> str:
    """The name, with spaces in place of its cues."""
    tokens = tokenize(name)
    for first, after, _ in CuedSentence(tokens.forms, rules).cues:
        start, end = tokens.starts[first], tokens.ends[after - 1]
        name = name[:start] + " " * (end - start) + name[end:]
    return name
