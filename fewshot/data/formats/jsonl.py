"""JSON Lines and JSON arrays. Numbers keep their spelling, in both directions."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from fewshot.data.formats.columns import Columns
from fewshot.data.formats.decoding import BOM, InputFile
from fewshot.data.formats.labels import SpeltNumber
from fewshot.data.formats.limits import MAX_DEPTH, MAX_UNPACKED, check_depth, check_size, too_deep
from fewshot.data.formats.records import Record
from fewshot.data.formats.request import ReadRequest
from fewshot.errors import FewshotError

_DECODER = json.JSONDecoder(parse_float=SpeltNumber, strict=False)
_GAP = re.compile(rf"[\s,{BOM}\x1a]*")  # between values; a byte-order mark is there when files were joined


def json_records(file: InputFile, request: ReadRequest) -> Iterator[Record]:
    """A record for each object, whether it has a line of its own or lies in an array."""
    for line_number, value in _values(file):
        value = _unwrapped(value, request.columns)
        if not isinstance(value, list):
            yield _record(f"{file.path}, line {line_number}", value)
            continue
        for number, row in enumerate(value, 1):
            yield _record(f"{file.path}, record {number}", row)


def write_jsonl(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    """Write each row on a line."""
    with path.open("w", encoding="utf-8", newline="") as file:
        for row in rows:
            file.write(to_json(row) + "\n")


def to_json(value: Any, *, ensure_ascii: bool = True) -> str:
    """Unlike `json.dumps`, it keeps the user's 250.00, and takes Parquet's dates and NaN."""
    if isinstance(value, SpeltNumber):
        return value.spelling
    if isinstance(value, Mapping):
        pairs = [
            f"{json.dumps(str(key), ensure_ascii=ensure_ascii)}: {to_json(item, ensure_ascii=ensure_ascii)}"
            for key, item in value.items()
        ]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        items = [to_json(item, ensure_ascii=ensure_ascii) for item in value]
        return "[" + ", ".join(items) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        value = None if math.isnan(value) else str(value)
    return json.dumps(value, ensure_ascii=ensure_ascii, default=str)


def as_cell(value: Any) -> str:
    """A value as the text of a table's cell: JSON for a list or the like, and empty if it is missing."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, Mapping | list | tuple | bool | SpeltNumber):
        return to_json(value, ensure_ascii=False)
    return str(value)


def _record(where: str, row: Any) -> Record:
    if not isinstance(row, dict):
        raise FewshotError(f'{where} is not a JSON object; write each note as {{"text": ...}}.')
    documents = row.get("documents")
    first_document = documents[0] if isinstance(documents, list) and documents else row
    if isinstance(first_document, dict) and "passages" in first_document and "text" not in row:
        raise FewshotError(f"{where} is BioC, which is not read; convert it to brat or JSON Lines.")
    return Record(where, row)


def _unwrapped(value: Any, columns: Columns) -> Any:
    """The array of notes in a wrapper such as {"rows": [...]}; any other value as it is."""
    if not isinstance(value, dict) or isinstance(value.get("data"), dict | str):
        return value
    arrays = [item for item in value.values() if _holds_notes(item, columns)]
    if len(arrays) != 1 or "resourceType" in value:
        return value
    string_fields = [name for name, item in value.items() if isinstance(item, str)]
    return value if columns.candidates("text", string_fields) else arrays[0]


def _holds_notes(rows: Any, columns: Columns) -> bool:
    if not (isinstance(rows, list) and rows and isinstance(rows[0], dict)):
        return False
    is_span = "start" in rows[0]
    return not is_span and ("data" in rows[0] or bool(columns.candidates("text", rows[0])))


def _values(file: InputFile) -> Iterator[tuple[int, Any]]:
    """Each top-level value and its line: line by line if the first line is a whole object, or else in one piece."""
    first_line = ""
    if file.start.startswith("{"):
        with closing(file.lines()) as lines:
            first_line = next(filter(None, map(str.strip, lines)))
    if first_line.endswith("}"):
        for number, line in enumerate(file.lines(), 1):
            yield from _decoded(line.rstrip(), number, file.path)
        return
    with file.open_text() as stream:
        text = stream.read(MAX_UNPACKED + 1)
    check_size(len(text), file.path, "save it as JSON Lines")
    yield from _decoded(text, 1, file.path)


def _decoded(text: str, line_number: int, path: Path) -> Iterator[tuple[int, Any]]:
    """The values in `text`, which starts at `line_number`."""
    start = end = 0
    while True:
        gap = _GAP.match(text, end)
        if gap is None or gap.end() == len(text):
            return
        line_number += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            line_number += text.count("\n", start, error.pos)
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise FewshotError(
                f"{path}, line {line_number} is not valid JSON ({cause}, column {error.colno}); mend it."
            ) from None
        except RecursionError:
            raise too_deep(f"{path}, line {line_number}") from None
        except ValueError:
            raise FewshotError(f"{path}, line {line_number} holds too long a number; put it in quotes.") from None
        if text.count("[", start, end) + text.count("{", start, end) > MAX_DEPTH:  # few rows need the walk
            check_depth(value, f"{path}, line {line_number}")
        yield line_number, value
