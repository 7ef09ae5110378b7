"""One-way fingerprints of a document, by which its copies, its near-copies and its patient are known again."""

import hashlib
import re
import string
import unicodedata
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fewshot.documents import Document
from fewshot.text.words import UNSPACED

FEWEST_UNDATED_WORDS = 3  # with fewer, the date is most of what the text says
_FEWEST_WORDS_FOR_SHINGLES = 40  # in a shorter text, one other word may well make it another text
_SHINGLE_WEIGHTS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F, 0x165667B1], dtype=np.uint32)
WORDS_PER_SHINGLE = 4  # one shingle in this many is kept

# The signs + < > are not punctuation here, since they carry findings: "HIV+".
_PUNCTUATION = string.punctuation.encode().translate(None, b"+<>")
_PUNCTUATION_TO_SPACE = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_OTHER_PUNCTUATION = re.compile("[¡«·»¿\u2000-\u206f\u3000-\u303f\ufeff]")
_UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")
_SENTENCE_END = re.compile(rb"[.!?]\s|\n")
_MONTH = (
    rb"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    rb"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
# Dates, times of day, and counters such as "day 3". Any other number may be the finding, and stays.
_DATE = re.compile(
    rb"""(?<![a-z0-9])(?:
        (?=\d) (?: \d{1,4} [/.-] \d\d? [/.-] \d{1,4} (?:t[\d:]+z?)?
                 | \d\d?:\d\d (?::\d\d)? (?:\ ?[ap]m)?
                 | \d\d? (?:st|nd|rd|th)? [ -] MONTH (?:[ ,-]+ \d{4} | -\d\d)? )
      | MONTH \.? \ \d{1,4} (?:st|nd|rd|th)? (?:,?\ \d{4})?
      | (?:day|pod|hd|visit|encounter|note) [ \#]* \d+
    )\b""".replace(b"MONTH", _MONTH),
    re.VERBOSE,
)


class Fingerprint(NamedTuple):
    """Hashes alone: they confirm a text or a patient that one already holds, and spell out neither."""

    text: str  # whatever its letter case, punctuation and white space
    undated_text: str  # the same, without its dates
    patient: str | None
    sentences: np.ndarray  # [sentences], each without its dates
    sentence_lengths: np.ndarray  # [sentences], in words
    shingles: np.ndarray  # a sample of its runs of five words

    def serialise(self) -> str:
        """The form in which a model stores it: its fields in hexadecimal, with colons between them."""
        arrays = [
            array.astype("<u4").tobytes().hex() for array in (self.sentences, self.sentence_lengths, self.shingles)
        ]
        return ":".join([self.text, self.undated_text, self.patient or "", *arrays])

    @classmethod
    def parse(cls, stored: str) -> "Fingerprint":
        """The inverse of `serialise`."""
        text, undated_text, patient, *fields = stored.split(":")
        arrays = [np.frombuffer(bytes.fromhex(field), dtype="<u4") for field in fields]
        return cls(text, undated_text, patient or None, *arrays)


def fingerprints_of(documents: Sequence[Document]) -> list[Fingerprint]:
    """One for each document. A text that repeats, as in the word task, is hashed once."""
    distinct_texts = {document.text for document in documents}
    by_text = {text: _fingerprint_text(text) for text in distinct_texts}
    fingerprints = []
    for document in documents:
        fingerprint = by_text[document.text]
        patient = (document.group or "").strip().casefold()
        if patient:
            fingerprint = fingerprint._replace(patient=_hash(b"patient " + _encode(patient)))
        fingerprints.append(fingerprint)
    return fingerprints


def _fingerprint_text(text: str) -> Fingerprint:
    normalised = _normalise(text)
    words = _words(normalised)
    text_hash = _hash(b"".join(words) or normalised.strip())  # a text may be nothing but punctuation

    undated = _DATE.sub(b" ", normalised)
    sentences = [_words(sentence) for sentence in _SENTENCE_END.split(undated)]
    lengths = {zlib.crc32(b"".join(sentence)): len(sentence) for sentence in sentences if sentence}
    undated_words = _words(undated)
    has_enough_words = len(undated_words) >= FEWEST_UNDATED_WORDS

    return Fingerprint(
        text=text_hash,
        undated_text=_hash(b"".join(undated_words)) if has_enough_words else text_hash,
        patient=None,
        sentences=np.array(list(lengths), dtype=np.uint32),
        sentence_lengths=np.array(list(lengths.values()), dtype=np.uint32),
        shingles=_sample_shingles(undated),
    )


def _normalise(text: str) -> bytes:
    """Lower case, with ASCII's punctuation alone. It is bytes, whose methods are several times as quick."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("。", ". ")
        text = _OTHER_PUNCTUATION.sub(" ", text)
        text = _UNSPACED_CHARACTER.sub(r" \g<0> ", text)
    return _encode(text.casefold())


def _sample_shingles(text: bytes) -> np.ndarray:
    """Broder's sampling by hash value, which picks the same shingles in every text that has them.

    Numbers are left out, since a note that is copied forward gets new vital signs throughout.
    """
    words = _words(text.translate(None, string.digits.encode()))
    if len(words) < _FEWEST_WORDS_FOR_SHINGLES:
        return np.empty(0, dtype=np.uint32)
    word_hashes = np.fromiter(map(zlib.crc32, words), dtype=np.uint32, count=len(words))
    shingles = np.convolve(word_hashes, _SHINGLE_WEIGHTS, mode="valid")  # a rolling hash, modulo 2**32
    return np.unique(shingles[shingles < 2**32 // WORDS_PER_SHINGLE])


def _words(text: bytes) -> list[bytes]:
    return text.translate(_PUNCTUATION_TO_SPACE).split()


def _encode(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _hash(value: bytes) -> str:
    return hashlib.blake2b(value, digest_size=8).hexdigest()
