"""`fewshot redact`: numbered, redacted notes, and beside them a summary and the map back to the originals."""

import filecmp
import json
import logging
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fewshot.config.commands import RedactConfig
from fewshot.context import JobContext
from fewshot.data.formats.summary import counted
from fewshot.data.formats.tables import TABLES, write_table
from fewshot.deid.dates import Order, usual_order
from fewshot.deid.key import Key
from fewshot.deid.replacement import mask, with_surrogates
from fewshot.deid.settings import RedactionSettings, word_list
from fewshot.deid.summary import summarise
from fewshot.documents import Document, Pairs, Prediction, Span
from fewshot.errors import FewshotError
from fewshot.inference.outputs import FOLDER, check_places, output_path_and_format, review_outputs
from fewshot.inference.predictors import SavedPredictor
from fewshot.inference.redacted_notes import write_redacted_folder, write_redacted_table
from fewshot.inference.resumable import ResumableRun
from fewshot.overwriting import Output, content_checksum
from fewshot.reporting.review import write_review
from fewshot.storage import digest

if TYPE_CHECKING:
    from fewshot.deid.detection import Detection
    from fewshot.encoders.hardware import Hardware

log = logging.getLogger(__name__)
_KEY_FILE = "redact.key"  # one for all the outputs in a folder, so that later batches agree


def redact(values: dict[str, Any], context: JobContext) -> None:
    """`values` is Hydra's composed config."""
    RedactJob(RedactConfig.parse(values), context).complete()


