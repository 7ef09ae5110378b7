"""The user's notes, as a stream of chunks that can be read again and again."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from fewshot.chunking import chunked
from fewshot.config.commands import InferenceConfig
from fewshot.data.formats import Columns, ReadRequest, read_documents
from fewshot.data.formats.columns import fold
from fewshot.data.formats.summary import counted, read_summary
from fewshot.documents import Document
from fewshot.errors import FewshotError
from fewshot.progress import progress
from fewshot.storage import digest

# The encoder is quicker on big chunks; a kill loses at most one.
CHUNK_NOTES = 2000
CHUNK_CHARACTERS = 400_000


class Chunk(NamedTuple):
    """Consecutive notes, which are answered and saved together."""

    name: str  # follows from its place and its content, so changed notes never meet an earlier run's answers
    documents: list[Document]


class ChunkedInput:
    """The input of `predict` or `redact`. It is read to its end at once, so that a bad row is refused before any work.

    Attributes:
        path: The file or folder.
        roles: The columns that the user named.
        sizes: The number of notes in each chunk, by its name.
        columns: The names of all the rows' other columns, in order.
        count: The number of notes.
        patient_count: The number of distinct patients.
        first_without_patient: The number, from 1, of the first note that names no patient; None if all do.
        summary: The line that tells the user what was read.
    """

    def __init__(self, config: InferenceConfig) -> None:
        self.path = config.input
        self.roles = Columns.from_settings(text=config.text, id=config.id, group=config.patient, line=config.line)
        self._request = ReadRequest(self.roles, labelled=False, encoding=config.encoding, key_prefix="")
        self.sizes: dict[str, int] = {}
        self.columns: dict[str, None] = {}
        self.count = 0
        self.first_without_patient: int | None = None
        patients = set()
        blank = 0
        with progress(None, "Reading", "note") as bar:
            for name, documents in self.chunks():
                self.sizes[name] = len(documents)
                for document in documents:
                    self.columns |= dict.fromkeys(document.columns)
                    self.count += 1
                    if document.group:
                        patients.add(document.group)
                    elif self.first_without_patient is None:
                        self.first_without_patient = self.count
                    blank += document.blank
                bar.update(len(documents))
        self._refuse_unused_columns()
        self.patient_count = len(patients)
        notes = counted(self.count, "note")
        self.summary = read_summary(self.path, notes, self.patient_count, self._request.columns_read)
        if blank:
            logging.getLogger(__name__).warning("%d of %d texts are empty; each keeps its place.", blank, self.count)

    @property
    def patient_column(self) -> str | None:
        """The column that was taken as the patient's, if any."""
        return self._request.columns_read.get("patient")

    def documents(self) -> Iterator[Document]:
        """Read the input from its start."""
        return read_documents(self.path, self._request)

    def chunks(self) -> Iterator[Chunk]:
        """The same, in chunks."""
        batches = chunked(self.documents(), _share_of_chunk, budget=CHUNK_CHARACTERS)
        for place, documents in enumerate(batches):
            content = [(item.id, item.text, item.words, repr(item.columns)) for item in documents]
            yield Chunk(digest([place, content]), documents)

    def find_column(self, name: str, key: str) -> str:
        """The input's column of that name, however it is spelt. `key` is the one that gave the name."""
        if name in self.columns:
            return name
        matches = [column for column in self.columns if fold(column) == fold(name)]
        if len(matches) != 1:
            raise FewshotError(f"{self.path} has no one column named {name!r}, besides its text; check {key}.")
        return matches[0]

    def _refuse_unused_columns(self) -> None:
        """A table's reader refuses a column that it lacks, but notes that are no table have none to look for."""
        if self._request.columns_read:
            return
        for role in ("text", "id", "group", "line"):
            if getattr(self.roles, role):
                key = self._request.key(role)
                raise FewshotError(f"{key}= names a column, but {self.path} has no columns; remove it.")


def _share_of_chunk(document: Document) -> float:
    """In characters. Even the shortest note counts for so many that `CHUNK_NOTES` of them fill a chunk."""
    return max(len(document.text), CHUNK_CHARACTERS / CHUNK_NOTES)
