"""`fewshot predict`: an answer for each of the user's notes, as a row for each note, patient or mention."""

import logging
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from fewshot.config.commands import PredictConfig
from fewshot.context import JobContext
from fewshot.data.formats.brat import write_brat
from fewshot.data.formats.columns import fold
from fewshot.data.formats.conll import write_conll
from fewshot.data.formats.summary import counted
from fewshot.data.formats.tables import TABLES, Table, write_table
from fewshot.documents import Document, Pairs, Prediction, Span, Task
from fewshot.errors import FewshotError
from fewshot.inference.chunks import ChunkedInput
from fewshot.inference.counts import ALL, Counts
from fewshot.inference.mention_rows import mention_table
from fewshot.inference.note_dates import NoteDates
from fewshot.inference.note_rows import note_table
from fewshot.inference.outputs import FOLDER, check_places, output_path_and_format, review_outputs
from fewshot.inference.patient_rows import PatientTable, require_patients
from fewshot.inference.predictors import choose_predictor
from fewshot.inference.resumable import ResumableRun
from fewshot.overwriting import Output
from fewshot.reporting.review import write_review
from fewshot.text.rules import load_rules

if TYPE_CHECKING:
    from fewshot.models.base import Model

log = logging.getLogger(__name__)


def predict(values: dict[str, Any], context: JobContext) -> None:
    """`values` is Hydra's composed config."""
    config = PredictConfig.parse(values)
    path, output_format = output_path_and_format(config.output, (*TABLES, ".conll"))
    is_table = output_format in TABLES
    if "threshold" in config.adjustments and not is_table and not config.review:
        raise FewshotError("model.threshold would change nothing: brat and CoNLL do not show abstentions; remove it.")
    if config.rows != "notes" and not is_table:
        raise FewshotError(f"rows={config.rows} needs a table, as in output={config.rows}.xlsx.")
    output = Output(path, "predict")
    outputs = [output, *review_outputs(config)]
    check_places(config, outputs)
    run = ResumableRun(config, outputs, context, choose_predictor(config, context.config_dirs))
    _check_task(config, run.predictor.task, is_table=is_table)
    if not is_table:
        _note_lost_columns(run.input)
    # Whatever the rows need is checked now, before any work.
    as_json = output_format == ".jsonl"
    patients = _patient_table(config, run, as_json=as_json) if config.rows == "patients" else None
    rules = load_rules(config.cues) if config.rows == "mentions" else None

    def table(pairs: Pairs) -> Table:
        if patients:
            return patients.table(pairs)
        if rules:
            return mention_table(run.input, rules, pairs)
        return note_table(run.input, run.predictor, pairs, as_json=as_json)

    def assemble() -> str:
        if config.review:
            write_review(config.review, _pairs(run))
        counts = Counts(run.predictor)
        with output.replacing(run.work_folder) as draft:
            pairs = counts.counting(_pairs(run))
            if is_table:
                write_table(draft, output_format, *table(pairs))
            elif output_format == FOLDER:
                write_brat(draft, pairs)
            else:
                write_conll(draft, pairs)
        context.console.inform(counts.as_text(patients.counts() if patients else None, config.by or "any"))
        sizes = {"notes": run.input.count, "patients": run.input.patient_count, "mentions": counts.mentions[ALL]}
        return counted(sizes[config.rows], config.rows.removesuffix("s"))

    run.complete(_answer_chunk, assemble)


def _check_task(config: PredictConfig, task: Task, *, is_table: bool) -> None:
    if task == "spans" and config.rows == "patients":
        raise FewshotError("rows=patients needs a classifier, but this is a tagger; use rows=mentions.")
    if task != "spans" and config.rows == "mentions":
        raise FewshotError("rows=mentions needs a tagger, but this is a classifier; use rows=notes or rows=patients.")
    if task != "spans" and not is_table:
        raise FewshotError("A folder (brat) or CoNLL holds spans, but this is a classifier; use output=labels.csv.")


def _note_lost_columns(notes: ChunkedInput) -> None:
    id_column = fold(notes.roles.id or "id")
    if any(fold(name) != id_column for name in notes.columns):
        log.warning("brat and CoNLL have no place for the input's other columns.")


def _patient_table(config: PredictConfig, run: ResumableRun, *, as_json: bool) -> PatientTable:
    require_patients(run.input)
    dates = None
    if config.by == "latest":
        dates = NoteDates(run.input, None if config.date is None else str(config.date), config.date_order)
        run.context.console.inform(f"Each patient's latest note is told by the column {dates.column}.")
    return PatientTable(run.predictor, dates, as_json=as_json)


def _answer_chunk(model: "Model", documents: list[Document]) -> list[Any]:
    return [asdict(prediction) for prediction in model.predict(documents)]


def _pairs(run: ResumableRun) -> Pairs:
    for document, fields in run.results():
        spans = None if fields["spans"] is None else tuple(Span(*span) for span in fields["spans"])
        passages = tuple(Span(*passage) for passage in fields["passages"])
        yield document, Prediction(**fields | {"spans": spans, "passages": passages})
