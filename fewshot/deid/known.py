"""What the user already knows of a note's patient, such as her name, number and address."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from fewshot.data.formats.labels import as_text
from fewshot.deid.categories import DATES, EMAILS, NAMES, NUMBERS, PHONES, PLACES, category_of
from fewshot.deid.phrases import GENERIC_WORDS, Phrase, find_phrases, phrase_of
from fewshot.documents import Span

_LABELS = {NAMES: "NAME", PLACES: "LOCATION", DATES: "DATE", PHONES: "PHONE", EMAILS: "EMAIL", NUMBERS: "ID"}
_FEWEST_DIGITS = 4  # of a number that is sought apart from the rest of its value, or in any spacing
_MOST_DIGITS = 30


def find_known(text: str, values: Mapping[str, Any]) -> Iterator[Span]:
    """Each value wherever it stands; also each word of a name or address, and a number however it is spaced.

    Args:
        values: By their columns' names, which say what kind of identifier each is.
    """
    phrases: dict[Phrase, Span] = {}
    for column, cell in values.items():
        value = as_text(cell) or ""
        label = _label(column, value)
        words = phrase_of(value)
        phrases[words] = Span(0, 0, label)
        if label in ("NAME", "LOCATION"):
            phrases |= {(word,): Span(0, 0, label) for word in words if _identifies(word, label)}
        digits = "".join(filter(str.isdigit, value)).lstrip("0")
        if label in ("ID", "PHONE") and _FEWEST_DIGITS <= len(digits) <= _MOST_DIGITS:
            spaced = r"[ .()/-]{0,2}".join(digits)
            yield from (Span(*match.span(), label) for match in re.finditer(rf"(?<!\d)0{{0,12}}{spaced}(?!\d)", text))
    yield from find_phrases(text, phrases)


def _label(column: str, value: str) -> str:
    category = category_of(column)
    has_digit = any(map(str.isdigit, value))
    if category in _LABELS and not (category == NAMES and has_digit):  # a column called `patient` may hold either
        return _LABELS[category]
    return "ID" if has_digit else "NAME"


def _identifies(word: str, label: str) -> bool:
    """Whether one word of a value does so on its own, as an initial, a house number or a state's code does not."""
    if word.isdigit():
        return len(word) > _FEWEST_DIGITS
    return len(word) > (1 if label == "NAME" else 2) and word not in GENERIC_WORDS
