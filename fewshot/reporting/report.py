"""A sweep's report: a view of its records that holds no user text, and needs no torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from fewshot.errors import FewshotError
from fewshot.locks import locked
from fewshot.records import Record, read_sweep
from fewshot.reporting import plots, siamese, structshot, study_tables
from fewshot.reporting.comparisons import comparisons
from fewshot.reporting.layout import Plot, Section, Table
from fewshot.reporting.report_folder import report_output
from fewshot.reporting.studies import is_source_stage, studies_of, with_short_names
from fewshot.reporting.upload import log_report
from fewshot.reporting.writing import PAGE, write_files


def write_report(sweep: Path, logger: Mapping[str, Any] | None = None) -> Path:
    """Writes the report, and returns its HTML page. A `logger` with a project also gets the summary and plots."""
    if not sweep.is_dir():
        raise FewshotError(f"{sweep} is not a folder; name the folder of a sweep or of a job.")
    # Two sweeps take turns, and each reads in its turn, so the later report has every job.
    with locked(sweep / ".reporting"):
        return _write_report(sweep, logger)


def _write_report(sweep: Path, logger: Mapping[str, Any] | None) -> Path:
    records, failures = read_sweep(sweep)
    if not records and not failures:
        raise FewshotError(f"{sweep} holds no job; name the folder of a sweep or of a job.")
    named_records, named_failures = with_short_names(records), with_short_names(failures)
    summary = study_tables.summary(named_records, named_failures)
    sections = _sections(named_records, named_failures)
    unfinished = sum(failure["unfinished"] for failure in failures)
    counts = {"Finished": len(records), "Failed": len(failures) - unfinished, "Unfinished": unfinished}
    lead = "".join(f"{state} jobs: {count}. " for state, count in counts.items()) + "Scores are in percent."
    output = report_output(sweep)
    with output.replacing() as draft:
        write_files(draft, lead, summary, sections)
    if logger and logger.get("project"):
        log_report({**logger, "dir": str(output.path)}, records, counts["Failed"])
    return output.path / PAGE


def _sections(records: Sequence[Record], failures: Sequence[Record]) -> list[Section]:
    studies = studies_of([record for record in records if not is_source_stage(record)])
    sources = studies_of([record for record in records if is_source_stage(record)])
    sections = [Section("Jobs without a result", [], [study_tables.failed(failures)])] if failures else []
    for study in studies:
        parts: list[Table | Plot] = [
            study_tables.f1_by_shots(study, failures),
            *plots.curve(study),
            *comparisons(study),
            *siamese.tables(study),
            *study_tables.per_class(study),
            *structshot.per_class(study),
            *plots.details(study),
        ]
        sections.append(Section(study.title, study_tables.notes(study), parts))
    sections += structshot.sections(studies)
    if sources:
        maps = [plot for study in sources for plot in plots.maps(study)]
        sections.append(Section("Source stages", [], [study_tables.source_stages(sources), *maps]))
    return sections
