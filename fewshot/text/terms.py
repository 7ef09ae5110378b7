"""Lexical matching: the keys by which two spellings of one term are known to be the same."""

import re
import zlib

_TERM = re.compile(r"[^\W_]+")
STOP_WORDS = frozenset(
    {"an", "and", "any", "are", "as", "at", "be", "been", "by", "for", "from", "had", "has", "have", "he", "her", "his"}
    | {"in", "is", "it", "of", "on", "or", "patient", "s", "she", "that", "the", "there", "to", "was", "were", "with"}
)
_NON = re.compile(r"(?i)\bnon[- ]?(?=[a-z]{3})")
_SPELLINGS = (
    (re.compile(r"\b([A-Za-z]{1,3})-(?=\d)"), r"\1"),  # CD-20 is the code CD20
    (re.compile(r"\b([A-Za-z]{4,})(?=\d+\b)"), r"\1 "),  # but Factor8 is a word and its number
    (re.compile(r"(?<=\w)(?<!\b\d)\+(?!\w)"), " positive "),
)
# Stage IIIA, stage 3a and stage 3 A are one.
_NUMERALS = {
    numeral + letter: [str(number), *letter]
    for number, roman in enumerate(("i", "ii", "iii", "iv"), 1)
    for numeral in (roman, str(number))
    for letter in ("", "a", "b", "c")
}
_LONGEST_ABBREVIATION = 5
_CODE = re.compile(r"([^\W\d]{1,4})(\d+)")
_SHORTEST_COMPOUND_HEAD, _SHORTEST_PREFIX = 5, 3  # letters
_KEY_BITS = 24

# Snowball's English stemmer keeps Greek and Latin forms apart: stenosis and stenotic, ventricle and ventricular.
_BRITISH_VOWELS = re.compile(r"[ao]e(?=\w)")
_PLURAL = re.compile(r"(?<=\w{3})(?<![siu])s$")
_ENDING = re.compile(r"(?<=\w{4})(?:a?tous|ata|is|ic|ia|ie|ion|ive|ing|er|ed|ous|us|al|ar|[aey])$")
_LAST_CONSONANT = re.compile(r"(?<=\w{4})(?:[st]|(?<=(\w))\1)$")


def terms_of(text: str, *, negated: bool = False) -> list[str]:
    """The words and numbers of a text, without stop words. They are in lower case, but for abbreviations.

    Args:
        negated: Whether the text is denied, so that a "non" in it is the cue, and no part of the next word.
    """
    text = _NON.sub("" if negated else "non", text)
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    words = _TERM.findall(text)
    capitals_stand_out = len(words) <= 2 or not text.isupper()
    terms = []
    for word in words:
        lower = word.lower()
        if lower in _NUMERALS:
            terms += _NUMERALS[lower]
        elif capitals_stand_out and word.isupper() and 2 <= len(word) <= _LONGEST_ABBREVIATION:
            terms.append(word)
        elif lower not in STOP_WORDS:
            terms.append(lower)
    return terms


def stem(term: str) -> str:
    """A term without its ending, in American spelling."""
    term = _BRITISH_VOWELS.sub("e", term)
    for suffix in (_PLURAL, _ENDING, _LAST_CONSONANT):
        term = suffix.sub("", term, count=1)
    return term


def term_keys(term: str) -> list[int]:
    """The hash of a term's stem or, for a code, of each run of letters with its number, with and without a prefix.

    So `rb12x` holds all the keys of `b12`, and `b12` holds half of those of `rb12`.
    """
    term = term.lower()
    codes = _CODE.findall(term)
    parts = [letters[start:] + number for letters, number in codes for start in range(len(letters))]
    return [_hash(part) for part in parts or [stem(term)]]


def abbreviation_key(term: str) -> int:
    """The hash of a term as it is written, which tells ALL from all."""
    return _hash(term)


def form_key(term: str) -> int:
    """The hash of a term in the singular, which tells a word from others that are derived from its stem."""
    return _hash(_PLURAL.sub("", _BRITISH_VOWELS.sub("e", term.lower())))


def compound_keys(term: str) -> list[int]:
    """The keys of the terms that this one ends with, as polyneuropathy ends with neuropathy."""
    whole = "" if term.startswith("non") else stem(term.lower())
    return [_hash(whole[start:]) for start in range(_SHORTEST_PREFIX, len(whole) - _SHORTEST_COMPOUND_HEAD + 1)]


def _hash(key: str) -> int:
    """The hashing trick, so that a saved model holds no word."""
    return zlib.crc32(key.encode(errors="replace")) % (1 << _KEY_BITS)
