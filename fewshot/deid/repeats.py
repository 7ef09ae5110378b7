"""An identifier that was found once is hidden wherever else it stands in the note."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from fewshot.documents import Span
from fewshot.text.words import COMBINING_ACCENT, WORD_PART

Phrase = tuple[str, ...]  # folded words
_LONGEST_PHRASE = 12  # words
_CONFIDENT = 0.5  # a span's score
_ACCENT = re.compile(COMBINING_ACCENT)


def find_repeats(text: str, candidates: Sequence[Span], structured: Sequence[Span]) -> Iterator[Span]:
    """Each span wherever it stands, and likewise each word of it that may be a name, as a month's is not."""
    in_pattern = {offset for span in structured for offset in range(span.start, span.end)}
    originals: dict[Phrase, Span] = {}
    for span in sorted([*candidates, *structured], key=lambda span: span.score):  # the surest has the last word
        originals |= dict.fromkeys(_phrases(text, span, in_pattern), span)

    words = [match.span() for match in WORD_PART.finditer(text)]
    folded = _fold(text[start:end] for start, end in words)
    lengths = {len(phrase) for phrase in originals}
    for first in range(len(words)):
        for length in lengths:
            phrase = folded[first : first + length]
            if phrase in originals:
                yield originals[phrase]._replace(start=words[first][0], end=words[first + len(phrase) - 1][1])


def _phrases(text: str, span: Span, in_pattern: set[int]) -> Iterator[Phrase]:
    """What to look for again: the span as a whole, and each name in it."""
    quoted = text[span.start : span.end]
    matches = list(WORD_PART.finditer(text, span.start, span.end))
    words = [match[0] for match in matches if match[0][0].isalpha() and match.start() not in in_pattern]
    names = [word for word in words if len(word) > 1 and word[0].isupper()]

    # In a note typed in lower case there is no capital to go by; a title such as "Dr." does not count as one.
    is_confident = span.score >= _CONFIDENT
    has_only_titles = all(len(name) < 4 and f"{name}." in quoted for name in names)
    has_number = any(match[0].isdigit() for match in matches)
    if is_confident and has_only_titles and not has_number:
        names += [word for word in words if len(word) > 2]

    is_long_enough = len(quoted.encode(errors="replace")) > 2  # in bytes, since one Chinese character may be a name
    if matches and is_long_enough and (is_confident or names):
        yield _fold(match[0] for match in matches[:_LONGEST_PHRASE])
    for name in names:
        yield _fold([name])


def _fold(words: Iterable[str]) -> Phrase:
    """Without case or accents. A name of two letters keeps its capital, or "An" and "Do" would hide ordinary words."""
    unaccented = (_ACCENT.sub("", unicodedata.normalize("NFD", word)) for word in words)
    return tuple(word.casefold() if len(word) > 2 or word.islower() else word.upper() for word in unaccented)
