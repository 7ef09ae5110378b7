"""Rows become a workbook, CSV, TSV or JSON Lines, by the output's suffix."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from fewshot.data.formats.columns import fold
from fewshot.data.formats.delimited import write_delimited
from fewshot.data.formats.jsonl import write_jsonl
from fewshot.data.formats.workbooks import write_workbook

TABLES = (".xlsx", ".csv", ".tsv", ".jsonl")


class Table(NamedTuple):
    """What `write_table` writes."""

    header: list[str]
    rows: Iterable[Mapping[str, Any]]


def write_table(path: Path, suffix: str, header: list[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """Write `rows` in the format of `suffix`, which is one of TABLES."""
    if suffix == ".jsonl":
        write_jsonl(path, rows)
    elif suffix == ".xlsx":
        write_workbook(path, header, rows)
    else:
        write_delimited(path, "," if suffix == ".csv" else "\t", header, rows)


def free_names(columns: Iterable[str], reserved: Iterable[str]) -> dict[str, str]:
    """The output's name for each of the user's columns: her `Label` becomes `input_Label` beside our `label`."""
    output_names = {column: column for column in columns}
    reserved = {fold(name) for name in reserved}
    for column in output_names:
        if fold(column) not in reserved:
            continue
        taken = reserved | {fold(name) for name in output_names.values()}
        while fold(output_names[column]) in taken:
            output_names[column] = f"input_{output_names[column]}"
    return output_names
