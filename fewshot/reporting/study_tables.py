"""The tables that every study has."""

from collections.abc import Iterator, Sequence

from fewshot.records import Record
from fewshot.reporting.layout import Table
from fewshot.reporting.studies import MEASURES, Study, figures_of, has_score, mean_of
from fewshot.reporting.sweep_summary import f1_table, mean_and_sd

HEADINGS = ("precision", "recall", "F1")


def measures(jobs: Sequence[Record], *path: str) -> list[str]:
    return [mean_and_sd(figures_of(jobs, *path, measure)) for measure in MEASURES]


def p_value(p: float) -> str:
    return "< 0.0001" if p < 0.0001 else f"{p:.4f}"


def facts(study: Study) -> list[str]:
    """What a reader must know before trusting the figures."""
    records = study.records
    sizes = sorted({record["counts"]["test"] for record in records})
    scope = f"Evaluation: {records[0]['evaluation']}. Test rows: {sizes[0]}"
    lines = [scope + (f" to {sizes[-1]}." if len(sizes) > 1 else ".")]
    used = sorted({(r["model"], count) for r in records if (count := r["counts"].get("unlabelled"))})
    users = ", ".join(f"{model} ({count} texts)" for model, count in used)
    lines.append(f"Unlabelled text was used only by {users}." if used else "No method used unlabelled text.")
    lines += sorted({record["estimates"] for record in records if "estimates" in record})
    if unscored := sum(not has_score(record) for record in records):
        lines.append(f"Jobs with too few rows for a score: {unscored}.")
    return lines


def summary(records: Sequence[Record], failures: Sequence[Record]) -> Table:
    rows = f1_table(records, failures)
    return Table("summary", "F1", rows, words=4 if "variant" in rows[0] else 3)


def f1_by_shots(study: Study, failures: Sequence[Record]) -> Table:
    table = summary(study.records, [one for one in failures if one["data"] == study.data])
    average = "Macro" if study.task == "classes" else "Micro"
    counts = sorted({len(jobs) for by_shots in study.methods.values() for jobs in by_shots.values()})
    note = f"Mean ± sd over seeds. Jobs in a cell: {' or '.join(map(str, counts))}." if counts else ""
    return Table("f1", f"{average}-F1", [row[1:] for row in table.rows], note, table.words - 1)


def per_class(study: Study) -> Iterator[Table]:
    """The best method's at the most shots, then everyone's."""
    if not study.methods:
        return
    header, (best, jobs) = ["class", "in test set", *HEADINGS], study.ranked(study.shots[-1])[0]
    yield Table("per-class", f"Scores by class: {best}, shots={study.shots[-1]}", [header, *_class_rows(jobs)])
    cells = [(method, shots, jobs) for shots in study.shots for method, jobs in study.at(shots).items()]
    if len(cells) > 1:
        rows = [[method, str(shots), *row] for method, shots, jobs in cells for row in _class_rows(jobs)]
        everyone = [["method", "shots", *header], *rows]
        yield Table("per-class-all", "Scores by class: every method", everyone, words=3, folded=True)


def source_stages(studies: Sequence[Study]) -> Table:
    rows = [
        [study.title, method, jobs[0]["plm"], str(len(jobs)), *measures(jobs)]
        for study in studies
        for method, jobs in study.at("all").items()
    ]
    note = "Each stage is scored on its own source corpus. These are not few-shot results."
    return Table("source-stages", "Source training", [["data", "method", "plm", "jobs", *HEADINGS], *rows], note, 3)


def failed(failures: Sequence[Record]) -> Table:
    # The lines after the first are a traceback, which FEWSHOT_DEBUG may have filled with text.
    rows = [[one["folder"].name, one["data"], one["model"], one["error"].partition("\n")[0]] for one in failures]
    return Table("failed", "These jobs are in no mean", [["job", "data", "model", "error"], *rows], words=4)


def _class_rows(jobs: Sequence[Record]) -> list[list[str]]:
    return [
        [label, f"{mean_of(jobs, 'per_class', label, 'support'):.0f}", *measures(jobs, "per_class", label)]
        for label in sorted({label for own in figures_of(jobs, "per_class") for label in own})
    ]
