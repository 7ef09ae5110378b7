"""CoNLL: a word and its tag on each line, and a blank line after each sentence."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from fewshot.data.formats.columns import fold
from fewshot.data.formats.decoding import BOM, lines
from fewshot.documents import MAX_CHARACTERS, Document, check_length
from fewshot.errors import FewshotError
from fewshot.text.tags import tagged

_TAG = re.compile(r"O|([BIESLU])(?:[-_](\S.*))?", re.IGNORECASE)
_HEAD = 500  # lines


def is_conll(path: Path, *, clearly: bool) -> bool:
    """`clearly` is for a file that may be a note, such as one that reads "Blood group O" or "Vitamin B-12"."""
    rows = [fields for line in islice(lines(path), _HEAD) if (fields := _fields(line[:1000]))]
    if not rows:
        return False
    regular = max(Counter(map(len, rows)).values()) >= 0.7 * len(rows)
    words = sum(" " not in fields[0] for fields in rows) >= 0.7 * len(rows)  # not a table's notes, labelled B-ALL
    outside = sum(len(fields) > 1 and fields[-1] == "O" for fields in rows)
    with_tag = sum(map(_tagged, rows))
    if clearly:
        return regular and words and outside >= 2 and len(rows) >= 3 and with_tag >= 0.9 * len(rows)
    return regular and words and (with_tag > len(rows) / 2 or outside >= len(rows) / 3)


def read_conll(path: Path, labelled: bool) -> Iterator[Document]:
    """One document for each sentence, with the file's own words joined by single spaces."""
    for number, (words, tags) in enumerate(_sentences(path, labelled), 1):
        yield tagged(words, tags if labelled else None, str(number))


def _sentences(path: Path, labelled: bool) -> Iterator[tuple[list[str], list[str]]]:
    rows = ((number, line, _fields(line)) for number, line in enumerate(lines(path), 1))
    head = list(islice(rows, _HEAD))
    if head and head[0][2] and fold(head[0][2][-1]) in ("tag", "tags", "label", "labels", "ner", "nertag", "nertags"):
        head = head[1:]
    sample = [fields for _, _, fields in head if fields]
    width = Counter(map(len, sample)).most_common(1)[0][0] if sample else 2
    numbered = width > 2 and all(fields[0].isdigit() for fields in sample)
    bare = not any(_tagged(fields) and fields[-1] != "O" for fields in sample)  # IO tags may be just the type
    bare = bare and sum(fields[-1] == "O" for fields in sample) < len(sample)
    words: list[str] = []
    tags: list[str] = []
    size = 0
    for number, line, fields in chain(head, rows, [(0, "", [])]):
        if fields == [] and words:
            yield words, tags
            words, tags, size = [], [], 0
        if not fields or (fields == ["O"] and line[0] in " \t" and width > 1):  # the word was itself white space
            continue
        if labelled:
            tags.append(_tag(fields, bare, f"{path}, line {number}"))
        extra = 0 if "\t" in line.strip() else max(len(fields) - width, 0)  # as in `New York B-LOC`
        words.append(" ".join(fields[numbered : numbered + 1 + extra]))
        if (size := size + len(words[-1]) + 1) > MAX_CHARACTERS:
            check_length(" ".join(words), f"{path}, the sentence at line {number},")


def _fields(line: str) -> list[str] | None:
    """None for a comment. Only tabs and plain spaces separate, since a word may be a no-break space."""
    content = line.strip(" \t\r\n\x1a")
    fields = [field.strip(" ") for field in content.split("\t" if "\t" in content else " ") if field.strip(" ")]
    if not content.strip() or content.lstrip(BOM).startswith("-DOCSTART-"):
        return []
    return None if line.startswith("# ") and len(fields) > 2 and not _tagged(fields) else fields


def _tagged(fields: list[str]) -> bool:
    return len(fields) > 1 and bool(_TAG.fullmatch(fields[-1].strip()))


def _tag(fields: list[str], bare: bool, where: str) -> str:
    if len(fields) > 1 and (tag := _TAG.fullmatch(fields[-1].strip())):
        return f"{tag[1].upper()}-{tag[2] or 'ENTITY'}" if tag[1] else "O"
    if len(fields) > 1 and bare and fields[-1][0].isalpha():
        return f"I-{fields[-1]}"
    raise FewshotError(f"{where} does not end in a tag; write a word, a tab, and then O, B-TYPE or I-TYPE.")
