"""`fewshot predict`: an answer for each of the user's notes, beside her own columns."""

import logging
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fewshot.config.commands import PredictConfig
from fewshot.context import JobContext
from fewshot.data.formats.brat import write_brat
from fewshot.data.formats.columns import fold
from fewshot.data.formats.conll import write_conll
from fewshot.data.formats.label_lists import join_labels
from fewshot.data.formats.tables import TABLES, free_names, write_table
from fewshot.documents import Document, Prediction, Span
from fewshot.errors import FewshotError
from fewshot.inference.chunks import ChunkedInput
from fewshot.inference.outputs import FOLDER, output_path_and_format, review_outputs
from fewshot.inference.resumable import ResumableRun
from fewshot.overwriting import Output
from fewshot.reporting.review import write_review

if TYPE_CHECKING:
    from fewshot.models.base import Model

log = logging.getLogger(__name__)
_OUTPUT_COLUMNS = ("id", "text", "label", "labels", "spans", "confidence", "abstained", "evidence")
Pairs = Iterator[tuple[Document, Prediction]]


def predict(values: dict[str, Any], context: JobContext) -> None:
    """`values` is Hydra's composed config."""
    config = PredictConfig.parse(values)
    path, output_format = output_path_and_format(config.output, (*TABLES, ".conll"))
    is_table = output_format in TABLES
    if "threshold" in config.adjustments and not is_table and not config.review:
        raise FewshotError("model.threshold would change nothing: brat and CoNLL do not show abstentions; remove it.")
    output = Output(path, "predict")
    run = ResumableRun(config, [output, *review_outputs(config)], context)
    id_column = fold(run.input.roles.id or "id")
    if not is_table and any(fold(name) != id_column for name in run.input.columns):
        log.warning("brat and CoNLL have no place for the input's other columns.")

    def assemble() -> None:
        if config.review:
            write_review(config.review, _pairs(run))
        with output.replacing(run.work_folder) as draft:
            if is_table:
                _write_rows(draft, output_format, run.input, _pairs(run))
            elif output_format == FOLDER:
                write_brat(draft, _pairs(run))
            else:
                write_conll(draft, _pairs(run))

    run.complete(partial(_answer_chunk, needs_spans=not is_table), assemble)


def _answer_chunk(model: "Model", documents: list[Document], *, needs_spans: bool) -> list[Any]:
    if needs_spans and model.task != "spans":
        raise FewshotError("A folder (brat) or CoNLL holds spans, but this is a classifier; use output=labels.csv.")
    # No output shows the probabilities, which would be most of a chunk's file.
    return [asdict(prediction) | {"probabilities": ()} for prediction in model.predict(documents)]


def _pairs(run: ResumableRun) -> Pairs:
    for document, fields in run.results():
        spans = None if fields["spans"] is None else tuple(Span(*span) for span in fields["spans"])
        yield document, Prediction(**fields | {"spans": spans})


def _write_rows(path: Path, suffix: str, notes: ChunkedInput, pairs: Pairs) -> None:
    input_id_column = _input_id_column(notes)
    id_column = input_id_column or "id"
    other_columns = [name for name in notes.columns if name != input_id_column]
    new_names = free_names(other_columns, _OUTPUT_COLUMNS)

    def row(document: Document, prediction: Prediction) -> dict[str, Any]:
        answer = prediction.row()
        if suffix != ".jsonl":
            answer["evidence"] = "|".join(prediction.evidence)
            if prediction.labels is not None:
                answer["labels"] = join_labels(prediction.labels)
        columns = {new_names.get(name, name): value for name, value in document.columns.items()}
        return {id_column: document.id} | columns | {"text": document.text} | answer

    first_document, first_prediction = next(pairs)
    header = [id_column, *new_names.values(), "text", *first_prediction.row()]
    all_pairs = chain([(first_document, first_prediction)], pairs)
    write_table(path, suffix, header, (row(*pair) for pair in all_pairs))


def _input_id_column(notes: ChunkedInput) -> str | None:
    """The user's own column `id`, as she spelt it, unless she chose another as the id."""
    if fold(notes.roles.id or "id") != "id":
        return None
    return next((name for name in notes.columns if fold(name) == "id"), None)
