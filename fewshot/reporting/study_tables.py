"""The tables that every study has."""

from collections.abc import Iterator, Sequence

from fewshot.records import Record
from fewshot.reporting.layout import Table
from fewshot.reporting.remarks import sweep_remarks
from fewshot.reporting.series import unlabelled_texts
from fewshot.reporting.studies import MEASURES, Study, figures_of, has_score, mean_of
from fewshot.reporting.sweep_summary import f1_table, mean_and_sd

HEADINGS = ("precision", "recall", "F1")


def measure_cells(jobs: Sequence[Record], *path: str) -> list[str]:
    """The precision, recall and F1 at `path` in the jobs' metrics, each as mean ± sd."""
    return [mean_and_sd(figures_of(jobs, *path, measure)) for measure in MEASURES]


def p_value(p: float) -> str:
    """To four places."""
    return "< 0.0001" if p < 0.0001 else f"{p:.4f}"


def notes(study: Study) -> list[str]:
    """What a reader must know before trusting the figures."""
    records = study.records
    test_sizes = [record["counts"]["test"] for record in records]
    fewest, most = min(test_sizes), max(test_sizes)
    test_rows = str(most) if fewest == most else f"{fewest} to {most}"
    lines = [f"Evaluation: {records[0]['evaluation']}. Test rows: {test_rows}."]

    uses = sorted({(record["model"], unlabelled_texts(record)) for record in records if unlabelled_texts(record)})
    users = ", ".join(f"{model} ({count} texts)" for model, count in uses)
    lines.append(f"Unlabelled text was used only by {users}." if uses else "No method used unlabelled text.")

    lines += sorted({record["estimates"] for record in records if "estimates" in record})
    unscored = sum(not has_score(record) for record in records)
    if unscored:
        lines.append(f"Jobs with too few rows for a score: {unscored}.")
    return lines + sweep_remarks(records)


def summary(records: Sequence[Record], failures: Sequence[Record]) -> Table:
    """The sweep's own table of F1."""
    rows = f1_table(records, failures)
    text_columns = sum(not heading.startswith("F1") for heading in rows[0])
    return Table("summary", "F1", rows, text_columns=text_columns)


def f1_by_shots(study: Study, failures: Sequence[Record]) -> Table:
    """The study's part of the summary, without the column that names the data."""
    table = summary(study.records, [failure for failure in failures if failure["data"] == study.data])
    average = "Macro" if study.task == "classes" else "Micro"
    job_counts = sorted({len(jobs) for by_shots in study.methods.values() for jobs in by_shots.values()})
    note = f"Mean ± sd over seeds. Jobs in a cell: {' or '.join(map(str, job_counts))}." if job_counts else ""
    return Table("f1", f"{average}-F1", [row[1:] for row in table.rows], note, table.text_columns - 1)


def per_class(study: Study) -> Iterator[Table]:
    """The best method's scores by class at the most shots, then everyone's."""
    if not study.methods:
        return
    header = ["class", "in test set", *HEADINGS]
    most_shots = study.shots[-1]
    best, best_jobs = study.ranked(most_shots)[0]
    yield Table("per-class", f"Scores by class: {best}, shots={most_shots}", [header, *_class_rows(best_jobs)])

    cells = [(method, shots, jobs) for shots in study.shots for method, jobs in study.at(shots).items()]
    if len(cells) > 1:
        rows = [["method", "shots", *header]]
        for method, shots, jobs in cells:
            rows += [[method, str(shots), *row] for row in _class_rows(jobs)]
        yield Table("per-class-all", "Scores by class: every method", rows, text_columns=3, folded=True)


def source_stages(studies: Sequence[Study]) -> Table:
    """How well each source stage learnt its own corpus."""
    rows = [["data", "method", "plm", "jobs", *HEADINGS]]
    for study in studies:
        for method, jobs in study.at("all").items():
            rows.append([study.title, method, jobs[0]["plm"], str(len(jobs)), *measure_cells(jobs)])
    note = "Each stage is scored on its own source corpus. These are not few-shot results."
    return Table("source-stages", "Source training", rows, note, text_columns=3)


def failed(failures: Sequence[Record]) -> Table:
    """The jobs without a result, and why."""
    rows = [["job", "data", "model", "error"]]
    for failure in failures:
        # The lines after the first are a traceback, which FEWSHOT_DEBUG may have filled with text.
        first_line, _, _ = failure["error"].partition("\n")
        rows.append([failure["folder"].name, failure["data"], failure["model"], first_line])
    return Table("failed", "These jobs are in no mean", rows, text_columns=4)


def _class_rows(jobs: Sequence[Record]) -> list[list[str]]:
    labels = sorted({label for by_class in figures_of(jobs, "per_class") for label in by_class})
    return [
        [label, f"{mean_of(jobs, 'per_class', label, 'support'):.0f}", *measure_cells(jobs, "per_class", label)]
        for label in labels
    ]
