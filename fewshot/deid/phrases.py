"""Finds phrases in a note, whatever their case, accents or spacing."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from fewshot.documents import Span
from fewshot.text.words import COMBINING_ACCENT, UNSPACED

Phrase = tuple[str, ...]  # folded words
# A run of letters, or of digits, so that the name in `Quill_2` is found too.
LETTERS_OR_DIGITS = re.compile(rf"(?:[^\W\d_{UNSPACED}]{COMBINING_ACCENT}*)+|\d+|[{UNSPACED}]")
# These say what kind of thing a name is, and identify nobody.
_TITLES = "dr mr mrs ms miss prof jr sr md rn s"
_PLACE_WORDS = (
    "the of and at in de del la street st avenue ave road rd drive lane ln boulevard blvd way court ct apt suite unit "
    "box po county hospital clinic medical center centre health general university school pharmacy inc llc ltd"
)
TITLES = frozenset(_TITLES.split())
GENERIC_WORDS = TITLES.union(_PLACE_WORDS.split())
_ACCENT = re.compile(COMBINING_ACCENT)


def fold(word: str) -> str:
    """Without case or accents."""
    return (word if word.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", word))).casefold()


def phrase_of(text: str) -> Phrase:
    """Its folded words."""
    return tuple(map(fold, LETTERS_OR_DIGITS.findall(text)))


def find_phrases(text: str, originals: Mapping[Phrase, Span]) -> Iterator[Span]:
    """Each phrase wherever it stands, with the label and score of its original."""
    if not originals:
        return
    matches = list(LETTERS_OR_DIGITS.finditer(text))
    words = tuple(fold(match[0]) for match in matches)
    lengths = sorted({len(phrase) for phrase in originals} - {0})
    for first in range(len(words)):
        for length in lengths:
            phrase = words[first : first + length]
            if phrase in originals:
                yield originals[phrase]._replace(
                    start=matches[first].start(), end=matches[first + len(phrase) - 1].end()
                )
