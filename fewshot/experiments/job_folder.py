"""Whether a job's folder holds a finished job, and what a new job may replace there."""

from contextlib import suppress
from pathlib import Path

from fewshot.models.folder import DESCRIPTION, is_intact, model_output
from fewshot.overwriting import Output
from fewshot.records import MAP, PREDICTIONS, RESULT, Record, job_output, read_record

MODEL = "model"


def is_finished(folder: Path, job: Record, *, look_beside: bool) -> bool:
    """Whether the folder holds the whole result of this very config and data; or, if it holds none, one beside it."""
    if (folder / RESULT).exists():
        return _holds_result(folder, job)
    siblings = folder.parent.iterdir() if look_beside else []
    return any(_holds_result(sibling, job) for sibling in siblings)


def holds_training(folder: Path) -> bool:
    """Whether the folder is a training job's, with its model or without."""
    if (folder / MODEL).exists():
        return True
    return (folder / RESULT).exists() and "job" in read_record(folder).get("digests", {})


def check_folder(folder: Path) -> None:
    """Refuse a folder in which a job would replace something of the user's."""
    if (folder / RESULT).exists() and (folder / RESULT).stat().st_size:
        read_record(folder)  # refuses somebody else's file, and a later format
    for output in _outputs(folder):
        if not _why_kept(output):
            output.check()


def make_room(folder: Path, *, keeps_model: bool) -> None:
    """Take away the earlier job's files. With `keeps_model`, its model stays for the new one to replace."""
    check_folder(folder)
    reasons = {output: _why_kept(output) for output in _outputs(folder)}
    for output, reason in reasons.items():
        if reason:
            output.set_aside(reason)
        elif not (keeps_model and output.path.name == MODEL):
            output.remove()


def _holds_result(folder: Path, job: Record) -> bool:
    with suppress(FileNotFoundError, NotADirectoryError):
        if job["digests"]["job"].encode() not in (folder / RESULT).read_bytes():  # quicker than parsing
            return False
        record = read_record(folder)
        is_same_job = record["digests"].items() <= job["digests"].items()
        has_its_model = not record.get("model_saved", True) or is_intact(folder / MODEL)
        return is_same_job and has_its_model and (folder / PREDICTIONS).is_file()
    return False


def _outputs(folder: Path) -> list[Output]:
    """The record is last, since it is what shows that the others are a job's."""
    return [model_output(folder / MODEL), *(job_output(folder, name) for name in (PREDICTIONS, MAP, RESULT))]


def _why_kept(output: Output) -> str | None:
    """Why an output is set aside, if it is: it is a job's and must not stop the next, yet may hold the user's edits."""
    folder = output.path.parent
    is_job_folder = (folder / RESULT).exists() or (folder / MODEL / DESCRIPTION).exists()
    if not is_job_folder or not output.path.exists():
        return None
    if output.path.name == MODEL and not is_intact(output.path):
        return None if output.is_replaceable() else "is damaged"
    is_empty = output.path.is_file() and output.is_replaceable()
    if not is_empty and not output.receipt.exists():
        return "has no receipt to show that it is unchanged"
    return None
