"""FHIR resources that carry a note, one to a line as in a bulk export, or together in a Bundle."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from email.message import Message
from typing import Any

from fewshot.data.formats.columns import Columns
from fewshot.data.formats.decoding import BOM
from fewshot.data.formats.records import Record
from fewshot.data.formats.request import ReadRequest
from fewshot.errors import FewshotError

_NOTE_RESOURCES = ("DocumentReference", "DiagnosticReport")
_PATIENT_REFERENCE = re.compile(r"(?:^|/)Patient/([^/]+)")


def is_export(head: Sequence[Record], columns: Columns) -> bool:
    """Whether these rows are FHIR resources, and not a table that was flattened from them and has a text column."""
    for record in head:
        string_fields = [name for name, value in record.fields.items() if isinstance(value, str)]
        if "resourceType" not in string_fields or columns.candidates("text", string_fields):
            return False
    return True


def fhir_records(records: Iterator[Record], request: ReadRequest) -> Iterator[Record]:
    """A record for each note: its plain fields, such as `id` and `date`, its `patient_id` and its `text`."""
    found_note = False
    for record in records:
        try:
            for where, resource in _resources(record):
                if resource.get("resourceType") not in _NOTE_RESOURCES:
                    request.changes["FHIR resources skipped as they are not notes"] += 1
                elif resource.get("status") == "entered-in-error":
                    request.changes["FHIR notes skipped as entered in error"] += 1
                else:
                    found_note = True
                    yield Record(where, _fields(resource, where, request))
        except (AttributeError, KeyError, TypeError):
            raise FewshotError(f"{record.where} is not laid out as a FHIR resource; export it again.") from None
    if not found_note:
        raise FewshotError(f"{record.where}: the FHIR file ends here with no note; give the DocumentReference file.")


def _resources(record: Record) -> Iterator[tuple[str, Mapping[str, Any]]]:
    if record.fields.get("resourceType") != "Bundle":
        yield record.where, record.fields
        return
    for number, entry in enumerate(record.fields.get("entry") or [], 1):
        yield f"{record.where}, entry {number}", entry.get("resource") or {}


def _fields(resource: Mapping[str, Any], where: str, request: ReadRequest) -> dict[str, Any]:
    fields = {name: value for name, value in resource.items() if not isinstance(value, dict | list)}
    del fields["resourceType"]
    attachments = resource.get("presentedForm") or [item["attachment"] for item in resource.get("content") or []]
    return fields | {"patient_id": _patient(resource.get("subject") or {}), "text": _text(attachments, where, request)}


def _patient(subject: Mapping[str, Any]) -> str | None:
    reference = subject.get("reference")
    if not reference:
        return (subject.get("identifier") or {}).get("value")
    match = _PATIENT_REFERENCE.search(reference)
    return match[1] if match else reference


def _text(attachments: Sequence[Mapping[str, Any]], where: str, request: ReadRequest) -> str:
    """The plain-text attachments, joined. The others are the same note as a PDF, HTML or RTF."""
    texts = []
    for attachment in attachments:
        header = Message()
        header["Content-Type"] = attachment.get("contentType", "text/plain")
        if header.get_content_type() != "text/plain" or "data" not in attachment:
            continue
        encoding = header.get_content_charset() or request.encoding or "utf-8"
        try:
            content = base64.b64decode("".join(attachment["data"].split()), validate=True)
            texts.append(content.decode(encoding).removeprefix(BOM))
        except (ValueError, LookupError):
            raise FewshotError(
                f"{where}: the FHIR attachment is not base64 text in its charset; "
                f"export it again or, if it names no charset, set {request.key('encoding')}=NAME."
            ) from None
    if attachments and not texts:
        raise FewshotError(
            f"{where}: the FHIR note is only a URL, or a PDF, HTML or RTF file; "
            "export it with its text/plain attachment inline, as `data`."
        )
    return "\n".join(dict.fromkeys(texts))
