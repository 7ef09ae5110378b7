"""Rows become CSV, TSV or JSON Lines."""

import csv
import json
import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from fewshot.data.formats.columns import fold
from fewshot.data.formats.labels import Written

TABLES = (".csv", ".tsv", ".jsonl")
# What a spreadsheet would run. A plain signed number is harmless, and stays a number.
_FORMULA = re.compile(r"(?![+-]\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?\Z)(?:[\t\r]|[\s\0\ufeff]*[=+\-@＝＋－＠])")


def write_table(path: Path, kind: str, header: list[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """In CSV and TSV, a name that a row lacks gives an empty cell."""
    encoding = "utf-8" if kind == ".jsonl" else "utf-8-sig"  # without the mark, Excel assumes a Windows code page
    with path.open("w", encoding=encoding, errors="backslashreplace", newline="") as file:
        if kind == ".jsonl":
            file.writelines(f"{_json(row)}\n" for row in rows)
            return
        # Some spreadsheets also split an unquoted cell at a semicolon, which could start a formula.
        writer = csv.writer(file, delimiter="," if kind == ".csv" else "\t", quoting=csv.QUOTE_ALL)
        writer.writerow(map(_cell, header))
        writer.writerows([_cell(row.get(name)) for name in header] for row in rows)


def free_names(columns: Iterable[str], ours: Iterable[str]) -> dict[str, str]:
    """The output's name for each of the user's columns: her `Label` becomes `input_Label` beside our `label`."""
    names, reserved = {column: column for column in columns}, set(map(fold, ours))
    for column in [column for column in names if fold(column) in reserved]:
        taken = reserved | set(map(fold, names.values()))
        while fold(names[column]) in taken:
            names[column] = f"input_{names[column]}"
    return names


def _cell(value: Any) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    text = _json(value, escaped=False) if isinstance(value, Mapping | list | tuple | bool | Written) else str(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _json(value: Any, *, escaped: bool = True) -> str:
    """Unlike `json.dumps`, it keeps the user's 250.00, and takes Parquet's dates and NaN."""
    if isinstance(value, Written):
        return value.spelling
    if isinstance(value, Mapping):
        pairs = (f"{_json(str(key), escaped=escaped)}: {_json(item, escaped=escaped)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(_json(item, escaped=escaped) for item in value)}]"
    if isinstance(value, float) and not math.isfinite(value):
        value = None if math.isnan(value) else str(value)
    return json.dumps(value, ensure_ascii=escaped, default=str)
