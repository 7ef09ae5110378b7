"""A study is the jobs that may be compared: those with one data set and one protocol."""

import json
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import yaml

from fewshot.config.presets import CONF
from fewshot.records import Record
from fewshot.reporting.series import JobsByShots, series_of, shot_counts

MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True, eq=False)
class Study:
    """Jobs on the same rows, under the same protocol."""

    title: str
    records: list[Record]

    @property
    def data(self) -> str:
        """The data set's name."""
        return self.records[0]["data"]

    @property
    def task(self) -> str:
        """Classes, multilabel or spans."""
        return self.records[0]["task"]

    @property
    def protocol(self) -> dict[str, Any]:
        """The protocol's settings that differ from their defaults."""
        return _changed_protocol(self.records[0])

    @cached_property
    def methods(self) -> dict[str, JobsByShots]:
        """The jobs that have a score, by method and then by shots. An encoder that all share goes unnamed."""
        all_series = series_of(self.records)
        encoders_differ = len({series.plm for series in all_series}) > 1
        methods: dict[str, JobsByShots] = {}
        for series, by_shots in all_series.items():
            parts = [series.model, series.plm if encoders_differ else "", series.variant]
            name = " · ".join(part for part in parts if part)
            for shots, jobs in by_shots.items():
                scored = [job for job in jobs if has_score(job)]
                if scored:
                    methods.setdefault(name, {})[shots] = scored
        return methods

    @property
    def shots(self) -> list[Any]:
        """The numbers of shots at which some job has a score, in rising order."""
        return shot_counts(filter(has_score, self.records))

    def at(self, shots: Any) -> dict[str, list[Record]]:
        """Each method's jobs at this number of shots."""
        return {method: by_shots[shots] for method, by_shots in self.methods.items() if shots in by_shots}

    def ranked(self, shots: Any) -> list[tuple[str, list[Record]]]:
        """The same, with the best method first."""
        return sorted(self.at(shots).items(), key=lambda item: -mean_of(item[1], "f1"))


def studies_of(records: Sequence[Record]) -> list[Study]:
    """The records, divided into studies. A title names the rows only where two studies would otherwise share it."""
    grouped: dict[tuple[str, str, str], list[Record]] = {}
    for record in records:
        settings = [f"{key}={_as_text(value)}" for key, value in _changed_protocol(record).items()]
        question = [record["choices"].get(key) for key in ("data.finding", "data.question")]
        title = ", ".join([record["data"], *filter(None, question), *settings])
        grouped.setdefault((title, record["digests"]["corpus"], record["task"]), []).append(record)
    titles = [title for title, _, _ in grouped]
    return [
        Study(title if titles.count(title) == 1 else f"{title}, {task}, rows={corpus[:6]}", jobs)
        for (title, corpus, task), jobs in sorted(grouped.items())
    ]


def has_score(record: Record) -> bool:
    """False where too few rows, or not every class, could be held out."""
    return record["metrics"]["f1"] is not None


def is_source_stage(record: Record) -> bool:
    """Whether the job trained an encoder on a source corpus, and so is no few-shot result."""
    return "source" in record["digests"]


def figures_of(jobs: Sequence[Record], *path: str) -> list[Any]:
    """What lies at `path` in the metrics of each job that has it."""
    nodes = [job["metrics"] for job in jobs]
    for key in path:
        nodes = [node[key] for node in nodes if key in node]
    return nodes


def mean_of(jobs: Sequence[Record], *path: str) -> float:
    """The mean of `figures_of`."""
    return statistics.fmean(figures_of(jobs, *path))


def with_short_names(records: Sequence[Record]) -> list[Record]:
    """An encoder's folder is called by the fewest of its last parts that no other encoder's name ends with."""
    parts_of = {record["plm"]: Path(record["plm"].removesuffix("/model/encoder")).parts for record in records}

    def shorten(plm: str) -> str:
        if not Path(plm).is_absolute():
            return plm
        for length in range(1, len(parts_of[plm])):
            ending = parts_of[plm][-length:]
            if all(parts[-length:] != ending for other, parts in parts_of.items() if other != plm):
                return "/".join(ending)
        return plm

    short_names = {plm: shorten(plm) for plm in parts_of}
    return [record | {"plm": short_names[record["plm"]]} for record in records]


def _changed_protocol(record: Record) -> dict[str, Any]:
    changed = {}
    for key, value in record["choices"].items():
        group, _, name = key.partition(".")
        if group == "protocol" and value != _default_protocol().get(name):
            changed[name] = value
    return changed


@cache
def _default_protocol() -> dict[str, Any]:
    return yaml.safe_load((CONF / "protocol.yaml").read_bytes())["protocol"]


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