class RedactJob:
    """One job of `fewshot redact`. It is also the predictor of its own resumable run."""

    def __init__(self, config: RedactConfig, context: JobContext) -> None:
        self.config = config
        path, self.format = output_path_and_format(config.output, TABLES)
        if self.format == FOLDER and config.kept_columns:
            raise FewshotError("Text files have no columns to keep; name a table, as in output=clean.csv.")
        self.settings = RedactionSettings.parse(
            config.model_dump(include={"caution", "detector", "replace", "date_order"})
            | {key: word_list(getattr(config, key), key) for key in ("keep_words", "hide_words")}
        )
        self.output = Output(path, "redact")
        self.id_map = Output(path.with_name(f"{path.name}.map.csv"), "redact's map")
        self.summary = Output(path.with_name(f"{path.name}.summary.json"), "redact's summary")
        self.key_file = Path(config.key).expanduser() if config.key else path.with_name(_KEY_FILE)
        outputs = [self.output, self.id_map, self.summary, *review_outputs(config)]
        check_places(config, outputs)
        checkpoint = config.checkpoint
        self.tagger = SavedPredictor(checkpoint, config.adjustments, context.config_dirs) if checkpoint else None
        if config.replace == "surrogate":
            check_places(config, [self.output, Output(self.key_file, "key")])
            if self.key_file.resolve() in [output.path.resolve() for output in outputs]:
                raise FewshotError(f"The key {self.key_file} would be written over; choose another place for it.")

        self.run = ResumableRun(config, outputs, context, self)
        self.kept = [self.run.input.find_column(name, "keep=[...]") for name in config.kept_columns]
        self.known = [self.run.input.find_column(name, "identifiers=[...]") for name in config.identifier_columns]
        pseudonymised = {self.run.input.patient_column} if self.key else set()
        for name in set(self.kept).intersection(self.known) - pseudonymised:
            raise FewshotError(f"The column {name!r} is in identifiers=, so it cannot be in keep= too; remove one.")

    @cached_property
    def key(self) -> Key | None:
        """None for masks, which need no secret."""
        return Key.from_file(self.key_file) if self.config.replace == "surrogate" else None

    @cached_property
    def date_order(self) -> Order:
        """From the whole input, so that every shard reads a date alike."""
        return self.settings.date_order or usual_order(document.text for document in self.run.input.documents())

    def checksum(self) -> str:
        """Changes whenever the tagger, the further detector, the word lists or the key do."""
        detector = Path(self.settings.detector).expanduser() if self.settings.detector else None
        return digest(
            [
                self.tagger and self.tagger.checksum(),
                detector and content_checksum(detector),
                self.settings.model_dump(),
                self.key and self.key.derive("checksum"),
            ]
        )

    def load(self, hardware: "Hardware") -> "Detection":
        """All the detectors, ready."""
        from fewshot.deid.detection import Detection  # which imports torch

        return Detection(self.settings, hardware, self.tagger.load(hardware) if self.tagger else None)

    def complete(self) -> None:
        """Do this job's share."""
        if self.key and self.run.input.first_without_patient:
            log.warning(
                "Note %d names no patient. Each such note gets its own surrogates and date shift; see patient=.",
                self.run.input.first_without_patient,
            )
        self.run.complete(self._answer_chunk, self._assemble)

    def _answer_chunk(self, detection: "Detection", documents: list[Document]) -> list[Any]:
        known = [{name: document.columns.get(name) for name in self.known} for document in documents]
        threshold = detection.tagger.settings.threshold if detection.tagger else self.config.model["threshold"] or 0
        answers = []
        for document, (spans, read_by_detector) in zip(documents, detection.detect(documents, known), strict=True):
            redacted = (
                with_surrogates(document, spans, self.key, self.date_order) if self.key else mask(document.text, spans)
            )
            abstained = [span.score < threshold for span in spans]
            answers.append({"text": redacted.text, "spans": spans, "abstained": abstained, "read": read_by_detector})
        return answers

    def _assemble(self) -> str:
        run, id_map = self.run, self.id_map
        if self.config.review:
            write_review(self.config.review, self._pairs())
        with (
            self.summary.replacing(run.work_folder) as summary_draft,
            id_map.replacing(run.work_folder) as map_draft,
            self.output.replacing(run.work_folder) as draft,
        ):
            if self.format == FOLDER:
                write_redacted_folder(draft, run, self.key)
            else:
                write_redacted_table(draft, self.format, run, self.kept, self.key)
            write_table(map_draft, ".csv", ["id", "input_id"], self._map_rows())
            notes = (([Span(*span).label for span in answer["spans"]], answer["read"]) for _, answer in run.results())
            summary_draft.write_text(json.dumps(summarise(notes, self._public_settings()), indent=2) + "\n")
            # An earlier output may have been sent away, and its map is the only way back from it.
            if _differs(id_map.path, map_draft):
                run.check_outputs()
                id_map.set_aside("is the map of an earlier output")
        print(f"The map back to the originals is {id_map.path}; do not share it.")
        if self.key:
            print(f"The key is {self.key_file}; keep it for later batches, and do not share it.")
        print(f"Counts and settings for your privacy office are in {self.summary.path}")
        return counted(run.input.count, "note")

    def _public_settings(self) -> dict[str, Any]:
        """With no listed word and no path, either of which may name somebody."""
        settings = self.settings
        return {
            "replace": settings.replace,
            "caution": settings.caution,
            "identifier_columns": self.known,
            "columns_copied_unredacted": [
                name for name in self.kept if not self.key or name != self.run.input.patient_column
            ],
            "words_to_keep": len(settings.keep_words),
            "words_to_hide": len(settings.hide_words),
            "own_tagger": self.tagger and {"checksum": self.tagger.checksum(), **self.config.adjustments},
            "further_detector": settings.detector and Path(settings.detector).name,
            "date_order": self.key and self.date_order,
            "key_fingerprint": self.key and self.key.derive("fingerprint")[:12],
        }

    def _map_rows(self) -> Iterator[dict[str, Any]]:
        for number, (document, _) in enumerate(self.run.results(), 1):
            yield {"id": number, "input_id": document.id}

    def _pairs(self) -> Pairs:
        for document, answer in self.run.results():
            spans = tuple(Span(*span) for span in answer["spans"])
            # A note in which nothing was found goes out unchanged, so it is the first to look at.
            confidence = None if document.blank else min((span.score for span in spans), default=0.0)
            yield document, Prediction(spans=spans, confidence=confidence, spans_abstained=tuple(answer["abstained"]))


def _differs(earlier: Path, new: Path) -> bool:
    return earlier.is_file() and earlier.stat().st_size > 0 and not filecmp.cmp(earlier, new, shallow=False)
