"""A job's data, read and checked before any model loads."""

from dataclasses import dataclass
from typing import Any

from fewshot.data.cleaning import clean_corpus
from fewshot.data.corpora import load_corpus
from fewshot.data.formats import Columns, ReadRequest, read_documents
from fewshot.data.formats.summary import counted, read_summary
from fewshot.documents import Corpus, Document, Task, answer
from fewshot.errors import FewshotError
from fewshot.storage import digest


@dataclass(frozen=True)
class Inputs:
    """What a job learns from and is scored on."""

    corpus: Corpus
    unlabelled: int | list[Document]  # the user's documents, or a number of unused training rows
    summary: str  # the line that tells the user what was read


def read_inputs(data: dict[str, Any], *, keep_overlap: bool = False, needs_examples: bool = True) -> Inputs:
    """The inputs that a job's `data` settings describe.

    Args:
        keep_overlap: As in `clean_corpus`.
        needs_examples: False for a job that learns from names, which may have no labelled file at all.
    """
    if not needs_examples and not data["test"]:
        return _without_labelled_files(data)
    as_read = load_corpus(data)
    corpus = clean_corpus(as_read, keep_overlap=keep_overlap)
    if not corpus.train and not corpus.test:
        raise FewshotError("The data has no rows with text.")
    unlabelled = _unlabelled(data)
    task = (corpus.train or corpus.test)[0].task
    return Inputs(corpus, unlabelled, _summary(data, as_read, unlabelled, task))


def fingerprint(documents: list[Document]) -> str:
    """Changes whenever a text, an answer, an id or a patient does."""
    return digest([[item.text, answer(item), item.id, item.group, item.focus] for item in documents])


def _without_labelled_files(data: dict[str, Any]) -> Inputs:
    corpus, unlabelled = Corpus([]), _unlabelled(data)
    if isinstance(unlabelled, list):
        return Inputs(corpus, unlabelled, _summary(data, corpus, unlabelled, None))
    return Inputs(corpus, unlabelled, "Read no notes: the model learns from the labels' names alone.")


def _unlabelled(data: dict[str, Any]) -> int | list[Document]:
    unlabelled = data.get("unlabelled") or 0
    if not isinstance(unlabelled, str):
        if type(unlabelled) is not int or unlabelled < 0:
            raise FewshotError("data.unlabelled must be a whole number from 0 up, or a file.")
        return unlabelled
    columns = Columns.from_settings(text=data.get("text"), group=data.get("group"), line=data.get("line"))
    return list(read_documents(unlabelled, ReadRequest(columns, labelled=False, encoding=data.get("encoding"))))


def _summary(data: dict[str, Any], corpus: Corpus, unlabelled: int | list[Document], task: Task | None) -> str:
    splits = {"train": corpus.train, "dev": corpus.dev, "test": corpus.test}
    splits = {name: documents for name, documents in splits.items() if documents}
    if isinstance(unlabelled, list):
        splits["unlabelled"] = unlabelled
    documents = [document for split in splits.values() for document in split]
    notes = counted(len(documents), "sentence" if documents[0].words else "note")
    if len(splits) > 1:
        sizes = [f"{len(split):,} {name}" for name, split in splits.items()]
        notes += f" ({', '.join(sizes)})"
    patients = {document.group for document in documents} - {None}
    paths = [str(data[name]) for name in splits] if data.get("name") == "files" else [f"data={data.get('name')}"]
    return read_summary(" and ".join(paths), notes, len(patients), corpus.columns, task)
