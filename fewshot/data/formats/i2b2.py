"""i2b2 XML: that of 2006 has many records with PHI tags inline, that of 2014 one note with offsets under TAGS."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from fewshot.data.formats.decoding import MAX_WHOLE, open_bytes
from fewshot.data.formats.spans import Mark, spans_from_marks
from fewshot.data.formats.tally import Changes
from fewshot.documents import Document, check_length
from fewshot.errors import FewshotError

# The official 2006 training file has an opening tag in one place where </PHI> belongs.
_UNCLOSED = re.compile(rb"(<PHI\b[^<>]*>[^<]*)(<PHI\b[^<>]*>)(?=[^<]*<(/PHI)?)")


def read_i2b2(path: Path, labelled: bool, changes: Changes) -> Iterator[Document]:
    root = _parse(path, changes)
    notes = [element for element in root.iter("*") if _name(element) == "TEXT"]
    if not notes:
        raise FewshotError(f"{path} has no TEXT element; only XML laid out as i2b2 2006 or 2014 can be read.")
    inline = any(len(note) for note in notes)
    patient = re.fullmatch(r"(\d+)-\d+", path.stem) if _name(root) == "DEIDI2B2" else None  # as in 220-01.xml
    for number, note in enumerate(notes, 1):
        where = f"{path}, record {number}" if len(notes) > 1 else str(path)
        record = note if note is root else note.getparent()
        text, marks = _inline(note)
        check_length(text, where)
        lists = [element for element in record if _name(element) == "TAGS"]
        marks += [_standoff(tag) for tags in lists for tag in tags.iter("*") if tag.attrib and tag is not tags]
        spans = spans_from_marks(text, marks, where, changes) if labelled and (lists or inline) else None
        name = _attributes(record).get("ID", "").strip() or (str(number) if len(notes) > 1 else path.stem)
        yield Document(text, spans=spans, id=name, group=patient[1] if patient else None)


def _parse(path: Path, changes: Changes) -> Any:
    with open_bytes(path) as file:
        if len(data := file.read(MAX_WHOLE)) == MAX_WHOLE:
            raise FewshotError(f"{path} is too large to read as one piece of XML; split it.")
    if not data.strip():
        raise FewshotError(f"{path} is empty; export it again, or move it away.")
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
    )
    if data.count(b"<PHI ") > data.count(b"</PHI"):
        data, count = _UNCLOSED.subn(lambda tags: tags[1] + b"</PHI>" + (tags[2] if tags[3] else b""), data)
        changes["unclosed PHI tags ended at the next tag"] += count
    try:
        root: Any = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = error.error_log.last_error.type_name.removeprefix("ERR_").replace("_", " ").lower()  # type: ignore[attr-defined]
        raise FewshotError(f"{path}, line {error.lineno} is not well-formed XML ({cause}); mend it.") from None
    declared = root.getroottree().docinfo.internalDTD
    if (declared is not None and declared.entities()) or any(True for _ in root.iter(etree.Entity)):
        raise FewshotError(f"{path} uses XML entities of its own, which are never expanded; write their text out.")
    return root


def _inline(element: Any, offset: int = 0) -> tuple[str, list[Mark]]:
    text, marks = element.text or "", []
    for child in element:
        start = offset + len(text)
        inner, nested = _inline(child, start)
        if label := _attributes(child).get("TYPE", "PHI" if _name(child) == "PHI" else None):
            marks.append(Mark([(start, start + len(inner))], label))
        marks += nested
        text += inner + (child.tail or "")
    return text, marks


def _standoff(tag: Any) -> Mark:
    found = _attributes(tag)
    return Mark([(found.get("START"), found.get("END"))], found.get("TYPE") or _name(tag), found.get("TEXT"))


def _name(element: Any) -> str:
    return element.tag.rpartition("}")[2].upper()


def _attributes(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2].upper(): value for name, value in element.items()}
