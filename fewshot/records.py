"""A job's folder: result.json is the record, and every table and dashboard is a view of it."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from fewshot.errors import FewshotError
from fewshot.locks import is_locked
from fewshot.overwriting import Output
from fewshot.storage import SCRATCH_PREFIX, digest, read_json, write_json

FORMAT = 1
RESULT, PREDICTIONS, FAILURE, MAP = "result.json", "predictions.jsonl", "failure.json", "map.json"
JOB_LOCK = ".running"  # held by whoever runs the job
Record = dict[str, Any]

# A job's note until it ends. Whoever reads it learns from the job's lock which of the two is so.
UNFINISHED = "The job is unfinished: it is still running, or was stopped."
_RUNNING = "The job is still running."
_STOPPED = "The job was stopped before it ended; run the sweep again."

_JOB_NAMES = ("data", "model", "plm")
_JOB_FIELDS = (*_JOB_NAMES, "revision", "shots", "seed")


def job_output(folder: Path, name: str) -> Output:
    """A job's record, predictions or map, under the rule on overwriting."""
    return Output(folder / name, "job")


def write_record(folder: Path, record: Record, rows: Sequence[dict[str, Any]]) -> None:
    """Both files are drafted before either is replaced, and the record comes last: it marks the job as finished."""
    with (
        job_output(folder, RESULT).replacing() as record_draft,
        job_output(folder, PREDICTIONS).replacing() as predictions_draft,
    ):
        write_json(record_draft, {"format": FORMAT} | record)
        lines = "".join(json.dumps(row) + "\n" for row in rows)
        predictions_draft.write_bytes(lines.encode())
        job_output(folder, RESULT).remove()  # so that a kill never leaves the old record with the new predictions


def read_record(folder: Path) -> Record:
    """The job's record, with its `folder`."""
    try:
        record = read_json(folder / RESULT)
        version = record["format"]
    except (ValueError, KeyError, TypeError):
        raise FewshotError(f"{folder / RESULT} is not a job's record; remove it, and run the job again.") from None
    if version > FORMAT:
        raise FewshotError(f"{folder / RESULT} is in format {version}; upgrade clinical-fewshot to read it.")
    return record | {"folder": folder}


def read_predictions(record: Record) -> list[dict[str, Any]]:
    """The job's scored test rows."""
    return [json.loads(line) for line in (record["folder"] / PREDICTIONS).read_bytes().splitlines()]


def write_failure(folder: Path, names: dict[str, str], error: str, sweep_id: str) -> None:
    """Note that the job has no result. The note lists each sweep that tried the job, since several may share it."""
    earlier = _read_note(folder)
    sweep_ids = {sweep_id, *(earlier["sweeps"] if earlier else [])}
    write_json(folder / FAILURE, names | {"error": error, "sweeps": sorted(sweep_ids)})


def read_failure(folder: Path) -> Record | None:
    """The note of a job with no result: its names, `error`, `sweeps`, `folder`, and whether it is `unfinished`."""
    note = _read_note(folder)
    if note is None:
        return None
    if note["error"] != UNFINISHED:
        return note | {"unfinished": False}
    return note | {"unfinished": True, "error": _RUNNING if is_locked(folder / JOB_LOCK) else _STOPPED}


def _read_note(folder: Path) -> Record | None:
    """None for somebody else's file of that name, or if the job has just finished and removed it."""
    try:
        note = read_json(folder / FAILURE)
        fields = {key: note[key] for key in (*_JOB_NAMES, "error")}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None
    return fields | {"sweeps": note.get("sweeps", []), "folder": folder}


def read_sweep(folder: Path) -> tuple[list[Record], list[Record]]:
    """The records of the finished jobs under `folder`, and the notes of the others. Jobs may be running meanwhile."""
    failures = []
    written_at: dict[Path, int] = {}
    records = []
    for job_folder in _job_folders(folder):
        failure = read_failure(job_folder)
        if failure:
            failures.append(failure)
            continue
        with suppress(FileNotFoundError):
            written_at[job_folder] = (job_folder / RESULT).stat().st_mtime_ns
            records.append(read_record(job_folder))

    records.sort(key=lambda record: written_at[record["folder"]])
    newest_of_each = {_experiment(record): record for record in records}
    distinct = _without_rerun_releases(list(newest_of_each.values()))
    return sorted(distinct, key=lambda record: record["folder"]), failures


def _job_folders(sweep: Path) -> list[Path]:
    """The folders, at any depth, that hold a record or a note. Unlike `rglob`, `walk` allows for folders that go."""
    folders = []
    for parent, children, files in os.walk(sweep):
        children[:] = [name for name in children if not name.startswith(SCRATCH_PREFIX)]
        if RESULT in files or FAILURE in files:
            folders.append(Path(parent))
    return sorted(folders)


def _experiment(record: Record) -> str:
    """Jobs that differ only in what they keep or log are one experiment, and must not count as two seeds."""
    if "model" in record["digests"]:  # an evaluation
        return digest([record["digests"], record["data"], record["choices"]])
    if "job" not in record["digests"]:
        return str(record["folder"])
    rows = [record["digests"][key] for key in ("support", "test")]
    return digest([_job_on_corpus(record), rows, record["choices"]])


def _without_rerun_releases(records: list[Record]) -> list[Record]:
    """A released job that has been run again is one experiment with its rerun, although that names more settings."""
    todays_choices = defaultdict(list)
    for record in records:
        if "model_saved" in record:  # which no released record has
            todays_choices[_job_on_corpus(record)].append(record["choices"])

    def was_rerun(record: Record) -> bool:
        if "model_saved" in record or "job" not in record["digests"]:
            return False
        return any(_agree(record["choices"], choices) for choices in todays_choices[_job_on_corpus(record)])

    return [record for record in records if not was_rerun(record)]


def _job_on_corpus(record: Record) -> str:
    return digest([record["digests"]["corpus"], *(record[key] for key in _JOB_FIELDS)])


def _agree(released: dict[str, Any], todays: dict[str, Any]) -> bool:
    """Whether the settings that both know are the same. Any of the Trainer's keys could always be set."""
    trainer_keys = {key for key in released | todays if key.startswith("trainer.")}
    compared = (released.keys() & todays.keys()) | trainer_keys
    return all(released.get(key) == todays.get(key) for key in compared)
