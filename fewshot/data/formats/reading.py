"""The entry points, and which reader a path needs: that follows from its first bytes, its name and its first lines."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from fewshot.data.formats import doccano, fhir, label_studio, prodigy
from fewshot.data.formats.brat import partner
from fewshot.data.formats.class_columns import counting_disagreements
from fewshot.data.formats.columns import BY_NAME, Columns
from fewshot.data.formats.conll import CONLL_SUFFIXES, is_conll, read_conll
from fewshot.data.formats.decoding import InputFile
from fewshot.data.formats.delimited import delimited_records
from fewshot.data.formats.excel import excel_records
from fewshot.data.formats.folders import TEXT_SUFFIXES, read_folder, read_note_file, refuse_pubtator
from fewshot.data.formats.i2b2 import read_i2b2
from fewshot.data.formats.jsonl import json_records
from fewshot.data.formats.note_lines import find_line_columns, joined_records
from fewshot.data.formats.parquet import parquet_records
from fewshot.data.formats.records import Record, is_prediction, peek
from fewshot.data.formats.request import ReadRequest
from fewshot.data.formats.row_documents import documents_from_records
from fewshot.data.formats.tally import log_changes
from fewshot.documents import Document
from fewshot.errors import FewshotError

TableReader = Callable[[InputFile, ReadRequest], Iterator[Record]]

_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as .xlsx with no password, or as CSV",
    b"%PDF-": "a PDF; save its text as .txt",
    b"BZh9": "compressed with bzip2; unpack it, or use gzip",
    b"\xfd7zXZ": "compressed with xz; unpack it, or use gzip",
}
_JSON_START = re.compile(r'(\[\s*)?\{\s*"[^"\n]*"\s*:')


def read(
    path: str | Path,
    columns: Columns = BY_NAME,
    *,
    labelled: bool = True,
    encoding: str | None = None,
    empty_rows: str | None = None,
) -> Iterator[Document]:
    """The documents of a file or a folder, in order.

    Args:
        path: Any format in docs/formats.md.
        columns: The names of a table's columns, where their usual names do not give them away.
        labelled: With False, labels are neither needed nor read.
        encoding: That of the text files, such as "cp1250". By default it is detected.
        empty_rows: Whether to "keep" or "skip" the rows of a doccano export that have no annotation.
    """
    return read_documents(path, ReadRequest(columns, labelled, encoding, empty_rows, "data." if labelled else ""))


def read_documents(path: str | Path, request: ReadRequest) -> Iterator[Document]:
    """As `read`, for a caller that wants to learn from `request` which columns were read."""
    return _documents(_existing(path), request)


def rows(path: str | Path, columns: Columns = BY_NAME) -> Iterator[dict[str, Any]]:
    """A table's rows under its own header. It needs no text column; `columns` only helps to find the header."""
    return _rows(_existing(path), ReadRequest(columns))


def from_rows(rows: Iterable[Mapping[str, Any]], source: str, columns: Columns = BY_NAME) -> Iterator[Document]:
    """One labelled document for each row of a finished corpus. `source` names the rows in messages."""
    request = ReadRequest(columns, empty_rows="keep")
    records = (Record(f"{source}, row {number}", row) for number, row in enumerate(rows, 1))
    yield from documents_from_records(records, source, request)
    log_changes(source, request.changes)


def _existing(name: str | Path) -> Path:
    path = Path(name).expanduser()
    if not (str(name) and (path.is_file() or path.is_dir())):
        raise FewshotError(f"There is no file or folder at {str(name)!r}; check the path.")
    return path


def _rows(path: Path, request: ReadRequest) -> Iterator[dict[str, Any]]:
    file = InputFile(path, request)
    reader = _structured_reader(file) or delimited_records
    for record in reader(file, request):
        yield dict(record.fields)
    log_changes(path, request.changes)


def _documents(path: Path, request: ReadRequest) -> Iterator[Document]:
    request.changes.clear()
    documents = read_folder(path, request) if path.is_dir() else _read_file(InputFile(path, request), request)
    first = next(documents, None)
    if first is None:
        raise FewshotError(f"{path} holds no notes: it is empty, or has only a header row; check the export.")
    yield first
    yield from documents
    log_changes(path, request.changes)


def _read_file(file: InputFile, request: ReadRequest) -> Iterator[Document]:
    suffix = _suffix(file.path)
    is_text = suffix in TEXT_SUFFIXES
    if suffix == ".xml":
        return read_i2b2(file, request)
    if suffix == ".ann" or (is_text and partner(file.path, ".ann")):
        return read_note_file(file, request)
    reader = _structured_reader(file)
    if reader:
        return _read_table(reader, file, request)
    if not is_text and file.start.startswith("<?xml"):
        return read_i2b2(file, request)
    refuse_pubtator(file.start, file.path)
    may_be_note = is_text and not request.labelled
    may_be_conll = suffix != ".csv" and not request.columns.text
    if suffix in CONLL_SUFFIXES or (may_be_conll and is_conll(file, clearly=may_be_note)):
        return read_conll(file, labelled=request.labelled)
    if may_be_note and not _starts_with_header(file, request.columns):
        return read_note_file(file, request)
    return _read_table(delimited_records, file, request)


def _read_table(reader: TableReader, file: InputFile, request: ReadRequest) -> Iterator[Document]:
    """The documents in a file of rows, which may be laid out as some tool exports them."""
    source, columns = str(file.path), request.columns
    head, records = peek(reader(file, request))
    if not head or is_prediction(head[0].fields):  # its other columns may be a tool's, but its labels are ours
        records = counting_disagreements(records, request.changes) if request.labelled else records
    elif fhir.is_export(head, columns):
        records = fhir.fhir_records(records, request)
    elif label_studio.is_export(head, columns):
        records = label_studio.label_studio_records(records, request)
    elif request.labelled and prodigy.is_export(head, columns):
        records = prodigy.prodigy_records(records, request)
    elif doccano.is_old_export(head, columns):
        records = doccano.old_export_records(records)
    else:
        line_columns = find_line_columns(head, source, request)
        if line_columns:
            first_pass = reader(file, replace(request, changes=Counter()))
            records = joined_records(first_pass, records, line_columns, request)
    return documents_from_records(records, source, request)


def _structured_reader(file: InputFile) -> TableReader | None:
    """The reader of a workbook, of Parquet or of JSON; None for any other text."""
    with file.open_bytes() as stream:
        magic = stream.read(8)
    for signature, problem in _UNREADABLE.items():
        if magic.startswith(signature):
            raise FewshotError(f"{file.path} is {problem}.")
    suffix = _suffix(file.path)
    if magic.startswith(b"PK\3\4"):
        return excel_records
    if magic.startswith(b"PAR1\x15") or suffix == ".parquet":
        return parquet_records
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(file.start):
        return json_records
    return None


def _starts_with_header(file: InputFile, columns: Columns) -> bool:
    """Excel saves "Unicode text" as a .txt file with tabs, which is a table and not one note."""
    if columns.text:
        return True
    names = re.split(r"[\t,;]", file.start.partition("\n")[0])
    text, note_id, label = (columns.candidates(role, names) for role in ("text", "id", "label"))
    return bool(text and (note_id or label))


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix
