"""`fewshot redact`: numbered, redacted notes, and beside them the map back to the originals."""

import filecmp
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fewshot.config.commands import RedactConfig
from fewshot.context import JobContext
from fewshot.data.formats.summary import counted
from fewshot.data.formats.tables import TABLES, free_names, write_table
from fewshot.documents import Document, Pairs, Prediction, Span
from fewshot.errors import FewshotError
from fewshot.inference.outputs import FOLDER, output_path_and_format, review_outputs
from fewshot.inference.resumable import ResumableRun
from fewshot.overwriting import Output
from fewshot.reporting.review import write_review

if TYPE_CHECKING:
    from fewshot.models.base import Model

_FEWEST_DIGITS = 6  # in a note's file name


def redact(values: dict[str, Any], context: JobContext) -> None:
    """`values` is Hydra's composed config."""
    config = RedactConfig.parse(values)
    path, output_format = output_path_and_format(config.output, TABLES)
    if output_format == FOLDER and config.kept_columns:
        raise FewshotError("Text files have no columns to keep; name a table, as in output=clean.csv.")
    if "threshold" in config.adjustments and not config.review:
        raise FewshotError(
            "model.threshold changes only the review page; add review=, or set model.suspicion to hide more or less."
        )
    output = Output(path, "redact")
    id_map = Output(path.with_name(f"{path.name}.map.csv"), "redact's map")
    run = ResumableRun(config, [output, id_map, *review_outputs(config)], context)
    kept_columns = [run.input.find_column(name, "keep=[...]") for name in config.kept_columns]
    new_names = free_names(kept_columns, ("id", "text"))

    def assemble() -> str:
        if config.review:
            write_review(config.review, _pairs(run))
        with id_map.replacing(run.work_folder) as map_draft, output.replacing(run.work_folder) as draft:
            if output_format == FOLDER:
                _write_notes(draft, run)
            else:
                write_table(draft, output_format, ["id", *new_names.values(), "text"], _rows(run, new_names))
            write_table(map_draft, ".csv", ["id", "input_id"], _map_rows(run))
            # An earlier output may have been sent away, and its map is the only way back from it.
            if _differs(id_map.path, map_draft):
                run.check_outputs()
                id_map.set_aside("is the map of an earlier output")
        print(f"The map back to the originals is {id_map.path}; do not share it.")
        return counted(run.input.count, "note")

    run.complete(_answer_chunk, assemble)


def _answer_chunk(model: "Model", documents: list[Document]) -> list[Any]:
    from fewshot.deid import redaction  # which imports torch

    answers = []
    for redacted in redaction.redact(model, documents):
        abstained = [span.score < model.settings.threshold for span in redacted.spans]
        answers.append({"text": redacted.text, "spans": redacted.spans, "spans_abstained": abstained})
    return answers


def _rows(run: ResumableRun, new_names: dict[str, str]) -> Iterator[dict[str, Any]]:
    for number, (document, redacted) in enumerate(run.results(), 1):
        kept = {new_name: document.columns.get(name) for name, new_name in new_names.items()}
        yield {"id": number, **kept, "text": redacted["text"]}


def _map_rows(run: ResumableRun) -> Iterator[dict[str, Any]]:
    for number, (document, _) in enumerate(run.results(), 1):
        yield {"id": number, "input_id": document.id}


def _write_notes(folder: Path, run: ResumableRun) -> None:
    folder.mkdir()
    digits = max(len(str(run.input.count)), _FEWEST_DIGITS)
    for number, (_, redacted) in enumerate(run.results(), 1):
        (folder / f"{number:0{digits}}.txt").write_bytes(redacted["text"].encode())


def _pairs(run: ResumableRun) -> Pairs:
    for document, redacted in run.results():
        spans = tuple(Span(*span) for span in redacted["spans"])
        # A note in which nothing was found goes out unchanged, so it is the first to look at.
        confidence = None if document.blank else min((span.score for span in spans), default=0.0)
        yield (
            document,
            Prediction(spans=spans, confidence=confidence, spans_abstained=tuple(redacted["spans_abstained"])),
        )


def _differs(earlier: Path, new: Path) -> bool:
    return earlier.is_file() and earlier.stat().st_size > 0 and not filecmp.cmp(earlier, new, shallow=False)
