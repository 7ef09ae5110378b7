"""A folder of notes: plain text, brat, i2b2 XML or CoNLL, at any depth."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from fewshot.data.formats.brat import partner, read_brat
from fewshot.data.formats.conll import CONLL_SUFFIXES, is_conll, read_conll
from fewshot.data.formats.decoding import InputFile
from fewshot.data.formats.i2b2 import read_i2b2
from fewshot.data.formats.request import ReadRequest
from fewshot.documents import Document
from fewshot.errors import FewshotError

TEXT_SUFFIXES = (".txt", ".text")
_SUFFIXES = (*TEXT_SUFFIXES, ".ann", ".xml", *CONLL_SUFFIXES)
_LITTER = (".DS_Store", "._", ".git", ".ipynb_checkpoints", ".stats_cache", "__MACOSX", "Thumbs.db", "desktop.ini")
_PUBTATOR = re.compile(r"([^\s|]+)\|t\|.*\s+\1\|a\|")


def read_folder(folder: Path, request: ReadRequest) -> Iterator[Document]:
    """The notes in sorted order. Unless they have spans, the first level of subfolders names their classes."""
    scratch = ReadRequest(encoding=request.encoding, key_prefix=request.key_prefix)  # so that nothing is counted twice
    has_spans = request.labelled and any(_holds_spans(InputFile(path, scratch)) for path in _files(folder))
    found_note = found_class = False
    for path in _files(folder):
        suffix, relative = path.suffix.lower(), path.relative_to(folder)
        if suffix not in _SUFFIXES:
            if suffix != ".conf":  # brat's own
                request.changes["files skipped as they are not .txt, brat, XML or CoNLL notes"] += 1
            continue
        has_namesake = suffix != ".txt" and partner(path, ".txt")
        if suffix == ".ann" and has_namesake:  # it is read with its note
            continue
        label = _class_of(relative, folder) if request.labelled and not has_spans else None
        found_note = True
        found_class = found_class or label is not None
        name = (relative if has_namesake else relative.with_suffix("")).as_posix()
        for document in read_note_file(InputFile(path, request), request):
            is_whole_file = document.id == path.stem and not document.words
            yield replace(document, label=label, id=name if is_whole_file else f"{name}/{document.id}")
    if not found_note:
        raise FewshotError(f"{folder} holds no .txt, brat, XML or CoNLL notes; to read a table, name the file itself.")
    if request.labelled and not (has_spans or found_class):
        raise FewshotError(f"{folder} has no labels; put each class's notes in a subfolder, or add brat .ann files.")


def read_note_file(file: InputFile, request: ReadRequest) -> Iterator[Document]:
    """The documents in a file of any format that a folder may hold."""
    suffix = file.path.suffix.lower()
    annotations = file.path if suffix == ".ann" else partner(file.path, ".ann")
    if suffix == ".xml":
        yield from read_i2b2(file, request)
    elif annotations:
        yield read_brat(annotations, request)
    elif _holds_spans(file):
        yield from read_conll(file, labelled=request.labelled)
    else:
        text = file.note_text()
        refuse_pubtator(text, file.path)
        yield Document(text, id=file.path.stem)


def refuse_pubtator(start: str, path: Path) -> None:
    """A PubTator file holds many abstracts and their annotations, so it is neither one note nor a table."""
    if _PUBTATOR.match(start):
        raise FewshotError(f"{path} is PubTator, which is not read; convert it to brat, CoNLL or JSON Lines.")


def _holds_spans(file: InputFile) -> bool:
    suffix = file.path.suffix.lower()
    return is_conll(file, clearly=True) if suffix in TEXT_SUFFIXES else suffix in _SUFFIXES


def _class_of(relative: Path, folder: Path) -> str | None:
    if len(relative.parts) > 2 and relative.parts[0].lower() in ("train", "test"):
        raise FewshotError(f"{folder} holds splits, not classes; give its train and test folders separately.")
    return relative.parts[0].strip() if len(relative.parts) > 1 else None


def _files(folder: Path, ancestors: tuple[Path, ...] = ()) -> Iterator[Path]:
    if folder.resolve() in ancestors:  # a link back up
        return
    try:
        names = sorted(path.name for path in folder.iterdir() if not path.name.startswith(_LITTER))
    except OSError as error:
        raise FewshotError(f"{folder} cannot be read ({error.strerror}); check its permissions.") from None
    for path in map(folder.joinpath, names):
        if path.is_dir():
            yield from _files(path, (*ancestors, folder.resolve()))
        else:
            yield path
