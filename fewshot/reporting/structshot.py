"""Tables 2 to 6 of the StructShot paper (Yang and Katiyar 2020)."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fewshot.records import Record
from fewshot.reporting.layout import Section, Table
from fewshot.reporting.published import published
from fewshot.reporting.studies import Study, figures_of, mean_of
from fewshot.reporting.sweep_summary import mean_and_sd, shot_counts

_AVERAGES = {"tag-set extension": ("A", "B", "C"), "domain transfer": ("conll2003", "i2b2_2014", "wnut17")}
_SOURCE = "The paper's source corpus is OntoNotes; a row with another source is not a reproduction."
System = tuple[str, str, str]  # embedder, model, and a name that tells it from others with those two


def sections(studies: Sequence[Study]) -> list[Section]:
    """A table for each way to evaluate and number of shots. Each column is a study of its own."""
    # An evaluation's record does not know its encoder's source.
    taggers = [study for study in studies if study.task == "spans" and "source" in study.records[0]]
    tables = []
    for evaluation in ("test set", "episodes"):
        own = [study for study in taggers if ("episodes" in study.protocol) == (evaluation == "episodes")]
        for shots in shot_counts({"shots": shots} for study in own for shots in study.shots):
            tables.append(_table([study for study in own if shots in study.shots], evaluation, shots))
    return [Section("Taggers by target", [], tables)] if tables else []


def per_class(study: Study) -> Iterator[Table]:
    paper = published("structshot")["per_class"].get(_target(study))
    jobs = [job for own in study.at(5).values() for job in own if job["model"] == "structshot"]
    if paper and jobs and "episodes" not in study.protocol:
        best = max(jobs, key=lambda job: job["metrics"]["f1"])
        rows = [
            [label, str(own["support"]), mean_and_sd([own["f1"]]), str(paper.get(label, "-"))]
            for label, own in sorted(best["metrics"]["per_class"].items(), key=lambda item: -item[1]["f1"])
        ]
        note = f"As in Table 4 of Yang and Katiyar (2020): the best single run, with {_encoder(best)}. {_SOURCE}"
        header = ["class", "entities", "F1", "paper F1"]
        yield Table("structshot-table-4", "The best five-shot StructShot, by class", [header, *rows], note)


def _target(study: Study) -> str | None:
    """The paper's column for this corpus and protocol, if it has one."""
    protocol = {key: value for key, value in study.protocol.items() if key != "episodes"}
    if study.data == "ontonotes":
        return next((group for group in _AVERAGES["tag-set extension"] if protocol == {"new_types": group}), None)
    return study.data if study.data in _AVERAGES["domain transfer"] and not protocol else None


def _columns(studies: Sequence[Study]) -> list[tuple[str, str | None, list[Study]]]:
    """Each column's heading, its name in the paper, and the studies that it averages."""
    columns: list[tuple[str, str | None, list[Study]]] = []
    for average, targets in _AVERAGES.items():
        own = [study for target in targets for study in studies if _target(study) == target]
        columns += [(study.title, _target(study), [study]) for study in own]
        if tuple(map(_target, own)) == targets:
            columns.append((f"{average}, mean", average, own))
    return columns + [(study.title, None, [study]) for study in studies if not _target(study)]


def _systems(studies: Sequence[Study], shots: Any) -> dict[System, dict[Study, list[Record]]]:
    """A system keeps one row although each tag-set group has its own source stage, and so its own encoder."""
    found = [
        ("BiLSTM" if "glove" in jobs[0]["source"] else "transformer", jobs[0]["model"], method, study, jobs)
        for study in studies
        for method, jobs in study.at(shots).items()
    ]
    counts = Counter((embedder, model, study) for embedder, model, _, study, _ in found)
    ambiguous = {(embedder, model) for (embedder, model, _), count in counts.items() if count > 1}
    systems: dict[System, dict[Study, list[Record]]] = {}
    for embedder, model, method, study, jobs in found:
        alike = [other[0]["choices"] for *kind, _, _, other in found if kind == [embedder, model]]
        settings = [
            f"{key}={value}"
            for key, value in jobs[0]["choices"].items()
            if key.startswith("model.") and f"{key}=" not in method and any(one.get(key) != value for one in alike)
        ]
        name = " · ".join([method if (embedder, model) in ambiguous else model, *settings])
        systems.setdefault((embedder, model, name), {})[study] = jobs
    return dict(sorted(systems.items()))


def _table(studies: Sequence[Study], evaluation: str, shots: Any) -> Table:
    paper, columns, systems = published("structshot"), _columns(studies), _systems(studies, shots)
    last = {system[:2]: system for system in systems}
    rows = []
    for system, by_study in systems.items():
        embedder, model, name = system
        encoders = ", ".join(dict.fromkeys(_encoder(jobs[0]) for jobs in by_study.values()))
        rows.append([embedder, name, encoders, *(_cell(by_study, own) for *_, own in columns)])
        figures = paper[evaluation].get(shots, {}).get(embedder, {}).get(model, [])
        theirs = dict(zip(paper["columns"], figures, strict=False))
        if last[embedder, model] == system and any(target in theirs for _, target, _ in columns):
            cells = [str(theirs.get(target, "-")) for _, target, _ in columns]
            rows.append(
                [embedder, f"{model}, paper", f"source: {'none' if model == 'simbert' else 'OntoNotes'}", *cells]
            )
    note = f"In the shape of Tables {'5 and 6' if evaluation == 'episodes' else '2 and 3'} of Yang and Katiyar (2020)."
    note += f" {_SOURCE}" * (len(rows) > len(systems))
    header = ["embedder", "system", "encoder", *(heading for heading, *_ in columns)]
    title = f"Micro-F1, shots={shots}" + ", over episodes" * (evaluation == "episodes")
    return Table(f"structshot-{evaluation.replace(' ', '-')}-{shots}-shot", title, [header, *rows], note, words=3)


def _cell(by_study: Mapping[Study, list[Record]], studies: Sequence[Study]) -> str:
    if not all(study in by_study for study in studies):
        return "-"
    if len(studies) == 1:
        return mean_and_sd(figures_of(by_study[studies[0]], "f1"))
    return mean_and_sd([statistics.fmean(mean_of(by_study[study], "f1") for study in studies)])


def _encoder(job: Record) -> str:
    source = job.get("source", {})
    return f"{job['plm']} (source: {source.get('corpus', 'none known')}{', no GloVe' * (source.get('glove') is False)})"
