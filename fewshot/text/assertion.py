"""Reads a whole note in one pass: its sentences, their sections, and the assertion status of every stretch."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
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
_LONGEST_SUBJECT = 3  # tokens, as in "the patient has"
_PATIENT_AS_SUBJECT = re.compile(r"(?:the )?(?:patient|pt) (?!')")
_LAST_LETTER = re.compile(r"(?s).*\w")


class Stretch(NamedTuple):
    """`text[start:end]` has one status."""

    start: int
    end: int
    status: Status = Status.PRESENT
    rule: str | None = None  # the name of the cue, answer or section that gave the status
    outranked: frozenset[Status] = frozenset()  # "no stroke in her father" is absent, with family here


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
            return Stretch(start, end)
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
    parsed: list[tuple[Offsets, Section | None, Tokens, list[Scope]]] = []
    lead_in: list[Scope] = []
    for (start, end), section in with_sections(text, _join_answers(text, split_sentences(text), rules), rules):
        tokens = tokenize(text, start, end)
        length = len(tokens.forms)
        cued = CuedSentence(tokens.forms, rules)
        scopes = list(_scopes(text, tokens, cued, rules))
        for cue_start, _, cue in cued.cues:
            if cue.reach == "previous sentence" and cue_start <= _LONGEST_SUBJECT and parsed:
                *_, previous_tokens, previous_scopes = parsed[-1]
                previous_scopes.append(Scope(0, len(previous_tokens.forms), cue.status, cue.name))
        # A scope that is still open at a colon, as in "Denies:", governs the list items under it.
        if tokens.forms[-1] == ":":
            lead_in = [scope for scope in scopes if scope.end == length]
        elif LIST_MARKER.match(text, start):
            scopes += [scope._replace(start=0, end=length) for scope in lead_in]
        else:
            lead_in = []
        if section and section.status != Status.PRESENT and not _leaves_family(tokens, section):
            scopes.append(Scope(0, length, section.status, section.name))
        parsed.append(((start, end), section, tokens, scopes))
    sentences = [NoteSentence(*place, section, _stretches(tokens, scopes)) for place, section, tokens, scopes in parsed]
    return Note(text, sentences)


def _leaves_family(tokens: Tokens, section: Section) -> bool:
    """Whether a sentence under the family's title has the patient as its subject, and so must name any relative."""
    return section.status == Status.FAMILY and _PATIENT_AS_SUBJECT.match(" ".join(tokens.forms[:3])) is not None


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


def _scopes(text: str, tokens: Tokens, sentence: CuedSentence, rules: Rules) -> Iterator[Scope]:
    """The scopes of a sentence's form fields, marks and cues."""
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
    """Cut a sentence wherever the statuses over it change. The strongest one decides each stretch."""
    offsets = [*tokens.starts, tokens.ends[-1]]
    cuts = {0, len(tokens.forms)} | {scope.start for scope in scopes} | {scope.end for scope in scopes}
    strongest_first = sorted(scopes, key=lambda scope: _PRECEDENCE.index(scope.status), reverse=True)
    stretches: list[Stretch] = []
    for first, after in pairwise(sorted(cuts)):
        covering = [scope for scope in strongest_first if scope.start <= first < scope.end]
        stretch = Stretch(offsets[first], offsets[after])
        if covering:
            outranked = frozenset(scope.status for scope in covering) - {covering[0].status, Status.PRESENT}
            stretch = stretch._replace(status=covering[0].status, rule=covering[0].rule, outranked=outranked)
        if stretches and stretches[-1]._replace(start=stretch.start, end=stretch.end) == stretch:
            stretch = stretch._replace(start=stretches.pop().start)
        stretches.append(stretch)
    return tuple(stretches)
