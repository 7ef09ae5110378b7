"""A job's folder: result.json is the record, and every table and dashboard is a view of it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fewshot.errors import FewshotError
from fewshot.storage import digest, read_json, write_json, write_text

FORMAT = 1
RESULT, PREDICTIONS, FAILURE, MAP = "result.json", "predictions.jsonl", "failure.json", "map.json"
Record = dict[str, Any]


def write_record(folder: Path, record: Record, rows: Sequence[dict[str, Any]]) -> None:
    """The record comes last: a folder that has one is finished."""
    write_text(folder / PREDICTIONS, "".join(json.dumps(row) + "\n" for row in rows))
    write_json(folder / RESULT, {"format": FORMAT} | record)


def read_record(folder: Path) -> Record:
    try:
        record = read_json(folder / RESULT)
        version = record["format"]
    except (ValueError, KeyError, TypeError):
        raise FewshotError(f"{folder / RESULT} is not a job's record; remove it, and run the job again.") from None
    if version > FORMAT:
        raise FewshotError(f"{folder / RESULT} is in format {version}; upgrade clinical-fewshot to read it.")
    return record | {"folder": folder}


def read_predictions(record: Record) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (record["folder"] / PREDICTIONS).read_bytes().splitlines()]


def check_folder(folder: Path) -> None:
    """A job replaces only a job's files. One that was killed while writing has its model, but no record."""
    if (folder / RESULT).exists():
        read_record(folder)
    elif not (folder / "model/model.json").exists():
        for path in filter(Path.exists, (folder / PREDICTIONS, folder / MAP)):
            raise FewshotError(f"{path} would be lost; move it, or choose another output folder.")


def finished_in(folder: Path, job: Record, *, siblings: bool) -> bool:
    """Whether the folder holds the result of this very config and data; or, if it holds none, a folder beside it."""
    own, digests = folder / RESULT, job["digests"]
    paths = [own] if own.exists() else folder.parent.glob(f"*/{RESULT}") if siblings else []
    likely = (path.parent for path in paths if digests["job"].encode() in path.read_bytes())  # quicker than parsing
    return any(read_record(other)["digests"].items() <= digests.items() for other in likely)


def read_failure(path: Path) -> Record | None:
    """None for somebody else's file of that name, or if the job has just finished and removed it."""
    try:
        note = read_json(path)
        return {key: note[key] for key in ("data", "model", "plm", "error")} | {"folder": path.parent}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


def read_sweep(folder: Path) -> tuple[list[Record], list[Record]]:
    """The records of the finished jobs under `folder`, and the notes that failed jobs left."""
    failures = [note for path in sorted(folder.rglob(FAILURE)) if (note := read_failure(path))]
    failed = {note["folder"] for note in failures}
    newest_last = sorted(folder.rglob(RESULT), key=lambda path: path.stat().st_mtime_ns)
    records = {_experiment(r): r for r in (read_record(p.parent) for p in newest_last if p.parent not in failed)}
    return sorted(records.values(), key=lambda record: record["folder"]), failures


def _experiment(record: Record) -> str:
    """Jobs that differ only in what they keep or log are one experiment, and must not count as two seeds."""
    if "model" in record["digests"]:  # an evaluation
        return digest([record["digests"], record["data"], record["choices"]])
    if "job" not in record["digests"]:
        return str(record["folder"])
    digests = [record["digests"][key] for key in ("corpus", "support", "test")]
    return digest([digests, *(record[key] for key in ("data", "model", "plm", "revision", "shots", "seed", "choices"))])
