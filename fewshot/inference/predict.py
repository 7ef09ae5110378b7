"""`fewshot predict`: an answer for each of the user's notes, beside her own columns."""

import logging
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fewshot.context import JobContext
from fewshot.data.formats.brat import write_brat
from fewshot.data.formats.columns import fold
from fewshot.data.formats.conll import write_conll
from fewshot.data.formats.label_lists import join_labels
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

_OURS = ("text", "label", "labels", "spans", "confidence", "abstained", "evidence")


def predict(config: dict[str, Any], context: JobContext) -> None:
    output, kind = output_of(config, (*TABLES, ".conll"))
    check_targets(config, output)
    work = Work("predict", config, output, context)
    if kind not in TABLES and any(fold(name) != fold(config["id"] or "id") for name in work.source.columns):
        logging.getLogger(__name__).warning("brat and CoNLL have no place for the input's other columns.")

    def assemble() -> None:
        if config["review"]:
            write_review(Path(config["review"]), _pairs(work))
        with atomic(output, work.folder) as draft:
            if kind in TABLES:
                _write_rows(draft, kind, work.source, _pairs(work))
            else:
                (write_brat if kind == FOLDER else write_conll)(draft, _pairs(work))

    work.run(partial(_answer, kind), partial(check_replaceable, output, kind, _holds_predictions), assemble)


def _answer(kind: str, model: "Model", documents: list[Document]) -> list[Any]:
    if kind not in TABLES and model.task != "spans":
        raise FewshotError("A folder (brat) or CoNLL holds spans, but this is a classifier; use output=labels.csv.")
    return [asdict(prediction) | {"probabilities": ()} for prediction in model.predict(documents)]


def _pairs(work: Work) -> Iterator[tuple[Document, Prediction]]:
    for document, fields in work.results():
        spans = None if fields["spans"] is None else tuple(Span(*span) for span in fields["spans"])
        yield document, Prediction(**fields | {"spans": spans})


def _write_rows(path: Path, kind: str, source: Source, pairs: Iterator[tuple[Document, Prediction]]) -> None:
    # The user's own id column is kept as she spelt it, unless she chose another as the id.
    own_id = next((name for name in source.columns if fold(name) == "id" == fold(source.roles.id or "id")), None)
    id_name = own_id or "id"
    names = free_names((name for name in source.columns if name != own_id), ("id", *_OURS))

    def row(document: Document, prediction: Prediction) -> dict[str, Any]:
        answer = prediction.row()
        if kind != ".jsonl":
            answer["evidence"] = "|".join(prediction.evidence)
            if prediction.labels is not None:
                answer["labels"] = join_labels(prediction.labels)
        columns = {names.get(name, name): value for name, value in document.columns.items()}
        return {id_name: document.id} | columns | {"text": document.text} | answer

    first = next(pairs)
    header = [id_name, *names.values(), "text", *first[1].row()]
    write_table(path, kind, header, (row(*pair) for pair in chain([first], pairs)))


def _holds_predictions(path: Path) -> bool:
    """brat and CoNLL files cannot be told from a person's annotations, so only a table is ever replaced."""
    if path.is_dir():
        return False
    with path.open("rb") as file:
        first = file.readline(1 << 25)
    return all(f'"{name}"'.encode() in first for name in ("confidence", "abstained", "evidence"))
