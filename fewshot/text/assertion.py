"""Reads a whole note in one pass: its sentences, their sections, and the assertion status of every stretch."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from fewshot.documents import Offsets
from fewshot.text.forms import answered_fields, marked_options, whole_answer
from fewshot.text.phrases import Tokens, tokenize
from fewshot.text.rules import Rules, Status, load_rules
from fewshot.text.scopes import CuedSentence, Scope
from fewshot.text.sections import Section, with_sections
from fewshot.text.segmentation import LIST_MARKER, split_sentences

_PRECEDENCE = tuple(Status)
_MAX_ANSWER = 30  # characters of an answer that stands in a sentence of its own
# What follows one of these only qualifies a mention: "migraine without aura" is about migraine.
_QUALIFIER = re.compile(r"(?i)\s(?:(?:with|without|w/o|after|during|due|for|from|on|in|at|not otherwise)\b|\()")
_LAST_LETTER = re.compile(r"(?s).*\w")


class Stretch(NamedTuple):
    """`text[start:end]` has one status, because of the rule or section with this name; None if nothing governs it."""

    start: int
    end: int
    status: Status
    rule: str | None


class NoteSentence(NamedTuple):
    """`text[start:end]` is one sentence of a note."""

    start: int
    end: int
    section: Section | None  # None before the first title
    stretches: tuple[Stretch, ...]  # in order; they cover the sentence with no gap


@dataclass(frozen=True)
class Note:
    """A note as `read_note` reads it."""

    text: str = field(repr=False)
    sentences: list[NoteSentence]

    def sentence_at(self, offset: int) -> NoteSentence:
        """The sentence that holds a character or, for white space, the one before it. A blank note has none."""
        index = bisect_right(self.sentences, offset, key=attrgetter("start"))
        return self.sentences[max(index - 1, 0)]

    def stretch_of(self, start: int, end: int) -> Stretch:
        """The stretch that decides the status of a mention: that of its head word, the last before any qualifier.

        So "non-smoker" and "no fever" are absent, while "non-productive cough" is present.
        """
        if not self.sentences:
            return Stretch(start, end, Status.PRESENT, None)
        first_letter = end - len(self.text[start:end].lstrip())
        qualifier = _QUALIFIER.search(self.text, first_letter, end)
        head = _LAST_LETTER.match(self.text, start, qualifier.start() if qualifier else end)
        offset = head.end() - 1 if head else start
        stretches = self.sentence_at(offset).stretches
        index = bisect_right(stretches, offset, key=attrgetter("start"))
        return stretches[max(index - 1, 0)]


def read_note(text: str, rules: Rules | None = None) -> Note:
    """A note's sentences, each with its section and its statuses, in time linear in the note's length.

    Args:
        rules: From `load_rules`; None means the built-in ones.
    """
    rules = rules or load_rules()
    sentences = []
    lead_in: list[Scope] = []
    for (start, end), section in with_sections(text, _join_answers(text, split_sentences(text), rules), rules):
        tokens = tokenize(text, start, end)
        length = len(tokens.forms)
        scopes = list(_scopes(text, tokens, rules))
        # A scope that is still open at a colon, as in "Denies:", governs the list items under it.
        if tokens.forms[-1] == ":":
            lead_in = [scope for scope in scopes if scope.end == length]
        elif LIST_MARKER.match(text, start):
            scopes += [scope._replace(start=0, end=length) for scope in lead_in]
        else:
            lead_in = []
        if section and section.status != Status.PRESENT:
            scopes.append(Scope(0, length, section.status, section.name))
        sentences.append(NoteSentence(start, end, section, _stretches(tokens, scopes)))
    return Note(text, sentences)


def _join_answers(text: str, sentences: list[Offsets], rules: Rules) -> list[Offsets]:
    """A bare answer belongs with its question: "Smoker? No." is one sentence, on one line or two."""
    joined: list[Offsets] = []
    for start, end in sentences:
        follows_question = bool(joined) and text[joined[-1][1] - 1] in ":?" and text[end - 1] not in ":?"
        is_short = end - start <= _MAX_ANSWER
        if follows_question and is_short and whole_answer(tokenize(text[start:end].rstrip(".")).forms, rules):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _scopes(text: str, tokens: Tokens, rules: Rules) -> Iterator[Scope]:
    """The scopes of a sentence's form fields, marks and cues."""
    sentence = CuedSentence(tokens.forms, rules)
    answer_starts = set()
    for answer_start, answer, scope in answered_fields(text, tokens, sentence, rules):
        yield scope
        if answer.whole:
            answer_starts.add(answer_start)
    yield from marked_options(tokens.forms, rules)
    for start, end, cue in sentence.cues:
        if start not in answer_starts:  # the "No" of "Smoker: No" does not deny the next field
            yield sentence.scope_of(start, end, cue)


def _stretches(tokens: Tokens, scopes: list[Scope]) -> tuple[Stretch, ...]:
    """Give each token the strongest status among the scopes over it, and join the runs that agree."""
    if not scopes:
        return (Stretch(tokens.starts[0], tokens.ends[-1], Status.PRESENT, None),)
    verdicts: list[tuple[Status, str | None]] = [(Status.PRESENT, None)] * len(tokens.forms)
    for scope in sorted(scopes, key=lambda scope: _PRECEDENCE.index(scope.status)):
        verdicts[scope.start : scope.end] = [(scope.status, scope.rule)] * (scope.end - scope.start)
    boundaries = [*tokens.starts, tokens.ends[-1]]
    stretches = []
    first = 0
    for (status, rule), run in groupby(verdicts):
        after = first + len(list(run))
        stretches.append(Stretch(boundaries[first], boundaries[after], status, rule))
        first = after
    return tuple(stretches)
