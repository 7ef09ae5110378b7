"""The one line in which a run says what it read. It holds counts and column names, and none of the notes."""

from collections.abc import Mapping

from fewshot.documents import Task

_TASKS = {"classes": "one class for each note", "multilabel": "multi-label", "spans": "spans"}


def read_summary(source: str, notes: str, patients: int, columns: Mapping[str, str], task: Task | None = None) -> str:
    """For example: `Read 160 notes of 40 patients from a.csv; columns: text=Body, patient=MRN; task: spans.`

    Args:
        source: The file, the folder or the corpus.
        notes: How many notes were read, in words.
        patients: How many distinct patients they name.
        columns: The column that was taken for each role; none for a format without columns.
        task: What the labels are for; None if they were not read.
    """
    whose = f" of {counted(patients, 'patient')}" if patients else ", with no patient ids,"
    parts = [f"Read {notes}{whose} from {source}"]
    if columns:
        parts.append("columns: " + ", ".join(f"{role}={name}" for role, name in columns.items()))
    parts.append(f"task: {_TASKS[task]}" if task else "labels not read")
    return " ".join("; ".join(parts).split()) + "."  # a header's cell may hold a line break


def counted(count: int, noun: str) -> str:
    """`1 note` or `1,200 notes`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
