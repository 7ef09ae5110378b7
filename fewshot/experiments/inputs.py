"""A job's data, read and checked before any model loads."""

from dataclasses import dataclass
from typing import Any

from fewshot.data.cleaning import clean_corpus
from fewshot.data.corpora import load_corpus
from fewshot.data.formats import Columns, read
from fewshot.documents import Corpus, Document, answer
from fewshot.errors import FewshotError
from fewshot.storage import digest


@dataclass(frozen=True)
class Inputs:
    corpus: Corpus
    unlabelled: int | list[Document]  # the user's documents, or a number of unused training rows


def read_inputs(data: dict[str, Any]) -> Inputs:
    corpus = clean_corpus(load_corpus(data))
    if not corpus.train and not corpus.test:
        raise FewshotError("The data has no rows with text.")
    unlabelled = data.get("unlabelled") or 0
    if isinstance(unlabelled, str):
        columns = Columns(text=data.get("text"), group=data.get("group"))
        return Inputs(corpus, list(read(unlabelled, columns, labelled=False)))
    if type(unlabelled) is not int or unlabelled < 0:
        raise FewshotError("data.unlabelled must be a whole number from 0 up, or a file.")
    return Inputs(corpus, unlabelled)


def fingerprint(documents: list[Document]) -> str:
    """Changes whenever a text, an answer, an id or a patient does."""
    return digest([[d.text, answer(d), d.id, d.group, d.focus] for d in documents])
