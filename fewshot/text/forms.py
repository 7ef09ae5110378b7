"""Statuses from the layout of forms: `Smoker: No`, `Nodes (0/12)`, `[ ] Asthma [x] Gout` and `HIV (-)`."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from fewshot.text.phrases import DASH, Tokens, is_word
from fewshot.text.rules import Answer, Rules, Status
from fewshot.text.scopes import CuedSentence, Scope

_LABEL_ENDS = frozenset({":", "?", "="})  # these mark a form for certain
_SEPARATORS = _LABEL_ENDS | {DASH, "-", "(", "|"}
_ANSWER_ENDS = frozenset({".", ",", ";", "(", ")", "|", DASH})
_MARK = re.compile(
    r"(?P<empty>\[[ _]*\]|\( \)|[☐□])|(?P<ticked>\[.+\]|\(x\)|[☑☒])|(?P<minus>\([-−–]\))|(?P<plus>\(\+\))"
)


class Field(NamedTuple):
    """A label and its answer."""

    answer_start: int
    answer: Answer
    scope: Scope  # over both


def answered_fields(text: str, tokens: Tokens, sentence: CuedSentence, rules: Rules) -> Iterator[Field]:
    """The fields of a sentence whose value is a known answer."""
    forms = tokens.forms
    previous_end = 0
    for start in range(1, len(forms)):
        is_separated = forms[start - 1] in _SEPARATORS
        if start <= previous_end or not (is_separated or _starts_column(text, tokens, start)):
            continue
        end, answers = rules.answers.longest_match(forms, start)
        if not answers or (answers[0].whole and not _ends_answer(text, tokens, end)):
            continue
        label_end = start - 1 if is_separated else start
        label_start = max(previous_end, _label_start(text, tokens, sentence, label_end))
        if forms[start : start + 2] == ["0", "/"]:  # a tally is of the things just named, not of a code before them
            codes = [at for at in range(label_start, label_end) if any(map(str.isdigit, forms[at]))]
            label_start = max(codes, default=label_start - 1) + 1
        yield Field(start, answers[0], Scope(label_start, end, answers[0].status, answers[0].name))
        previous_end = end


def marked_options(forms: list[str], rules: Rules) -> Iterator[Scope]:
    """The scopes of a sentence's tick boxes and signs."""
    marks = {position: match.lastgroup for position, match in enumerate(map(_MARK.fullmatch, forms)) if match}
    if not marks:
        return
    options = _options(forms, marks)
    for (start, end), mark in zip(options, marks.values(), strict=True):
        if mark in ("empty", "minus"):
            yield Scope(start, end, Status.ABSENT, f"{mark} mark")
        elif answer := whole_answer([form for form in forms[start:end] if is_word(form)], rules):
            # In "Smoker: [ ] Yes [x] No", the ticked option answers the label before the first one.
            earlier_labels = [position for position in range(start) if forms[position] in _LABEL_ENDS]
            label_end = earlier_labels[-1] if earlier_labels else options[0][0]
            label_start = max((position + 2 for position in marks if position < label_end), default=0)
            yield Scope(label_start, label_end, answer.status, answer.name)


def whole_answer(forms: list[str], rules: Rules) -> Answer | None:
    """The answer that these tokens are, if they are one."""
    end, answers = rules.answers.longest_match(forms, 0)
    return answers[0] if answers and (end == len(forms) or not answers[0].whole) else None


def _options(forms: list[str], marks: dict[int, str | None]) -> list[tuple[int, int]]:
    """The tokens of each mark with its option, which follows the mark in "[x] Gout" and precedes it in "HIV (-)"."""
    first, last = min(marks), max(marks)
    word_follows = last + 1 < len(forms) and is_word(forms[last + 1])
    word_precedes = first > 0 and is_word(forms[first - 1])
    is_sign = marks[first] in ("minus", "plus")
    if word_follows and not (is_sign and word_precedes):
        return list(pairwise([*marks, len(forms)]))
    options = []
    for previous, mark in pairwise([-1, *marks]):
        start = max(mark - 1, previous + 1)
        while start > previous + 1 and _is_in_option(forms[start - 1]):
            start -= 1
        options.append((start, mark + 1))
    return options


def _is_in_option(form: str) -> bool:
    return form in ("-", "/") or (is_word(form) and form not in ("and", "but", "with", "is", "was"))


def _starts_column(text: str, tokens: Tokens, position: int) -> bool:
    """Whether a tab or a run of spaces sets this token apart from the word before it, on the same line."""
    gap = text[tokens.ends[position - 1] : tokens.starts[position]]
    return (gap.startswith("  ") or "\t" in gap) and "\n" not in gap


def _ends_answer(text: str, tokens: Tokens, position: int) -> bool:
    """Whether a value stops before this token: "No" is an answer, but "No wheeze" is a finding."""
    if position == len(tokens.forms) or tokens.forms[position] in _ANSWER_ENDS:
        return True
    starts_next_label = text[tokens.starts[position]].isupper() and ":" in tokens.forms[position + 1 : position + 3]
    return starts_next_label or _starts_column(text, tokens, position)


def _label_start(text: str, tokens: Tokens, sentence: CuedSentence, label_end: int) -> int:
    """Where the label begins that ends before token `label_end`."""
    forms = tokens.forms
    is_prose = forms[label_end] in (DASH, "-", "(")
    label: list[int] = []
    for position in sentence.walk(label_end - 1, -1):
        if forms[position] in _LABEL_ENDS and label:
            return _start_after_value(text, tokens, label)
        terminators = sentence.terminator_types(position, Status.ABSENT)
        if forms[position] in (";", "|") or (is_prose and (terminators or forms[position] == ",")):
            break
        label.append(position)
    return label[-1] if label else label_end


def _start_after_value(text: str, tokens: Tokens, positions: list[int]) -> int:
    """`positions` run back over a label and the value of the field before. A comma, a gap or a capital parts them."""
    for position in positions:
        if tokens.forms[position - 1] == "," or _starts_column(text, tokens, position):
            return position
    capitals = [position for position in positions if text[tokens.starts[position]].isupper()]
    return capitals[0] if capitals else positions[-1]
