"""A sweep's table, in which jobs that differ only in their seed are summed up as mean ± sd."""

import re
import statistics
from collections.abc import Iterable, Sequence

from fewshot.records import Record
from fewshot.reporting.remarks import sweep_remarks
from fewshot.reporting.series import JobsByShots, series_of, shot_counts, unlabelled_texts

_NAMING_COLUMNS = ("data", "model", "plm", "unlabelled", "variant")
_TEST_SET_KEYS = ("protocol.", "rows=", "data.finding=", "data.question=")
_OPTIONAL_COLUMNS = ("unlabelled", "variant")


def sweep_summary(records: Sequence[Record], failures: Sequence[Record] = ()) -> str:
    """What a sweep prints: its table, and the remarks on it."""
    return "\n".join([as_text(f1_table(records, failures)), *sweep_remarks(records)])


def f1_table(records: Sequence[Record], failures: Sequence[Record] = ()) -> list[list[str]]:
    """A header, a row for each series, a majority-class row for each test set, and one for each job with no result."""
    shot_columns = {f"F1, shots={shots}": shots for shots in shot_counts(records)}
    rows = []
    majority_rows: dict[tuple[str, str], dict[str, str]] = {}
    for series, by_shots in series_of(records).items():
        row = series._asdict() | {"unlabelled": _unlabelled_cell(by_shots)}
        settings = re.split(r" (?=[\w.]+=)", series.variant)  # a value may hold a space
        test_set = " ".join(setting for setting in settings if setting.startswith(_TEST_SET_KEYS))
        for column, shots in shot_columns.items():
            jobs = by_shots.get(shots, [])
            row[column] = mean_and_sd(job["metrics"]["f1"] for job in jobs)
            baselines = [job["metrics"]["majority"]["f1"] for job in jobs if "majority" in job["metrics"]]
            if baselines:
                names = {"data": series.data, "model": "majority class", "variant": test_set}
                majority_row = majority_rows.setdefault((series.data, test_set), names)
                # Seeds that share one test set give one figure, which has no spread to show.
                majority_row.setdefault(column, mean_and_sd(baselines if len(set(baselines)) > 1 else baselines[:1]))
        rows.append(row)
    rows = sorted([*rows, *majority_rows.values()], key=lambda row: row["data"])

    for failure in failures:
        state = "unfinished" if failure["unfinished"] else "FAILED"
        names = {column: failure[column] for column in ("data", "model", "plm")}
        rows.append(names | {"variant": f"{state}: {failure['folder'].name}"})

    empty = [column for column in _OPTIONAL_COLUMNS if not any(row.get(column) for row in rows)]
    header = [column for column in _NAMING_COLUMNS if column not in empty] + list(shot_columns)
    blank_row = dict.fromkeys(_NAMING_COLUMNS, "") | dict.fromkeys(shot_columns, "-")
    return [header, *([(blank_row | row)[column] for column in header] for row in rows)]


def mean_and_sd(values: Iterable[float | None]) -> str:
    """In percent. One value has no sd, and none gives a dash."""
    percents = [100 * value for value in values if value is not None]
    if len(percents) < 2:
        return f"{percents[0]:.1f}" if percents else "-"
    return f"{statistics.mean(percents):.1f} ± {statistics.stdev(percents):.1f}"


def as_text(table: Sequence[Sequence[str]]) -> str:
    """The table in aligned columns, for a terminal."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def _unlabelled_cell(by_shots: JobsByShots) -> str:
    counts = [unlabelled_texts(job) for jobs in by_shots.values() for job in jobs]
    fewest, most = min(counts), max(counts)
    if not most:
        return ""
    return f"{most} texts" if fewest == most else f"{fewest} to {most} texts"
