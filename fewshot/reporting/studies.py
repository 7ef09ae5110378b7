"""A study is the jobs that may be compared: those with one data set and one protocol."""

import json
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from fewshot.records import Record
from fewshot.reporting.sweep_summary import series_of, shot_counts

MEASURES = ("precision", "recall", "f1")
# The plain protocol, which a title leaves unsaid.
_PLAIN = {"split": "fixed", "unit": "text", "new_types": None, "episodes": 0, "max_test": None, "folds": 10}


@dataclass(frozen=True, eq=False)
class Study:
    title: str
    records: list[Record]

    @property
    def data(self) -> str:
        return self.records[0]["data"]

    @property
    def task(self) -> str:
        return self.records[0]["task"]

    @property
    def protocol(self) -> dict[str, Any]:
        return _protocol(self.records[0])

    @cached_property
    def methods(self) -> dict[str, dict[Any, list[Record]]]:
        """The jobs that have a score, by method and then by shots. An encoder that all share goes unnamed."""
        series = series_of(self.records)
        several = len({one.plm for one in series}) > 1
        return {
            " · ".join(filter(None, (one.model, one.plm * several, one.variant))): scored
            for one, by_shots in series.items()
            if (scored := {shots: own for shots, jobs in by_shots.items() if (own := list(filter(has_score, jobs)))})
        }

    @property
    def shots(self) -> list[Any]:
        return shot_counts(filter(has_score, self.records))

    def at(self, shots: Any) -> dict[str, list[Record]]:
        return {method: by_shots[shots] for method, by_shots in self.methods.items() if shots in by_shots}

    def ranked(self, shots: Any) -> list[tuple[str, list[Record]]]:
        """The best method first."""
        return sorted(self.at(shots).items(), key=lambda item: -mean_of(item[1], "f1"))


def studies_of(records: Sequence[Record]) -> list[Study]:
    groups: dict[tuple[str, str, str], list[Record]] = {}
    for record in records:
        settings = [f"{key}={_shown(value)}" for key, value in _protocol(record).items()]
        key = ", ".join([record["data"], *settings]), record["digests"]["corpus"], record["task"]
        groups.setdefault(key, []).append(record)
    titles = [title for title, *_ in groups]
    return [
        Study(title if titles.count(title) == 1 else f"{title}, {task}, rows={corpus[:6]}", own)
        for (title, corpus, task), own in sorted(groups.items())
    ]


def has_score(record: Record) -> bool:
    return record["metrics"]["f1"] is not None


def is_source_stage(record: Record) -> bool:
    return "source" in record["digests"]


def figures_of(jobs: Sequence[Record], *path: str) -> list[Any]:
    """What lies at `path` in the metrics of each job that has it."""
    found = [job["metrics"] for job in jobs]
    for key in path:
        found = [one[key] for one in found if key in one]
    return found


def mean_of(jobs: Sequence[Record], *path: str) -> float:
    return statistics.fmean(figures_of(jobs, *path))


def with_short_names(records: Sequence[Record]) -> list[Record]:
    """An encoder's folder is called by the fewest of its last parts that no other encoder's name ends with."""
    paths = {record["plm"]: Path(record["plm"].removesuffix("/model/encoder")).parts for record in records}

    def short(plm: str) -> str:
        own, others = paths[plm], [parts for name, parts in paths.items() if name != plm]
        distinct = (own[-n:] for n in range(1, len(own)) if all(other[-n:] != own[-n:] for other in others))
        return "/".join(next(distinct, [plm])) if Path(plm).is_absolute() else plm

    names = {plm: short(plm) for plm in paths}
    return [record | {"plm": names[record["plm"]]} for record in records]


def _protocol(record: Record) -> dict[str, Any]:
    """The settings that differ from the plain protocol."""
    own = {key.partition(".")[2]: value for key, value in record["choices"].items() if key.startswith("protocol.")}
    return {key: value for key, value in own.items() if value != _PLAIN.get(key)}


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
