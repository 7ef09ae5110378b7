"""Finds many phrases in a sentence at once, with a trie over its tokens."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from fewshot.text.words import WORD

Value = TypeVar("Value")

DASH = "–"  # the form of every dash that parts words, as against a hyphen that joins them
_ANY_NUMBER = "#"
_TOKEN = re.compile(
    rf"""(?=\S)(?:
        (?i:non)(?=[^\W\d]{{3}})                  # the prefix of "nonsmoker"
        | [A-Za-z]++(?![^\x00-\x7f]|\w)           # most words; this only saves time
        | \d+\.\d+
        | (?P<hyphen>(?<=\w)[‐‑–](?=\w))          # typeset, as in "Epstein–Barr"
        | (?P<dash>[-–—]+(?=\s)|--+|[–—])
        | (?P<query>(?<![^\s(])\?(?=\w))          # "?sepsis" is read as "query sepsis"
        | \[[ ]*[xX✓✔_]?[ ]*\] | \([-+−–xX ]\)    # tick boxes and signs
        | {WORD.pattern}
    )""",
    re.VERBOSE,
)
_FORM_OF_GROUP = {"hyphen": "-", "dash": DASH, "query": "query"}
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_LIST_NAME = re.compile(r"<(\w+)>")


class Tokens(NamedTuple):
    """A sentence's words and punctuation, in parallel lists."""

    forms: list[str]  # in lower case, with one kind of apostrophe and of dash
    starts: list[int]
    ends: list[int]


def tokenize(text: str, start: int = 0, end: int | None = None) -> Tokens:
    """The tokens of `text[start:end]`, with offsets into `text`."""
    matches = list(_TOKEN.finditer(text, start, len(text) if end is None else end))
    forms = [_FORM_OF_GROUP[match.lastgroup] if match.lastgroup else match[0].lower() for match in matches]
    if "’" in forms:
        forms = [form.replace("’", "'") for form in forms]
    return Tokens(forms, [match.start() for match in matches], [match.end() for match in matches])


def is_word(form: str) -> bool:
    """Whether a token is a word or a number, and not punctuation."""
    return form[0].isalnum()


def expand(pattern: str, word_lists: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Every phrase that a pattern stands for: `(a|b)` is a choice, `(a|)` is optional, `<name>` is a list's words.

    Raises:
        KeyError: The pattern names a list that is not in `word_lists`.
    """
    pattern = _LIST_NAME.sub(lambda name: "(" + "|".join(word_lists[name[1]]) + ")", pattern)
    return _expand_choices(pattern)


def _expand_choices(pattern: str) -> Iterator[str]:
    choice = _CHOICE.search(pattern)
    if choice is None:
        yield pattern
        return
    for option in choice[1].split("|"):
        yield from _expand_choices(pattern[: choice.start()] + option + pattern[choice.end() :])


class PhraseTrie(Generic[Value]):
    """Maps phrases to values. In a phrase, `#` stands for any number."""

    __slots__ = ("children", "values")

    def __init__(self) -> None:
        self.children: dict[str, PhraseTrie[Value]] = {}
        self.values: list[Value] = []

    def put(self, forms: Sequence[str], values: list[Value]) -> None:
        """Set the values of the phrase with these tokens."""
        node = self
        for form in forms:
            if form not in node.children:
                node.children[form] = PhraseTrie()
            node = node.children[form]
        node.values = values

    def longest_match(self, forms: Sequence[str], start: int) -> tuple[int, list[Value]]:
        """The end and the values of the longest phrase that begins at token `start`; no values if there is none."""
        node = self
        longest: tuple[int, list[Value]] = (start, [])
        for position in range(start, len(forms)):
            child = node.children.get(forms[position])
            if child is None and forms[position][0].isdigit():
                child = node.children.get(_ANY_NUMBER)
            if child is None:
                break
            node = child
            if node.values:
                longest = (position + 1, node.values)
        return longest

    def find_all(self, forms: Sequence[str]) -> Iterator[tuple[int, int, list[Value]]]:
        """The start, end and values of each match, from the left. A match hides any that begins inside it."""
        end = 0
        for start, form in enumerate(forms):
            if start >= end and (form in self.children or form[0].isdigit()):
                end, values = self.longest_match(forms, start)
                if values:
                    yield start, end, values
