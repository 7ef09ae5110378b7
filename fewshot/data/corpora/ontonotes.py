"""OntoNotes 5.0 in the CoNLL-2012 layout, where entities are brackets in the eleventh column."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from fewshot.data.corpora.holdout import corpus_from_splits, with_source_ids
from fewshot.data.corpora.licensed import LocalCopy
from fewshot.documents import Corpus, Document
from fewshot.errors import FewshotError
from fewshot.text.tags import tagged

_FILES = "**/[!.]*gold_conll"
_VERSIONS = ("v4", "v12")
_WORD_COLUMN, _ENTITY_COLUMN = 3, 10
_BRACKET = re.compile(r"(?:\((\w+)\*?|\*)(\)?)")  # "(ORG*", "*", "*)" or "(ORG)"

NumberedRow = tuple[int, list[str]]


def load(
    corpus: str,
    apply: str,
    path: str | None,
    version: str,
    train: Sequence[str],
    dev: Sequence[str],
    test: Sequence[str],
) -> Corpus:
    """One `version` of the annotations, which are never mixed: StructShot used v4, and v12 has half as much again."""
    if version not in _VERSIONS:
        raise FewshotError(f"data.version must be {' or '.join(_VERSIONS)}.")
    copy = LocalCopy(corpus, apply, path)
    versions_present = {_version_of(file) for file in copy.root.glob(_FILES)} & set(_VERSIONS)
    if versions_present and version not in versions_present:
        (other,) = versions_present
        raise FewshotError(
            f"{copy.root} holds OntoNotes {other}, not {version}, and published scores are on v4; "
            f"set data.path to a copy of {version}, or data.version={other} to use this one."
        )

    def holds_version(folder: Path) -> bool:
        return any(_version_of(file) == version for file in folder.glob(_FILES))

    folders = [copy.find(names, holds_version) for names in (train, dev, test)]
    return corpus_from_splits(*map(_split, folders, ("train", "dev", "test")))


def _version_of(file: Path) -> str:
    """From the folders, as in v12/data/train, or else from the name: only v4 is in `*.v4_gold_conll`."""
    for folder, parent in zip(file.parts[::-1], file.parts[-2::-1], strict=False):
        if folder == "data" and re.fullmatch(r"v\d+", parent):
            return parent
    in_name = re.search(r"\.(v\d+)_gold_conll$", file.name)
    return in_name[1] if in_name else "v12"


def _split(folder: Path, name: str) -> list[Document]:
    # Nobody marked entities in pt/, the Bible, so its names would count as O.
    files = sorted(file for file in folder.glob(_FILES) if file.relative_to(folder).parts[0] != "pt")
    return with_source_ids((sentence for file in files for sentence in _sentences(file)), name)


def _sentences(file: Path) -> Iterator[Document]:
    try:
        lines = file.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise FewshotError(f"{file} is not UTF-8; use the file as the CoNLL-2012 scripts write it.") from None
    rows = [(number, [] if line.startswith("#") else line.split()) for number, line in enumerate(lines, 1)]
    for is_sentence, run in groupby(rows, key=lambda row: bool(row[1])):
        if is_sentence:
            yield _sentence(list(run), file)


def _sentence(rows: list[NumberedRow], file: Path) -> Document:
    words, tags = [], []
    open_type = None
    for number, cells in rows:
        bracket = _BRACKET.fullmatch(cells[_ENTITY_COLUMN]) if len(cells) > _ENTITY_COLUMN else None
        if not bracket:
            raise FewshotError(f"{file}, line {number}, has no entity in column 11; use the CoNLL-2012 layout.")
        opened_type, closes = bracket.groups()
        words.append(cells[_WORD_COLUMN])
        if opened_type:
            open_type = opened_type
            tags.append(f"B-{open_type}")
        else:
            tags.append(f"I-{open_type}" if open_type else "O")
        if closes:
            open_type = None
    return tagged(words, tags)
