"""A folder of notes: plain text, brat, i2b2 XML or CoNLL, at any depth."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from fewshot.data.formats.brat import partner, read_brat
from fewshot.data.formats.conll import is_conll, read_conll
from fewshot.data.formats.decoding import note_text
from fewshot.data.formats.i2b2 import read_i2b2
from fewshot.data.formats.tally import Changes
from fewshot.documents import Document
from fewshot.errors import FewshotError

CONLL_SUFFIXES = (".conll", ".iob", ".iob2", ".bio")
_SUFFIXES = (".txt", ".text", ".ann", ".xml", *CONLL_SUFFIXES)
_LITTER = (".DS_Store", "._", ".git", ".ipynb_checkpoints", ".stats_cache", "__MACOSX", "Thumbs.db", "desktop.ini")


def read_folder(folder: Path, labelled: bool, changes: Changes) -> Iterator[Document]:
    tagged = labelled and any(map(_holds_spans, _files(folder)))
    found = named = False
    for path in _files(folder):
        suffix, relative = path.suffix.lower(), path.relative_to(folder)
        if suffix not in _SUFFIXES:
            changes["files skipped as they are not .txt, brat, XML or CoNLL notes"] += suffix != ".conf"  # brat's own
        elif suffix != ".ann" or not partner(path, ".txt"):  # else it is read with its note
            label = _class_of(relative, folder) if labelled and not tagged else None
            found, named = True, named or label is not None
            twins = suffix != ".txt" and partner(path, ".txt")
            name = (relative if twins else relative.with_suffix("")).as_posix()
            for document in read_notes(path, labelled, changes):
                whole = document.id == path.stem and not document.words
                yield replace(document, label=label, id=name if whole else f"{name}/{document.id}")
    if not found:
        raise FewshotError(f"{folder} holds no .txt, brat, XML or CoNLL notes; to read a table, name the file itself.")
    if labelled and not (tagged or named):
        raise FewshotError(f"{folder} has no labels; put each class's notes in a subfolder, or add brat .ann files.")


def read_notes(path: Path, labelled: bool, changes: Changes) -> Iterator[Document]:
    """A file of any kind that a folder may hold."""
    suffix = path.suffix.lower()
    if suffix == ".xml":
        yield from read_i2b2(path, labelled, changes)
    elif annotations := path if suffix == ".ann" else partner(path, ".ann"):
        yield read_brat(annotations, labelled, changes)
    elif _holds_spans(path):
        yield from read_conll(path, labelled)
    else:
        yield Document(note_text(path), id=path.stem)


def _holds_spans(path: Path) -> bool:
    suffix = path.suffix.lower()
    return is_conll(path, clearly=True) if suffix in (".txt", ".text") else suffix in _SUFFIXES


def _class_of(relative: Path, folder: Path) -> str | None:
    if len(relative.parts) > 2 and relative.parts[0].lower() in ("train", "test"):
        raise FewshotError(f"{folder} holds splits, not classes; give its train and test folders separately.")
    return relative.parts[0].strip() if len(relative.parts) > 1 else None


def _files(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    if folder.resolve() in above:  # a link back up
        return
    try:
        names = sorted(path.name for path in folder.iterdir() if not path.name.startswith(_LITTER))
    except OSError as error:
        raise FewshotError(f"{folder} cannot be read ({error.strerror}); check its permissions.") from None
    for path in map(folder.joinpath, names):
        yield from _files(path, (*above, folder.resolve())) if path.is_dir() else [path]
