"""Which reader a path needs, from its first bytes, its name and its first lines."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from fewshot.data.formats.brat import partner
from fewshot.data.formats.columns import BY_NAME, Columns
from fewshot.data.formats.conll import is_conll, read_conll
from fewshot.data.formats.decoding import open_bytes, open_text
from fewshot.data.formats.delimited import delimited_records
from fewshot.data.formats.excel import excel_records
from fewshot.data.formats.exports import unwrapped
from fewshot.data.formats.folders import CONLL_SUFFIXES, read_folder, read_notes
from fewshot.data.formats.i2b2 import read_i2b2
from fewshot.data.formats.jsonl import json_records
from fewshot.data.formats.parquet import parquet_records
from fewshot.data.formats.records import Record, from_records
from fewshot.data.formats.tally import Changes, tally
from fewshot.documents import Document
from fewshot.errors import FewshotError

TableReader = Callable[[Path, Columns, Changes], Iterator[Record]]
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as .xlsx with no password, or as CSV",
    b"%PDF-": "a PDF; save its text as .txt",
    b"BZh9": "compressed with bzip2; unpack it, or use gzip",
    b"\xfd7zXZ": "compressed with xz; unpack it, or use gzip",
}


def read(path: str | Path, columns: Columns = BY_NAME, *, labelled: bool = True) -> Iterator[Document]:
    """The documents of a file or folder, in order. With `labelled=False`, labels are neither needed nor read."""
    return _documents(_existing(path), columns, labelled)


def rows(path: str | Path, columns: Columns = BY_NAME) -> Iterator[dict[str, Any]]:
    """A table's rows under its own header. It needs no text column; `columns` only helps to find the header."""
    return _rows(_existing(path), columns)


def _existing(name: str | Path) -> Path:
    path = Path(name).expanduser()
    if not (str(name) and (path.is_file() or path.is_dir())):
        raise FewshotError(f"There is no file or folder at {str(name)!r}; check the path.")
    return path


def _rows(path: Path, columns: Columns) -> Iterator[dict[str, Any]]:
    with tally(path) as changes:
        for record in (_table_reader(path) or delimited_records)(path, columns, changes):
            yield dict(record.fields)


def _documents(path: Path, columns: Columns, labelled: bool) -> Iterator[Document]:
    with tally(path) as changes:
        documents = _by_format(path, columns, labelled, changes)
        if not (first := next(documents, None)):
            raise FewshotError(f"{path} holds no notes: it is empty, or has only a header row; check the export.")
        yield first
        yield from documents


def _by_format(path: Path, columns: Columns, labelled: bool, changes: Changes) -> Iterator[Document]:
    if path.is_dir():
        return read_folder(path, labelled, changes)
    suffix = _suffix(path)
    plain = suffix in (".txt", ".text")
    if suffix in (".ann", ".xml") or (plain and partner(path, ".ann")):
        return read_i2b2(path, labelled, changes) if suffix == ".xml" else read_notes(path, labelled, changes)
    if not (reader := _table_reader(path)):
        if not plain and _start(path).startswith("<?xml"):
            return read_i2b2(path, labelled, changes)
        may_be_note = plain and not labelled
        if suffix in CONLL_SUFFIXES or (suffix != ".csv" and not columns.text and is_conll(path, clearly=may_be_note)):
            return read_conll(path, labelled)
        if may_be_note and not _starts_with_header(path, columns):
            return read_notes(path, labelled, changes)
    records = unwrapped((reader or delimited_records)(path, columns, changes), columns, labelled, changes)
    return from_records(records, str(path), columns, labelled, changes)


def _table_reader(path: Path) -> TableReader | None:
    """None for a text file that is not JSON."""
    with open_bytes(path) as file:
        magic = file.read(8)
    for mark, problem in _UNREADABLE.items():
        if magic.startswith(mark):
            raise FewshotError(f"{path} is {problem}.")
    suffix = _suffix(path)
    if magic.startswith(b"PK\3\4"):
        return excel_records
    if magic.startswith(b"PAR1\x15") or suffix == ".parquet":
        return parquet_records
    if suffix in (".json", ".jsonl", ".ndjson") or re.match(r'(\[\s*)?\{\s*"[^"\n]*"\s*:', _start(path)):
        return json_records
    return None


def _starts_with_header(path: Path, columns: Columns) -> bool:
    """Excel saves "Unicode text" as a .txt file with tabs, which is a table and not one note."""
    names = re.split(r"[\t,;]", _start(path).partition("\n")[0])
    text, *others = (columns.candidates(role, names) for role in ("text", "id", "label"))
    return bool(columns.text or (text and any(others)))


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _start(path: Path) -> str:
    with open_text(path) as file:
        return file.read(4096).lstrip()
