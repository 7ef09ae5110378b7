"""Jobs that differ only in their seed are summed up as mean ± sd."""

import json
import statistics
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from fewshot.records import Record

# A job's note until it ends. Another process cannot tell a running job from a killed one.
UNFINISHED = "The job is unfinished: it is still running, or was stopped."


class Series(NamedTuple):
    """One row of a table: everything about a job but its shots and seed."""

    data: str
    model: str
    plm: str
    variant: str  # the settings in which it differs from the sweep's other jobs of that model and data


def series_of(records: Sequence[Record]) -> dict[Series, dict[Any, list[Record]]]:
    """The records by series, then by shots, each list in the order of its seeds."""
    choices = [_choices(record) for record in records]
    seen: dict[tuple[str, ...], set[str]] = {}
    for record, own in zip(records, choices, strict=True):
        for key, value in own.items():
            seen.setdefault(_scope(record, key), set()).add(value)
    grouped: dict[Series, dict[Any, list[Record]]] = {}
    for record, own in sorted(zip(records, choices, strict=True), key=lambda pair: pair[0]["seed"] or 0):
        variant = " ".join(f"{key}={value}" for key, value in own.items() if len(seen[_scope(record, key)]) > 1)
        series = Series(record["data"], record["model"], record["plm"], variant)
        grouped.setdefault(series, {}).setdefault(record["shots"], []).append(record)
    return dict(sorted(grouped.items()))


def shot_counts(records: Iterable[Record]) -> list[Any]:
    return sorted(
        {record["shots"] for record in records}, key=lambda shots: (0, shots) if isinstance(shots, int) else (1, 0)
    )


def mean_and_sd(values: Iterable[float | None]) -> str:
    """In percent."""
    known = [100 * value for value in values if value is not None]
    if len(known) < 2:
        return f"{known[0]:.1f}" if known else "-"
    return f"{statistics.mean(known):.1f} ± {statistics.stdev(known):.1f}"


def f1_table(records: Sequence[Record], failures: Sequence[Record] = ()) -> list[list[str]]:
    """A header, a row for each series, a majority-class row for each test set, and one for each job with no result."""
    counts = shot_counts(records)
    rows, majority = [], dict[tuple[str, ...], list[str]]()
    for series, by_shots in series_of(records).items():
        metrics = [[record["metrics"] for record in by_shots.get(shots, [])] for shots in counts]
        rows.append([*series, *(mean_and_sd(one["f1"] for one in cell) for cell in metrics)])
        guesses = [_majority(cell) for cell in metrics]
        shared = " ".join(part for part in series.variant.split() if part.startswith(("protocol.", "rows=")))
        known = majority.setdefault((series.data, "majority class", "", shared), guesses)
        known[:] = [new if old == "-" else old for old, new in zip(known, guesses, strict=True)]
    rows += [[*key, *cells] for key, cells in majority.items() if set(cells) != {"-"}]
    rows.sort(key=lambda row: row[0])
    for note in failures:
        state = "unfinished" if note["error"] == UNFINISHED else "FAILED"
        rows.append([note["data"], note["model"], note["plm"], f"{state}: {note['folder'].name}", *["-"] * len(counts)])
    table = [["data", "model", "plm", "variant", *(f"F1, shots={shots}" for shots in counts)], *rows]
    return table if any(row[3] for row in rows) else [row[:3] + row[4:] for row in table]


def as_text(table: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def _majority(metrics: Sequence[dict[str, Any]]) -> str:
    """Seeds that share one test set give one figure, which has no spread to show."""
    figures = [one["majority"]["f1"] for one in metrics if "majority" in one]
    return mean_and_sd(figures if len(set(figures)) > 1 else figures[:1])


def _choices(record: Record) -> dict[str, str]:
    choices = {"rows": record["digests"]["corpus"][:6], "revision": record["revision"][:6], **record["choices"]}
    return {
        key: value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
        for key, value in choices.items()
    }


def _scope(record: Record, key: str) -> tuple[str, ...]:
    """The jobs among which a key's values are compared."""
    if key == "rows" or key.startswith("protocol."):
        return key, record["data"]
    return (key, record["plm"]) if key.startswith(("revision", "plm.")) else (key, record["data"], record["model"])
