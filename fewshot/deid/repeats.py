"""An identifier that was found once, and surely, is hidden wherever else it stands in the note."""

from collections.abc import Iterable, Iterator, Set

from fewshot.deid.categories import AGES, DATES, EMAILS, NAMES, URLS, category_of
from fewshot.deid.phrases import GENERIC_WORDS, LETTERS_OR_DIGITS, Phrase, find_phrases, fold, phrase_of
from fewshot.documents import Span

STRONG = 0.5  # the least score of a find that spreads
_LONGEST_PHRASE = 12  # words


def find_repeats(text: str, finds: Iterable[Span], ordinary: Set[int] = frozenset()) -> Iterator[Span]:
    """Each strong find wherever it stands, and likewise each word of it that may be a name.

    Args:
        ordinary: The characters of words that are surely no identifier where they stand, as "will" mostly is.
    """
    originals: dict[Phrase, Span] = {}
    for find in sorted(finds, key=lambda find: find.score):  # the surest has the last word
        if find.score >= STRONG and category_of(find.label) != AGES:
            originals |= dict.fromkeys(_phrases(text[find.start : find.end], category_of(find.label)), find)
    for repeat in find_phrases(text, originals):
        quote = text[repeat.start : repeat.end]
        may_be_a_word = quote.isalpha() and (quote.islower() or category_of(repeat.label) != NAMES)
        is_short_word = quote.islower() and len(quote) <= 2  # or An Do's name would hide "an" and "do"
        if not is_short_word and not (may_be_a_word and repeat.start in ordinary):
            yield repeat


def _phrases(quote: str, category: str) -> Iterator[Phrase]:
    """What to look for again: the find as a whole, and each name in it."""
    whole = phrase_of(quote)[:_LONGEST_PHRASE]
    is_long_enough = len(quote.encode(errors="replace")) > 2  # in bytes, since one Chinese character may be a name
    is_short_date = category == DATES and len(whole) < 3  # as May or 5/5, which also mean other things
    if is_long_enough and not is_short_date and not GENERIC_WORDS.issuperset(whole):
        yield whole
    if category in (DATES, EMAILS, URLS):
        return
    words = [word for word in LETTERS_OR_DIGITS.findall(quote) if len(word) > 1 and fold(word) not in GENERIC_WORDS]
    names = [word for word in words if word[0].isupper()]
    if not names and not any(map(str.isdigit, quote)):  # in a note typed in lower case there is no capital to go by
        names = words
    yield from ((fold(name),) for name in names)
