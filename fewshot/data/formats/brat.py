"""brat standoff: a note in X.txt, and its entities in X.ann."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from fewshot.data.formats.decoding import BOM, InputFile
from fewshot.data.formats.offsets import Mention
from fewshot.data.formats.request import ReadRequest
from fewshot.data.formats.spans import spans_from_mentions
from fewshot.data.formats.tally import tally
from fewshot.documents import Document, Prediction, Span
from fewshot.errors import FewshotError

_ENTITY = re.compile(r"T\S*\s+([^\t]+?)\s+(\d+\s\d+(?: *; *\d+\s\d+)*)(?:\s(.*))?", re.DOTALL)
_OTHER = re.compile(r"([REAMN]\d+|[#*]\S*)\s|$")  # relations, events, attributes, normalisations and comments
_TEXT_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
# A type cannot hold a space, so brat keeps each one's full name in this file, as in `FULL_NAME | FULL NAME`.
_DISPLAY_NAMES = "visual.conf"


def partner(path: Path, suffix: str) -> Path | None:
    """The file beside `path` that has the same stem and `suffix`, in either case."""
    for other in (path.with_suffix(suffix), path.with_suffix(suffix.upper())):
        if other.is_file():
            return other
    return None


def read_brat(path: Path, request: ReadRequest) -> Document:
    """The note that the .ann file at `path` annotates."""
    note = partner(path, ".txt")
    if not note:
        raise FewshotError(f"{path} has no {path.stem}.txt beside it; put the note there.")
    note_file = InputFile(note, request)
    text = note_file.note_text(keep_bom=True)
    if not request.labelled:
        return Document(text, id=path.stem)
    annotation_file = InputFile(path, request)
    if not note_file.encoding.startswith("utf") and not annotation_file.encoding.startswith("utf"):
        annotation_file.encoding = note_file.encoding  # its few quotes are too little to tell a code page by
    full_names = _full_names(path.with_name(_DISPLAY_NAMES), request)
    mentions = []
    for number, line in _annotation_lines(annotation_file):
        entity = _ENTITY.fullmatch(line)
        if entity:
            entity_type, offsets, quote = entity.groups()
            fragments = [(start, end) for start, end in map(str.split, offsets.split(";"))]
            mentions.append(Mention(fragments, full_names.get(entity_type, entity_type), quote))
        elif not _OTHER.match(line):
            raise FewshotError(f"{path}, line {number} is not a brat annotation; write T1<tab>Type 0 5<tab>text.")
    return Document(text, spans=spans_from_mentions(text, mentions, str(path), request.changes), id=path.stem)


def write_brat(folder: Path, pairs: Iterable[tuple[Document, Prediction]]) -> None:
    """Write a new folder. Each note is named by its id, where that makes a file name of its own."""
    folder.mkdir()
    spaced_types: dict[Path, set[str]] = {}  # by subfolder
    with tally("brat") as changes:
        for number, (document, prediction) in enumerate(pairs, 1):
            name = _file_name(str(document.id))
            while (folder / f"{name}.txt").exists():
                name += f"-{number}"
            changes["ids changed to make safe and distinct file names"] += name != document.id
            subfolder = (folder / name).parent
            subfolder.mkdir(parents=True, exist_ok=True)
            spans = prediction.spans or ()
            entities = [_entity_line(index, span, document.text) for index, span in enumerate(spans, 1)]
            (folder / f"{name}.txt").write_bytes(document.text.encode())
            (folder / f"{name}.ann").write_bytes("".join(entities).encode())
            for span in spans:
                if unspaced(span.label) != span.label:
                    spaced_types.setdefault(subfolder, set()).add(span.label)
    for subfolder, types in spaced_types.items():
        labels = "".join(f"{unspaced(name)} | {name}\n" for name in sorted(types))
        (subfolder / _DISPLAY_NAMES).write_bytes(f"[labels]\n{labels}\n[drawing]\n".encode())


def unspaced(name: str) -> str:
    """A type or an id, for formats whose fields end at white space."""
    return re.sub(r"\s", "_", name)


def _annotation_lines(file: InputFile) -> Iterator[tuple[int, str]]:
    """Each line and its number. A quote that is wrapped in a Windows note holds a bare CR, which ends no line."""
    with file.open_text() as stream:
        content = stream.read().removesuffix("\x1a")  # how DOS ended a file
    lines = content.split("\n" if "\n" in content else "\r")
    for number, line in enumerate(lines, 1):
        yield number, line.lstrip(BOM).strip()


def _full_names(path: Path, request: ReadRequest) -> dict[str, str]:
    """The types that stand for a name with spaces."""
    if not path.is_file():
        return {}
    full_names = {}
    for line in InputFile(path, request).lines():
        entity_type, _, full_name = line.strip().partition(" | ")
        if unspaced(full_name) == entity_type:
            full_names[entity_type] = full_name
    return full_names


def _entity_line(number: int, span: Span, text: str) -> str:
    """brat takes a span over several lines as one fragment for each."""
    fragments = list(_TEXT_LINE.finditer(text, span.start, span.end))
    offsets = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
    quote = " ".join(fragment[0] for fragment in fragments)
    return f"T{number}\t{unspaced(span.label)} {offsets}\t{quote}\n"


def _file_name(name: str) -> str:
    """A relative path that cannot leave the folder, and is not too long for any file system."""
    parts = []
    for part in name.split("/")[:8]:
        safe = re.sub(r"[^\w .,()+-]", "_", part).strip(" .") or "_"
        parts.append(safe.encode()[:100].decode(errors="ignore"))
    return "/".join(parts)
