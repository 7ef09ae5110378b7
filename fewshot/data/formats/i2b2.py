"""i2b2 XML: that of 2006 has many records with PHI tags inline, that of 2014 one note with offsets under TAGS."""

import re
from collections.abc import Iterator
from typing import Any

from fewshot.data.formats.decoding import InputFile
from fewshot.data.formats.offsets import Mention, aligned_to_quotes, holds_quote, whole_offsets
from fewshot.data.formats.request import ReadRequest
from fewshot.data.formats.spans import spans_from_mentions
from fewshot.data.formats.tally import Changes
from fewshot.data.formats.xml_parsing import attributes, parse_xml, tag_name, xml_bytes
from fewshot.documents import Document, check_length
from fewshot.errors import FewshotError

# The official 2006 training file has an opening tag in one place where </PHI> belongs.
_UNCLOSED = re.compile(rb"(<PHI\b[^<>]*>[^<]*)(<PHI\b[^<>]*>)(?=[^<]*<(/PHI)?)")
_OPENING_TAG = re.compile(rb"<PHI [^<>]*(?<!/)>")
_PATIENT_AND_VISIT = re.compile(r"(\d+)-\d+")  # as in 220-01.xml
_MAX_DRIFT = 8  # characters between a tag's offsets and the text that it quotes
# These have `text` elements too, which are parts of a note and not notes.
_OTHER_STANDARDS = {"COLLECTION": "BioC", "CLINICALDOCUMENT": "HL7 CDA"}
_FHIR_NAMESPACE = "{http://hl7.org/fhir}"


def read_i2b2(file: InputFile, request: ReadRequest) -> Iterator[Document]:
    """A document for each TEXT element."""
    path = file.path
    root = parse_xml(_with_tags_closed(xml_bytes(file), request.changes), file)
    _refuse_other_standards(root, file)
    notes = [element for element in root.iter("*") if tag_name(element) == "TEXT"]
    if not notes:
        raise FewshotError(f"{path} has no TEXT element; only XML laid out as i2b2 2006 or 2014 can be read.")
    has_inline_tags = any(len(note) for note in notes)
    patient = _PATIENT_AND_VISIT.fullmatch(path.stem) if tag_name(root) == "DEIDI2B2" else None
    tag_lists: dict[Any, list[Any]] = {}  # by the record that holds them
    for element in root.iter("*"):
        if tag_name(element) == "TAGS":
            tag_lists.setdefault(element.getparent(), []).append(element)
    for number, note in enumerate(notes, 1):
        where = f"{path}, record {number}" if len(notes) > 1 else str(path)
        record = note if note is root else note.getparent()
        text, mentions = _inline_mentions(note)
        check_length(text, where)
        spans = None
        if request.labelled and (record in tag_lists or has_inline_tags):
            standoff = _standoff_mentions(tag_lists.get(record, []), where)
            mentions += _with_quotes_found(text, standoff, where, request.changes)
            spans = spans_from_mentions(text, mentions, where, request.changes)
        name = attributes(record).get("ID", "").strip() or (str(number) if len(notes) > 1 else path.stem)
        yield Document(text, spans=spans, id=name, group=patient[1] if patient else None)


def _with_tags_closed(content: bytes, changes: Changes) -> bytes:
    def close(match: re.Match[bytes]) -> bytes:
        entity, next_tag, next_is_closed = match.groups()
        return entity + b"</PHI>" + (next_tag if next_is_closed else b"")

    if len(_OPENING_TAG.findall(content)) > content.count(b"</PHI"):
        content, count = _UNCLOSED.subn(close, content)
        changes["unclosed PHI tags ended at the next tag"] += count
    return content


def _refuse_other_standards(root: Any, file: InputFile) -> None:
    standard = "FHIR XML" if root.tag.startswith(_FHIR_NAMESPACE) else _OTHER_STANDARDS.get(tag_name(root))
    if standard == "BioC" and root.find("document/passage") is None:  # `collection` is anybody's word
        return
    if standard:
        raise FewshotError(f"{file.path} is {standard}, which is not read; convert it to text, brat or JSON Lines.")


def _inline_mentions(element: Any, offset: int = 0) -> tuple[str, list[Mention]]:
    """An element's text without its tags, and the mentions that they mark. The text starts at `offset` in the note."""
    parts = [element.text or ""]
    position = offset + len(parts[0])
    mentions = []
    for child in element:
        inner, nested = _inline_mentions(child, position)
        label = attributes(child).get("TYPE", "PHI" if tag_name(child) == "PHI" else None)
        if label:
            mentions.append(Mention([(position, position + len(inner))], label, inner))
        mentions += nested
        parts.append(inner + (child.tail or ""))
        position += len(parts[-1])
    return "".join(parts), mentions


def _standoff_mentions(tag_lists: list[Any], where: str) -> list[Mention]:
    tags = [tag for tag_list in tag_lists for tag in tag_list.iterdescendants("*") if tag.attrib]
    mentions = []
    for number, tag in enumerate(tags, 1):
        fields = attributes(tag)
        offsets = whole_offsets((fields.get("START"), fields.get("END")), where, number)
        mentions.append(Mention([offsets], fields.get("TYPE") or tag_name(tag), fields.get("TEXT")))
    return mentions


def _with_quotes_found(text: str, mentions: list[Mention], where: str, changes: Changes) -> list[Mention]:
    """Mend the slips of the official 2014 files: a quote with "and" for "&", and offsets a few characters over."""
    try:
        aligned_to_quotes(text, mentions, where)
    except FewshotError:  # no other way of counting explains the whole note
        mended = [mention if holds_quote(text, mention) else _nearest_quote(text, mention) for mention in mentions]
        changes["tags moved to the nearby text that they quote"] += sum(map(Mention.__ne__, mended, mentions))
        return mended
    return mentions


def _nearest_quote(text: str, mention: Mention) -> Mention:
    """The mention at the nearest place that holds its quote, or unchanged if none is near."""
    ((start, end),) = mention.fragments
    words = ["(?:and|&)" if word in ("and", "&") else re.escape(word) for word in str(mention.quote).split()]
    quote = re.compile(r"\s*".join(words))
    for drift in sorted(range(-_MAX_DRIFT, _MAX_DRIFT + 1), key=abs):
        match = quote.match(text, start + drift) if start + drift >= 0 else None
        if match and abs(match.end() - end) <= _MAX_DRIFT:
            return Mention([match.span()], mention.label, match[0])
    return mention
