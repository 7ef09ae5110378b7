"""Labelled files of any size, cut from public corpora, for the benchmark of how training grows."""

import json
from collections.abc import Iterable
from pathlib import Path

from fewshot.config.presets import presets
from fewshot.data.corpora import load_corpus
from fewshot.data.sampling import at_most
from fewshot.documents import Document, answer

_EXAMPLES_PER_CLASS = 4


def write_classes(path: Path, count: int) -> Path:
    """Each class is an abstract, and its examples are its first sentences."""
    documents = []
    for abstract in _training_rows("hallmarks_of_cancer"):
        sentences = abstract.text.split(". ")[:_EXAMPLES_PER_CLASS]
        if len(sentences) == _EXAMPLES_PER_CLASS:
            documents += [Document(sentence, f"abstract {abstract.id}") for sentence in sentences]
    return _write(path, documents[: count * _EXAMPLES_PER_CLASS])


def write_rows(path: Path, count: int) -> Path:
    """Sentences of ten classes."""
    return _write(path, at_most(_training_rows("hallmarks_sentences"), count))


def write_notes(path: Path, count: int) -> Path:
    """Whole case reports, with entities of about 40 types."""
    return _write(path, at_most(_training_rows("maccrobat"), count))


def _training_rows(preset: str) -> list[Document]:
    return load_corpus(presets("data")[preset]).train


def _write(path: Path, documents: Iterable[Document]) -> Path:
    path.write_text("".join(json.dumps({"text": document.text, **answer(document)}) + "\n" for document in documents))
    return path
