"""Lexical matching: the keys by which two spellings of one term are known to be the same."""

import re
import zlib

_TERM = re.compile(r"[^\W_]+")
_STOP_WORDS = frozenset(
    {"an", "and", "any", "are", "as", "at", "be", "been", "by", "for", "from", "had", "has", "have", "he", "her", "his"}
    | {"in", "is", "it", "of", "on", "or", "patient", "s", "she", "that", "the", "there", "to", "was", "were", "with"}
)
_CODE = re.compile(r"([^\W\d]{1,4})(\d+)")
_SHORTEST_COMPOUND_HEAD, _SHORTEST_PREFIX = 5, 3  # letters
_KEY_BITS = 24

# Snowball's English stemmer keeps Greek and Latin forms apart: stenosis and stenotic, ventricle and ventricular.
_BRITISH_VOWELS = re.compile(r"[ao]e(?=\w)")
_PLURAL = re.compile(r"(?<=\w{3})(?<![siu])s$")
_ENDING = re.compile(r"(?<=\w{4})(?:a?tous|ata|is|ic|ia|ie|ion|ive|ing|er|ed|ous|us|al|ar|[aey])$")
_LAST_CONSONANT = re.compile(r"(?<=\w{4})(?:[st]|(?<=(\w))\1)$")


def terms_of(text: str) -> list[str]:
    """The words and numbers of a text in lower case, without stop words."""
    return [term for term in _TERM.findall(text.lower()) if term not in _STOP_WORDS]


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
    codes = _CODE.findall(term)
    parts = [letters[start:] + number for letters, number in codes for start in range(len(letters))]
    return [_hash(part) for part in parts or [stem(term)]]


def form_key(term: str) -> int:
    """The hash of a term in the singular, which tells a word from others that are derived from its stem."""
    return _hash(_PLURAL.sub("", _BRITISH_VOWELS.sub("e", term)))


def compound_keys(term: str) -> list[int]:
    """The keys of the terms that this one ends with, as polyneuropathy ends with neuropathy."""
    whole = stem(term)
    return [_hash(whole[start:]) for start in range(_SHORTEST_PREFIX, len(whole) - _SHORTEST_COMPOUND_HEAD + 1)]


def _hash(key: str) -> int:
    """The hashing trick, so that a saved model holds no word."""
    return zlib.crc32(key.encode(errors="replace")) % (1 << _KEY_BITS)
