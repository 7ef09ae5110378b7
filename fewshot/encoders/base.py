"""The contract of an encoder: documents in, vectors out."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

from fewshot.documents import Document
from fewshot.encoders.adapter import Adapter
from fewshot.encoders.cache import VectorCache
from fewshot.encoders.checkpoint import SOURCE_FILE, Checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.storage import write_json
from fewshot.text.sentences import Sentence


class WordPooling(NamedTuple):
    """How a word's vector is pooled from a transformer's hidden states."""

    first_token: bool = False  # else the mean of its tokens
    # Groups of relative depths, from 0 (the embeddings) to 1 (the last layer). Each group gives the mean of its
    # normalised layers, and the groups are concatenated. Empty means the last layer as it is.
    layer_groups: tuple[tuple[float, ...], ...] = ()


FIRST_TOKEN = WordPooling(first_token=True)
MEAN_OF_TOKENS = WordPooling()


class Encoder(ABC):
    """A frozen encoder answers on the CPU without gradients; one in training answers on its network's device.

    Args:
        trainable: Whether a model fine-tunes it. It is then the model's own, and frozen once training ends.
        cache: Where vectors are kept between calls. A trainable encoder never uses it.
    """

    network: Any  # the torch module that is fine-tuned and saved

    def __init__(
        self, checkpoint: Checkpoint, hardware: Hardware, *, trainable: bool = False, cache: VectorCache | None = None
    ) -> None:
        self.checkpoint = checkpoint
        self.hardware = hardware
        self.trainable = trainable
        self.frozen = not trainable
        self.cache = None if trainable else cache
        self.source = checkpoint.source  # what is known of the NER data that it was trained on

    @property
    @abstractmethod
    def size(self) -> int:
        """The hidden size."""

    @property
    def text_size(self) -> int:
        """The size of a text's vector, which a checkpoint's Dense modules may change."""
        return self.size

    @property
    def adapter(self) -> Adapter | None:
        """The adapter that is merged into a network that is not otherwise trained."""
        return None

    def project(self, vectors: Tensor) -> Tensor:
        """[vectors, text_size] from [vectors, size]."""
        return vectors

    @abstractmethod
    def pooled_states(self, texts: Sequence[str]) -> Tensor:
        """[texts, layers, width]: each text's own vector, however long it is, and then those of any inner layers.

        Where `text_size` and `size` differ, the shorter vectors end in zeros.
        """

    @abstractmethod
    def embed_words(self, sentences: Sequence[Sentence], pooling: WordPooling) -> list[Tensor]:
        """For each sentence, [words, layer groups * size]."""

    @abstractmethod
    def _save_network(self, folder: Path) -> None: ...

    def embed_texts(self, texts: Sequence[str]) -> Tensor:
        """[texts, text_size]."""
        return self.pooled_states(texts)[:, 0]

    def embed_documents(self, documents: Sequence[Document]) -> Tensor:
        """[documents, text_size]: the vector of each text or, in the word task, of the word in focus."""
        if documents[0].focus is None:
            return self.embed_texts([document.text for document in documents])
        sentences = [Sentence(document.text, 0, document.words or ()) for document in documents]
        distinct = list(dict.fromkeys(sentences))
        word_vectors = dict(zip(distinct, self.embed_words(distinct, MEAN_OF_TOKENS), strict=True))
        in_focus = []
        for sentence, document in zip(sentences, documents, strict=True):
            in_focus.append(word_vectors[sentence][sentence.words.index(document.focus)])
        return self.project(torch.stack(in_focus))

    def freeze(self) -> None:
        """End training."""
        if not self.frozen:
            self.network.cpu().eval()
        self.frozen = True

    def save(self, folder: Path, *, with_base: bool = False) -> None:
        """Write a folder that `find_checkpoint` can open. An adapter only names its base, unless `with_base`."""
        if self.trainable:
            self._save_network(folder)
        elif with_base or not self.adapter:
            shutil.copytree(self.checkpoint.folder, folder, ignore=shutil.ignore_patterns(".*"))
        if self.adapter:
            self.adapter.save(folder)
        write_json(folder / SOURCE_FILE, self.source)
