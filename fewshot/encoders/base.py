"""The contract of an encoder: documents in, vectors out."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

from fewshot.documents import Document
from fewshot.encoders.checkpoint import SOURCE_FILE, Checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.storage import write_json
from fewshot.text.sentences import Sentence


class View(NamedTuple):
    """How a word's vector is read from a transformer."""

    first_piece: bool = False  # else the mean of its pieces
    # Blocks of depths, from 0 (the embeddings) to 1 (the last layer). A block is the mean of its normalised
    # layers, and the blocks stand side by side. Empty means the last layer as it is.
    blocks: tuple[tuple[float, ...], ...] = ()


FIRST_PIECE, ALL_PIECES = View(first_piece=True), View()


class Encoder(ABC):
    """A frozen encoder answers on the CPU without gradients; one in training answers on its network's device."""

    network: Any  # the torch module that a model trains and saves

    def __init__(self, checkpoint: Checkpoint, hardware: Hardware, *, tuned: bool) -> None:
        self.checkpoint, self.hardware, self.tuned, self.frozen = checkpoint, hardware, tuned, not tuned
        self.source = checkpoint.source

    @property
    @abstractmethod
    def size(self) -> int:
        """The length of a vector."""

    @abstractmethod
    def readings(self, texts: Sequence[str]) -> Tensor:
        """[texts, readings, size]: first each text's pooled vector, however long it is, and then any other."""

    @abstractmethod
    def words(self, sentences: Sequence[Sentence], view: View) -> list[Tensor]:
        """For each sentence, [words, blocks * size]."""

    @abstractmethod
    def save_network(self, folder: Path) -> None: ...

    def save(self, folder: Path) -> None:
        """Write a folder that `find_checkpoint` can open."""
        if self.tuned:
            self.save_network(folder)
        else:
            shutil.copytree(self.checkpoint.folder, folder, ignore=shutil.ignore_patterns(".*"))
        write_json(folder / SOURCE_FILE, self.source)

    def freeze(self) -> None:
        """End training."""
        self.frozen = True

    def texts(self, texts: Sequence[str]) -> Tensor:
        """[texts, size]: the pooled vectors."""
        return self.readings(texts)[:, 0]

    def examples(self, documents: Sequence[Document]) -> Tensor:
        """[documents, size]: the vector of each text or, in the word task, of the word in focus."""
        if documents[0].focus is None:
            return self.texts([document.text for document in documents])
        sentences = [Sentence(document.text, 0, document.words or ()) for document in documents]
        distinct = list(dict.fromkeys(sentences))
        vectors = dict(zip(distinct, self.words(distinct, ALL_PIECES), strict=True))
        return torch.stack([vectors[s][s.words.index(d.focus)] for s, d in zip(sentences, documents, strict=True)])
