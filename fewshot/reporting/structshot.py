"""Tables 2 to 6 of the StructShot paper (Yang and Katiyar 2020)."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from fewshot.records import Record
from fewshot.reporting.layout import Section, Table
from fewshot.reporting.published import published
from fewshot.reporting.series import is_evaluation, shot_counts
from fewshot.reporting.studies import Study, figures_of, has_score, mean_of
from fewshot.reporting.sweep_summary import mean_and_sd

_AVERAGES = {"tag-set extension": ("A", "B", "C"), "domain transfer": ("conll2003", "i2b2_2014", "wnut17")}
_SOURCE = "The paper's source corpus is OntoNotes; a row with another source is not a reproduction."


class System(NamedTuple):
    """A row of the paper's tables."""

    embedder: str
    model: str
    name: str  # tells it from other systems with that embedder and model


class Column(NamedTuple):
    """A column of the paper's tables: one study, or the mean of several."""

    heading: str
    name_in_paper: str | None
    studies: list[Study]


def sections(studies: Sequence[Study]) -> list[Section]:
    """A table for each way to evaluate and number of shots. Each column is a study of its own."""
    # An evaluation's record does not know its encoder's source.
    tagging = [study for study in studies if study.task == "spans" and not is_evaluation(study.records[0])]
    by_evaluation = {
        "test set": [study for study in tagging if "episodes" not in study.protocol],
        "episodes": [study for study in tagging if "episodes" in study.protocol],
    }
    tables = []
    for evaluation, targets in by_evaluation.items():
        scored_jobs = [job for study in targets for job in study.records if has_score(job)]
        for shots in shot_counts(scored_jobs):
            tables.append(_table([study for study in targets if shots in study.shots], evaluation, shots))
    return [Section("Taggers by target", [], tables)] if tables else []


def per_class(study: Study) -> Iterator[Table]:
    """Table 4, for the two corpora that the paper has it for."""
    paper = published("structshot")["per_class"].get(_name_in_paper(study))
    runs = [job for jobs in study.at(5).values() for job in jobs if job["model"] == "structshot"]
    if not paper or not runs or "episodes" in study.protocol:
        return
    best = max(runs, key=lambda job: job["metrics"]["f1"])
    rows = [["class", "entities", "F1", "paper F1"]]
    for label, figures in sorted(best["metrics"]["per_class"].items(), key=lambda item: -item[1]["f1"]):
        rows.append([label, str(figures["support"]), mean_and_sd([figures["f1"]]), str(paper.get(label, "-"))])
    note = f"As in Table 4 of Yang and Katiyar (2020): the best single run, with {_encoder(best)}. {_SOURCE}"
    yield Table("structshot-table-4", "The best five-shot StructShot, by class", rows, note)


def _name_in_paper(study: Study) -> str | None:
    """The paper's column for this corpus and protocol, if it has one."""
    protocol = {key: value for key, value in study.protocol.items() if key != "episodes"}
    if study.data == "ontonotes":
        return next((group for group in _AVERAGES["tag-set extension"] if protocol == {"new_types": group}), None)
    return study.data if study.data in _AVERAGES["domain transfer"] and not protocol else None


def _columns(studies: Sequence[Study]) -> list[Column]:
    """The paper's columns in its order, each average where all its parts are there, and then any other study."""
    columns = []
    for average, targets in _AVERAGES.items():
        parts = [study for target in targets for study in studies if _name_in_paper(study) == target]
        columns += [Column(study.title, _name_in_paper(study), [study]) for study in parts]
        if tuple(map(_name_in_paper, parts)) == targets:
            columns.append(Column(f"{average}, mean", average, parts))
    return columns + [Column(study.title, None, [study]) for study in studies if not _name_in_paper(study)]


def _systems(studies: Sequence[Study], shots: Any) -> dict[System, dict[Study, list[Record]]]:
    """A system keeps one row although each tag-set group has its own source stage, and so its own encoder."""
    families: dict[tuple[str, str], list[tuple[Study, str, list[Record]]]] = {}
    for study in studies:
        for method, jobs in study.at(shots).items():
            embedder = "BiLSTM" if "glove" in jobs[0]["source"] else "transformer"
            families.setdefault((embedder, jobs[0]["model"]), []).append((study, method, jobs))

    systems: dict[System, dict[Study, list[Record]]] = {}
    for (embedder, model), members in families.items():
        is_twice_in_a_study = len({study for study, _, _ in members}) < len(members)
        family_choices = [jobs[0]["choices"] for _, _, jobs in members]
        for study, method, jobs in members:
            name_parts = [method if is_twice_in_a_study else model]
            for key, value in jobs[0]["choices"].items():
                is_varied = any(choices.get(key) != value for choices in family_choices)
                if key.startswith("model.") and is_varied and f"{key}=" not in method:
                    name_parts.append(f"{key}={value}")
            systems.setdefault(System(embedder, model, " · ".join(name_parts)), {})[study] = jobs
    return dict(sorted(systems.items()))


def _table(studies: Sequence[Study], evaluation: str, shots: Any) -> Table:
    columns, systems = _columns(studies), _systems(studies, shots)
    last_of_family = {(system.embedder, system.model): system for system in systems}
    rows = []
    for system, by_study in systems.items():
        encoders = ", ".join(dict.fromkeys(_encoder(jobs[0]) for jobs in by_study.values()))
        rows.append([system.embedder, system.name, encoders, *(_cell(by_study, column) for column in columns)])
        if system == last_of_family[system.embedder, system.model]:
            rows += _paper_rows(system, columns, evaluation, shots)

    title, numbers = f"Micro-F1, shots={shots}", "2 and 3"
    if evaluation == "episodes":
        title, numbers = f"{title}, over episodes", "5 and 6"
    note = f"In the shape of Tables {numbers} of Yang and Katiyar (2020)."
    if len(rows) > len(systems):
        note += f" {_SOURCE}"
    header = ["embedder", "system", "encoder", *(column.heading for column in columns)]
    name = f"structshot-{evaluation.replace(' ', '-')}-{shots}-shot"
    return Table(name, title, [header, *rows], note, text_columns=3)


def _paper_rows(system: System, columns: Sequence[Column], evaluation: str, shots: Any) -> list[list[str]]:
    """The paper's row for this system, if it has a figure in any of the columns."""
    paper = published("structshot")
    figures = paper[evaluation].get(shots, {}).get(system.embedder, {}).get(system.model, [])
    by_column = dict(zip(paper["columns"], figures, strict=False))
    if not any(column.name_in_paper in by_column for column in columns):
        return []
    source = "none" if system.model == "simbert" else "OntoNotes"
    cells = [str(by_column.get(column.name_in_paper, "-")) for column in columns]
    return [[system.embedder, f"{system.model}, paper", f"source: {source}", *cells]]


def _cell(by_study: Mapping[Study, list[Record]], column: Column) -> str:
    if not all(study in by_study for study in column.studies):
        return "-"
    if len(column.studies) == 1:
        return mean_and_sd(figures_of(by_study[column.studies[0]], "f1"))
    return mean_and_sd([statistics.fmean(mean_of(by_study[study], "f1") for study in column.studies)])


def _encoder(job: Record) -> str:
    source = job.get("source", {})
    origin = source.get("corpus", "none known")
    if source.get("glove") is False:
        origin += ", no GloVe"
    return f"{job['plm']} (source: {origin})"
