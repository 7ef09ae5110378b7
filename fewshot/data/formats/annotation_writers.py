"""Spans become brat files or CoNLL lines, for annotation tools."""

import re
from collections.abc import Iterable
from pathlib import Path

from fewshot.data.formats import tally
from fewshot.documents import Document, Prediction, Span
from fewshot.text.sentences import sentences_of
from fewshot.text.tags import tags_from_spans

Pairs = Iterable[tuple[Document, Prediction]]
_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")


def write_brat(folder: Path, pairs: Pairs) -> None:
    """Each note is named by its id, where that makes a file name of its own."""
    folder.mkdir()
    with tally("brat") as changes:
        for number, (document, prediction) in enumerate(pairs, 1):
            name = _file_name(str(document.id))
            while (folder / f"{name}.txt").exists():
                name += f"-{number}"
            changes["ids changed to make safe and distinct file names"] += name != document.id
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            entities = (_entity(n, span, document.text) for n, span in enumerate(prediction.spans or (), 1))
            (folder / f"{name}.txt").write_bytes(document.text.encode())
            (folder / f"{name}.ann").write_bytes("".join(entities).encode())


def write_conll(path: Path, pairs: Pairs) -> None:
    """BIO tags. A note's id is on its -DOCSTART- line; the sentences of a CoNLL input need none."""
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        for document, prediction in pairs:
            if not document.words:
                file.write(f"-DOCSTART-\t{_unspaced(str(document.id))}\tO\n\n")
            for sentence in sentences_of(document):
                tags = tags_from_spans(sentence.offsets, prediction.spans or (), "bio")
                for (start, end), tag in zip(sentence.words, tags, strict=True):
                    file.write(f"{sentence.text[start:end]}\t{_unspaced(tag)}\n")
                file.write("\n")


def _entity(number: int, span: Span, text: str) -> str:
    """brat takes a span over several lines as one fragment for each."""
    lines = list(_LINE.finditer(text, span.start, span.end))
    offsets = ";".join(f"{line.start()} {line.end()}" for line in lines)
    return f"T{number}\t{_unspaced(span.label)} {offsets}\t{' '.join(line[0] for line in lines)}\n"


def _file_name(name: str) -> str:
    """A relative path that cannot leave the folder, and is not too long for any file system."""
    parts = (re.sub(r"[^\w .,()+-]", "_", part).strip(" .") or "_" for part in name.split("/")[:8])
    return "/".join(part.encode()[:100].decode(errors="ignore") for part in parts)


def _unspaced(name: str) -> str:
    return re.sub(r"\s", "_", name)
