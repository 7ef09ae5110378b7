"""What counts as a word. Words are offsets, so the text itself is never touched."""

import re

from fewshot.documents import Offsets

COMBINING_ACCENT = r"[\u0300-\u036f]"
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, where each character stands alone


def _runs_of(character: str) -> str:
    return rf"(?:{character}{COMBINING_ACCENT}*)+"


WORD = re.compile(_runs_of(rf"[^\W{UNSPACED}]") + r"|\S")
WORD_PART = re.compile(_runs_of(rf"[^\W\d_{UNSPACED}]") + r"|\d+|\S")  # finds the name in `Quill_2` too
SPACED_WORD = re.compile(r"\S*\w\S*")  # as in a corpus that is already tokenised


def words_of(text: str) -> tuple[Offsets, ...]:
    """Runs of letters and digits, and every other visible character on its own."""
    return tuple(match.span() for match in WORD.finditer(text))
