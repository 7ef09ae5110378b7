"""OntoNotes 5.0 in the CoNLL-2012 layout, where entities are brackets in the eleventh column."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from fewshot.data.corpora.holdout import divided, identified
from fewshot.data.corpora.licensed import Copy
from fewshot.documents import Corpus, Document
from fewshot.errors import FewshotError
from fewshot.text.tags import tagged

_FILES = "**/[!.]*gold_conll"
_WORD, _ENTITY = 3, 10
_BRACKET = re.compile(r"(?:\((\w+)\*?|\*)(\)?)")  # "(ORG*", "*", "*)" or "(ORG)"


def load(
    corpus: str, apply: str, path: str | None, train: Sequence[str], dev: Sequence[str], test: Sequence[str]
) -> Corpus:
    copy = Copy(corpus, apply, path)
    folders = [copy.find(names, _FILES) for names in (train, dev, test)]
    return divided(*map(_split, folders, ("train", "dev", "test")))


def _split(folder: Path, name: str) -> list[Document]:
    # Nobody marked entities in pt/, the Bible, so its names would count as O.
    files = sorted(file for file in folder.glob(_FILES) if file.relative_to(folder).parts[0] != "pt")
    return identified((sentence for file in files for sentence in _sentences(file)), name)


def _sentences(file: Path) -> Iterator[Document]:
    try:
        lines = file.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise FewshotError(f"{file} is not UTF-8; use the file as the CoNLL-2012 scripts write it.") from None
    rows = ((number, [] if line.startswith("#") else line.split()) for number, line in enumerate(lines, 1))
    for filled, sentence in groupby(rows, key=lambda row: bool(row[1])):
        if not filled:
            continue
        words, tags, inside = [], [], None
        for number, cells in sentence:
            if len(cells) <= _ENTITY or not (bracket := _BRACKET.fullmatch(cells[_ENTITY])):
                raise FewshotError(f"{file}, line {number}, has no entity in column 11; use the CoNLL-2012 layout.")
            opened, closed = bracket.groups()
            words.append(cells[_WORD])
            tags.append(f"B-{opened}" if opened else f"I-{inside}" if inside else "O")
            inside = None if closed else opened or inside
        yield tagged(words, tags)
