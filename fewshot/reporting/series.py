"""A series is one row of a table: the jobs that differ only in their shots and their seed."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from fewshot.records import Record
from fewshot.storage import digest

JobsByShots = dict[Any, list[Record]]


class Series(NamedTuple):
    """Everything about a job but its shots and seed."""

    data: str
    model: str
    plm: str
    variant: str  # the settings in which it differs from the sweep's other jobs of that model and data


def series_of(records: Sequence[Record]) -> dict[Series, JobsByShots]:
    """The records by series, then by shots, each list in the order of its seeds."""
    by_seed = sorted(records, key=lambda record: record["seed"] or 0)
    values_in_scope: dict[tuple[str, ...], set[str]] = {}
    for record in by_seed:
        for key, value in _settings(record).items():
            values_in_scope.setdefault(_scope(record, key), set()).add(value)
    # A record names only those of the Trainer's many keys that were set, so one that it lacks was null.
    trainer_keys = {key for record in records for key in record["choices"] if key.startswith("trainer.")}
    for record in by_seed:
        for key in trainer_keys - record["choices"].keys():
            if not is_evaluation(record):
                values_in_scope.setdefault(_scope(record, key), set()).add("null")

    grouped: dict[Series, JobsByShots] = {}
    for record in by_seed:
        varied = [
            f"{key}={value}"
            for key, value in _settings(record).items()
            if len(values_in_scope[_scope(record, key)]) > 1
        ]
        series = Series(record["data"], record["model"], record["plm"], " ".join(varied))
        grouped.setdefault(series, {}).setdefault(record["shots"], []).append(record)
    return dict(sorted(grouped.items()))


def shot_counts(records: Iterable[Record]) -> list[Any]:
    """The numbers of shots in rising order, and then "all"."""
    counts = {record["shots"] for record in records}
    return sorted(counts, key=lambda shots: shots if isinstance(shots, int) else float("inf"))


def is_evaluation(record: Record) -> bool:
    """Whether the record is of `fewshot evaluate`, and so knows no support."""
    return "support" not in record["digests"]


def unlabelled_texts(record: Record) -> int:
    """How many unlabelled texts the job's model learnt from."""
    return record["counts"].get("unlabelled", 0)


def _settings(record: Record) -> dict[str, str]:
    """Whatever may set a job apart from another, as text."""
    settings = {"rows": record["digests"]["corpus"][:6], "revision": record["revision"][:6], **record["choices"]}
    if is_evaluation(record):
        # Models share a row only if they are known to be of one training set-up. An old record knows only its scores.
        settings["training"] = (record["digests"].get("training") or digest(record["metrics"]))[:6]
    return {
        key: value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
        for key, value in settings.items()
    }


def _scope(record: Record, key: str) -> tuple[str, ...]:
    """The jobs among which a key's values are compared."""
    if key == "rows" or key.startswith(("protocol.", "data.finding", "data.question")):
        return key, record["data"]
    if key.startswith(("revision", "plm.")):
        return key, record["plm"]
    return key, record["data"], record["model"]
