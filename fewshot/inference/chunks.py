"""The user's notes, as a stream of chunks that can be read again and again."""

import logging
from collections.abc import Iterator
from typing import Any, NamedTuple

from fewshot.data.formats import Columns, read
from fewshot.documents import Document
from fewshot.progress import progress
from fewshot.storage import digest

# The encoder is quicker on big chunks; a kill loses at most one.
CHUNK_NOTES = 2000
CHUNK_CHARACTERS = 400_000


class Chunk(NamedTuple):
    name: str  # follows from its place and its content, so changed notes never meet an earlier run's answers
    documents: list[Document]


class Source:
    """The input is read to its end at once, so that a bad row is refused before any work is done."""

    def __init__(self, config: dict[str, Any]) -> None:
        self.path = str(config["input"])
        self.roles = Columns(**{role: str(config[role]) for role in ("text", "id") if config[role] is not None})
        self.sizes: dict[str, int] = {}  # of each chunk, by its name
        self.columns: dict[str, None] = {}  # of all rows, in order
        blank = 0
        with progress(None, "Reading", "note") as bar:
            for name, documents in self.chunks():
                self.sizes[name] = len(documents)
                self.columns |= {column: None for document in documents for column in document.columns}
                blank += sum(document.blank for document in documents)
                bar.update(len(documents))
        self.count = sum(self.sizes.values())
        if blank:
            logging.getLogger(__name__).warning("%d of %d texts are empty; each keeps its place.", blank, self.count)

    def chunks(self) -> Iterator[Chunk]:
        for place, documents in enumerate(self._batches()):
            content = [(d.id, d.text, d.words, repr(d.columns)) for d in documents]
            yield Chunk(digest([place, content]), documents)

    def _batches(self) -> Iterator[list[Document]]:
        documents, size = [], 0
        for document in read(self.path, self.roles, labelled=False):
            documents.append(document)
            size += len(document.text)
            if len(documents) >= CHUNK_NOTES or size >= CHUNK_CHARACTERS:
                yield documents
                documents, size = [], 0
        if documents:
            yield documents
