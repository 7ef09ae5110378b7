"""`fewshot redact`: numbered, redacted notes, and beside them the map back to the originals."""

import filecmp
import logging
import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fewshot.context import JobContext
from fewshot.data.formats.columns import fold
from fewshot.data.formats.tables import TABLES, free_names, write_table
from fewshot.documents import Document, Prediction, Span
from fewshot.errors import FewshotError
from fewshot.inference.chunks import Source
from fewshot.inference.outputs import FOLDER, check_replaceable, check_targets, output_of
from fewshot.inference.resumable import Work
from fewshot.reporting.review import write_review
from fewshot.storage import atomic

if TYPE_CHECKING:
    from fewshot.models.base import Model


def redact(config: dict[str, Any], context: JobContext) -> None:
    output, kind = output_of(config, TABLES)
    way_back = _map_of(output)
    check_targets(config, output, way_back)
    if kind == FOLDER and config["keep"]:
        raise FewshotError("Text files have no columns to keep; name a table, as in output=clean.csv.")
    work = Work("redact", config, output, context)
    names = free_names(_kept(config["keep"], work.source), ("id", "text"))

    def assemble() -> None:
        if config["review"]:
            write_review(Path(config["review"]), _pairs(work))
        with atomic(way_back, work.folder) as map_draft, atomic(output, work.folder) as draft:
            if kind == FOLDER:
                _write_notes(draft, work)
            else:
                write_table(draft, kind, ["id", *names.values(), "text"], _rows(work, names))
            ids = ({"id": number, "input_id": document.id} for number, (document, _) in enumerate(work.results(), 1))
            write_table(map_draft, ".csv", ["id", "input_id"], ids)
            _set_aside(way_back, map_draft)
        print(f"The map back to the originals is {way_back}; do not share it.")

    work.run(_answer, partial(check_replaceable, output, kind, _is_redacted), assemble)


def _answer(model: "Model", documents: list[Document]) -> list[Any]:
    from fewshot.deid import redaction

    return [{"text": redacted.text, "spans": redacted.spans} for redacted in redaction.redact(model, documents)]


def _kept(keep: Any, source: Source) -> list[str]:
    kept = []
    for name in map(str, keep if isinstance(keep, list) else [] if keep is None else [keep]):
        found = [name] if name in source.columns else [other for other in source.columns if fold(other) == fold(name)]
        if len(found) != 1:
            raise FewshotError(f"{source.path} has no one column named {name!r}, besides its text; check keep=[...].")
        kept += found
    return kept


def _rows(work: Work, names: dict[str, str]) -> Iterator[dict[str, Any]]:
    for number, (document, redacted) in enumerate(work.results(), 1):
        yield {"id": number, **{new: document.columns.get(old) for old, new in names.items()}, "text": redacted["text"]}


def _write_notes(folder: Path, work: Work) -> None:
    folder.mkdir()
    width = max(len(str(work.source.count)), 6)
    for number, (_, redacted) in enumerate(work.results(), 1):
        (folder / f"{number:0{width}}.txt").write_bytes(redacted["text"].encode())


def _pairs(work: Work) -> Iterator[tuple[Document, Prediction]]:
    for document, redacted in work.results():
        spans = tuple(Span(*span) for span in redacted["spans"])
        # A note in which nothing was found goes out unchanged, so it is the first to look at.
        confidence = None if document.blank else min((span.score for span in spans), default=0.0)
        yield document, Prediction(spans=spans, confidence=confidence)


def _map_of(output: Path) -> Path:
    return output.parent / f"{output.name}.map.csv"


def _set_aside(way_back: Path, new: Path) -> None:
    """An earlier output may have been sent away, and its map is the only way back from it."""
    if way_back.exists() and not filecmp.cmp(way_back, new, shallow=False):
        aside = next(path for n in count(1) if not (path := way_back.with_suffix(f".{n}.csv")).exists())
        way_back.rename(aside)
        logging.getLogger(__name__).warning("The map of an earlier output is kept as %s.", aside)


def _is_redacted(output: Path) -> bool:
    files = output.iterdir() if output.is_dir() else ()
    return _map_of(output).is_file() and all(re.fullmatch(r"\d{6,}\.txt", f.name) and f.is_file() for f in files)
