"""The files that `redact` hands on: a table, or a folder of numbered notes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fewshot.data.formats.tables import free_names, write_table
from fewshot.deid.key import Key
from fewshot.inference.resumable import ResumableRun

_FEWEST_DIGITS = 6  # in a note's file name


def write_redacted_table(path: Path, table_format: str, run: ResumableRun, kept: list[str], key: Key | None) -> None:
    """The number, the kept columns and the text. With a key, the patient's column comes too, as pseudonyms."""
    patient_column = (run.input.patient_column or "patient") if key and run.input.patient_count else None
    names = dict.fromkeys([patient_column, *kept] if patient_column else kept)
    new_names = free_names(list(names), ("id", "text"))

    def rows() -> Iterator[dict[str, Any]]:
        for number, (document, answer) in enumerate(run.results(), 1):
            cells = {new_name: document.columns.get(name) for name, new_name in new_names.items()}
            if key and patient_column:
                cells[new_names[patient_column]] = key.pseudonym(document.group) if document.group else None
            yield {"id": number, **cells, "text": answer["text"]}

    write_table(path, table_format, ["id", *new_names.values(), "text"], rows())


def write_redacted_folder(folder: Path, run: ResumableRun, key: Key | None) -> None:
    """With a key, each file's number is followed by its patient's pseudonym."""
    folder.mkdir()
    digits = max(len(str(run.input.count)), _FEWEST_DIGITS)
    for number, (document, answer) in enumerate(run.results(), 1):
        patient = f"-{key.pseudonym(document.group)}" if key and document.group else ""
        (folder / f"{number:0{digits}}{patient}.txt").write_bytes(answer["text"].encode())
