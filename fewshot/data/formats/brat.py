"""brat: a note in X.txt, and its entities in X.ann."""

import re
from pathlib import Path

from fewshot.data.formats.decoding import BOM, lines, note_text
from fewshot.data.formats.spans import Mark, spans_from_marks
from fewshot.data.formats.tally import Changes
from fewshot.documents import Document
from fewshot.errors import FewshotError

_ENTITY = re.compile(r"T\S*\s+([^\t]+?)\s+(\d+\s\d+(?: *; *\d+\s\d+)*)(?:\s(.*))?", re.DOTALL)
_OTHER = re.compile(r"([REAMN]\d+|[#*]\S*)\s|$")  # relations, events, attributes, normalisations and comments


def partner(path: Path, suffix: str) -> Path | None:
    return next((other for other in map(path.with_suffix, (suffix, suffix.upper())) if other.is_file()), None)


def read_brat(path: Path, labelled: bool, changes: Changes) -> Document:
    """`path` is the .ann file."""
    if not (note := partner(path, ".txt")):
        raise FewshotError(f"{path} has no {path.stem}.txt beside it; put the note there.")
    text = note_text(note, keep_bom=True)
    if not labelled:
        return Document(text, id=path.stem)
    marks = []
    for number, line in enumerate(lines(path), 1):
        line = line.lstrip(BOM).strip().removesuffix("\x1a")
        if entity := _ENTITY.fullmatch(line):
            pieces = [(start, end) for start, end in map(str.split, entity[2].split(";"))]
            marks.append(Mark(pieces, entity[1], entity[3]))
        elif not _OTHER.match(line):
            raise FewshotError(f"{path}, line {number} is not a brat annotation; write T1<tab>Type 0 5<tab>text.")
    return Document(text, spans=spans_from_marks(text, marks, str(path), changes), id=path.stem)
