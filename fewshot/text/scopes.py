"""The scope of each cue in a sentence, in the manner of the ConText algorithm.

A cue governs the words after or before it, as far as a terminator or the sentence's end. Positions here count tokens.
"""

from typing import NamedTuple

from fewshot.text.phrases import DASH, is_word
from fewshot.text.rules import Cue, Rules, Status, Terminator

_SEPARATORS = frozenset({",", "and"})  # between the items of a list, or between clauses
_DISJUNCTIONS = frozenset({"or", "nor"})  # after a cue, these nearly always join the items of a list
_LIST_JOINTS = _SEPARATORS | _DISJUNCTIONS | {"/"}
_FUNCTION_WORDS = _LIST_JOINTS | {"a", "an", "the", "of", "in", "his", "her"}
_LEAD_INS = frozenset({":", DASH, "-"})  # as in "Denies: fever" and "non-smoker"
_MAX_ITEM = 14  # tokens from a cue or a list's last joint; this bounds a scope in text that has no stops


class Scope(NamedTuple):
    """Tokens `start` to `end`, the end excluded, have a status because of the rule with this name."""

    start: int
    end: int
    status: Status
    rule: str


class CuedSentence:
    """A sentence's tokens, with the cues and terminators that were found among them."""

    def __init__(self, forms: list[str], rules: Rules) -> None:
        self.forms = forms
        self.cues: list[tuple[int, int, Cue]] = []
        self.terminators: dict[int, list[Terminator]] = {}  # by the position of each of their tokens
        # The added stop lets a phrase such as "ruled out ." match at the end of a line that has none.
        for start, match_end, matched_rules in rules.triggers.find_all([*forms, "."]):
            end = min(match_end, len(forms))
            for rule in matched_rules:
                if isinstance(rule, Cue) and start < end:
                    self.cues.append((start, end, rule))
                elif isinstance(rule, Terminator):
                    for position in range(start, end):
                        self.terminators.setdefault(position, []).append(rule)

    def scope_of(self, start: int, end: int, cue: Cue) -> Scope:
        """The scope of the cue at tokens `start` to `end`, which includes the cue itself."""
        if cue.reach == "previous sentence":  # which `read_note` sees to; here, the words before the cue
            return Scope(0, end, cue.status, cue.name)
        direction = cue.direction
        if direction == "either":
            direction = "backward" if self._follows_noun(start) else "forward"
        if cue.reach != "itself" and direction != "forward":
            start = self._scope_start(start, cue)
        if cue.reach != "itself" and direction != "backward":
            end = self._scope_end(end, cue)
        return Scope(start, end, cue.status, cue.name)

    def terminator_types(self, position: int, status: Status) -> set[str]:
        """The types of the terminators at a token that end scopes of this status."""
        return {rule.type for rule in self.terminators.get(position, ()) if status in rule.ends}

    def walk(self, origin: int, step: int) -> list[int]:
        """Positions from `origin` on, forwards or backwards, that skip whole brackets and never leave their own."""
        opening, closing = ("(", ")") if step > 0 else (")", "(")
        positions = []
        depth = item_length = 0
        for position in range(origin, len(self.forms) if step > 0 else -1, step):
            form = self.forms[position]
            depth += (form == opening) - (form == closing)
            item_length = 0 if form in _LIST_JOINTS else item_length + (depth == 0)
            if depth < 0 or item_length > _MAX_ITEM:
                break
            if depth == 0:
                positions.append(position)
        return positions

    def _follows_noun(self, position: int) -> bool:
        """A guess, with no tagger: the token before is a word, and no function word or terminator."""
        if position == 0 or position - 1 in self.terminators:
            return False
        previous = self.forms[position - 1]
        return previous == ")" or (is_word(previous) and previous not in _FUNCTION_WORDS)

    def _scope_end(self, cue_end: int, cue: Cue) -> int:
        first = cue_end
        if first < len(self.forms) and self.forms[first] in _LEAD_INS:
            first += 1
        if cue.reach == "word":
            return min(first + 1, len(self.forms))
        clause, stopped_by_verb = self._clause(first, 1, cue)
        if stopped_by_verb:
            clause = self._without_next_subject(clause)
        last_or = max((position for position in clause if self.forms[position] in _DISJUNCTIONS), default=-1)
        for position in clause:
            if position > last_or and "weak" in self.terminator_types(position, cue.status):
                return position
        return clause[-1] + 1 if clause else first

    def _scope_start(self, cue_start: int, cue: Cue) -> int:
        if cue.reach == "word":
            return cue_start - 1 if cue_start and is_word(self.forms[cue_start - 1]) else cue_start
        last = cue_start - 1
        if last >= 0 and self.forms[last] in _LEAD_INS:
            last -= 1
        clause, stopped_by_verb = self._clause(last, -1, cue)
        if stopped_by_verb:
            clause = self._without_previous_object(clause)
        return clause[-1] if clause else cue_start

    def _clause(self, origin: int, step: int, cue: Cue) -> tuple[list[int], bool]:
        """The positions up to the first terminator that is not weak, and whether that one is a verb."""
        clause: list[int] = []
        for position in self.walk(origin, step):
            types = self.terminator_types(position, cue.status)
            if "plain" in types or (cue.reach == "phrase" and self.forms[position] in _SEPARATORS):
                break
            if "verb" in types:
                return clause, True
            clause.append(position)
        return clause, False

    def _without_next_subject(self, clause: list[int]) -> list[int]:
        """In "no fever and the cough is dry", the verb's subject is outside the scope; not so after an "or"."""
        for index in reversed(range(len(clause))):
            if self.forms[clause[index]] in _DISJUNCTIONS:
                break
            if self.forms[clause[index]] in _SEPARATORS:
                return clause[:index]
        return clause

    def _without_previous_object(self, clause: list[int]) -> list[int]:
        """In "she had fever and cultures were negative", the first verb's object is outside the scope."""
        separators = [index for index, position in enumerate(clause) if self.forms[position] in _SEPARATORS]
        return clause[: separators[0]] if separators else clause
