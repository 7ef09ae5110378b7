"""CoNLL: a word and its tag on each line, and a blank line after each sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from fewshot.data.formats.brat import unspaced
from fewshot.data.formats.columns import fold
from fewshot.data.formats.decoding import BOM, InputFile
from fewshot.documents import MAX_CHARACTERS, Document, Prediction, check_length
from fewshot.errors import FewshotError
from fewshot.text.sentences import sentences_of
from fewshot.text.tags import tagged, tags_from_spans

CONLL_SUFFIXES = (".conll", ".iob", ".iob2", ".bio")
_TAG = re.compile(r"O|([BIESLU])(?:[-_](\S.*))?", re.IGNORECASE)
_TAG_HEADINGS = ("tag", "tags", "label", "labels", "ner", "nertag", "nertags")
_HEAD_LINES = 500


class Line(NamedTuple):
    """A line of the file."""

    number: int
    text: str
    fields: list[str] | None  # empty between sentences, and None for a comment


class Dialect(NamedTuple):
    """How a file lays out its lines."""

    width: int  # the usual number of fields
    word_column: int  # 1 where each word's number comes first
    bare_types: bool  # IO tags that are just the type, as in `LOC`


def is_conll(file: InputFile, *, clearly: bool) -> bool:
    """`clearly` is for a file that may be a note, such as one that reads "Blood group O" or "Vitamin B-12"."""
    head = (_fields(line[:1000]) for line in islice(file.lines(), _HEAD_LINES))
    rows = [fields for fields in head if fields]
    if not rows:
        return False
    is_regular = max(Counter(map(len, rows)).values()) >= 0.7 * len(rows)
    # A table's notes have spaces in them, though their label may be B-ALL.
    holds_words = sum(" " not in fields[0] for fields in rows) >= 0.7 * len(rows)
    if not (is_regular and holds_words):
        return False
    outside_tags = sum(len(fields) > 1 and fields[-1] == "O" for fields in rows)
    tags = sum(map(_ends_in_tag, rows))
    if clearly:
        return outside_tags >= 2 and len(rows) >= 3 and tags >= 0.9 * len(rows)
    return tags > len(rows) / 2 or outside_tags >= len(rows) / 3


def read_conll(file: InputFile, *, labelled: bool) -> Iterator[Document]:
    """One document for each sentence, with the file's own words joined by single spaces."""
    for number, (words, tags) in enumerate(_sentences(file, labelled), 1):
        yield tagged(words, tags if labelled else None, str(number))


def write_conll(path: Path, pairs: Iterable[tuple[Document, Prediction]]) -> None:
    """Write BIO tags. A note's id is on its -DOCSTART- line; the sentences of a CoNLL input need none."""
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        for document, prediction in pairs:
            if not document.words:
                file.write(f"-DOCSTART-\t{unspaced(str(document.id))}\tO\n\n")
            for sentence in sentences_of(document):
                tags = tags_from_spans(sentence.offsets, prediction.spans or (), "bio")
                for (start, end), tag in zip(sentence.words, tags, strict=True):
                    file.write(f"{sentence.text[start:end]}\t{unspaced(tag)}\n")
                file.write("\n")


def _sentences(file: InputFile, labelled: bool) -> Iterator[tuple[list[str], list[str]]]:
    """Each sentence's words and tags."""
    lines = (Line(number, text, _fields(text)) for number, text in enumerate(file.lines(), 1))
    head = list(islice(lines, _HEAD_LINES))
    if head and head[0].fields and fold(head[0].fields[-1]) in _TAG_HEADINGS:
        head = head[1:]
    dialect = _dialect([line.fields for line in head if line.fields])
    words: list[str] = []
    tags: list[str] = []
    length = 0
    last_break = Line(0, "", [])
    for number, text, fields in chain(head, lines, [last_break]):
        if fields == [] and words:
            yield words, tags
            words, tags, length = [], [], 0
        word_is_space = fields == ["O"] and text[0] in " \t" and dialect.width > 1
        if not fields or word_is_space:
            continue
        if labelled:
            tags.append(_tag(fields, dialect, f"{file.path}, line {number}"))
        extra_words = 0 if "\t" in text.strip() else max(len(fields) - dialect.width, 0)  # as in `New York B-LOC`
        words.append(" ".join(fields[dialect.word_column : dialect.word_column + 1 + extra_words]))
        length += len(words[-1]) + 1
        if length > MAX_CHARACTERS:
            check_length(" ".join(words), f"{file.path}, the sentence at line {number},")


def _dialect(rows: list[list[str]]) -> Dialect:
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 2
    is_numbered = width > 2 and all(fields[0].isdigit() for fields in rows)
    entity_rows = [fields for fields in rows if fields[-1] != "O"]
    bare_types = bool(entity_rows) and not any(map(_ends_in_tag, entity_rows))
    return Dialect(width, int(is_numbered), bare_types)


def _fields(line: str) -> list[str] | None:
    """None for a comment. Only tabs and plain spaces separate, since a word may be a no-break space."""
    content = line.rstrip(" \t\r\n\x1a").lstrip(" \t")
    if not content.strip() or content.lstrip(BOM).startswith("-DOCSTART-"):
        return []
    parts = [part.strip(" ") for part in content.split("\t" if "\t" in content else " ")]
    fields = [part for part in parts if part]
    is_comment = line.startswith("# ") and len(fields) > 2 and not _ends_in_tag(fields)
    return None if is_comment else fields


def _ends_in_tag(fields: list[str]) -> bool:
    return len(fields) > 1 and bool(_TAG.fullmatch(fields[-1].strip()))


def _tag(fields: list[str], dialect: Dialect, where: str) -> str:
    if len(fields) > 1:
        match = _TAG.fullmatch(fields[-1].strip())
        if match:
            prefix, entity_type = match.groups()
            return f"{prefix.upper()}-{entity_type or 'ENTITY'}" if prefix else "O"
        if dialect.bare_types and fields[-1][0].isalpha():
            return f"I-{fields[-1]}"
    raise FewshotError(f"{where} does not end in a tag; write a word, a tab, and then O, B-TYPE or I-TYPE.")
