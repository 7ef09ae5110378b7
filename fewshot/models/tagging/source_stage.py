"""What the source stages share. Each trains an encoder on a whole NER corpus, for the few-shot taggers to use."""

import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from fewshot.data.datamodules import EpisodicDataModule
from fewshot.documents import Document
from fewshot.encoders.base import Encoder
from fewshot.encoders.bilstm import BiLstmEncoder
from fewshot.errors import FewshotError
from fewshot.models.base import TrainingData
from fewshot.models.tagging.base import TaggerSettings
from fewshot.models.tagging.transitions import count_transitions
from fewshot.text.sentences import sentences_of, split_document
from fewshot.text.tags import tags_from_spans
from fewshot.training.options import Optimisation

log = logging.getLogger(__name__)


class SourceSettings(TaggerSettings):
    """What every source stage has."""

    optimizer: Literal["adamw", "sgd"]
    lr: PositiveFloat
    clip: NonNegativeFloat
    epochs: PositiveInt
    dev_sentences: NonNegativeInt
    glove: str | None = None

    def optimisation(self) -> Optimisation:
        """As in the StructShot paper: linear decay, and the epoch with the least development loss."""
        return Optimisation(self.epochs, self.lr, self.clip, self.optimizer, linear_decay=True, keep_best_epoch=True)


class EpisodicSettings(SourceSettings):
    """What a stage that trains on episodes has."""

    episodes: PositiveInt
    ways: PositiveInt
    support_shots: PositiveInt
    queries: PositiveInt

    def datamodule(self, data: TrainingData) -> EpisodicDataModule:
        """Episodes of this shape, from prepared data."""
        shape = {"episodes": self.episodes, "ways": self.ways, "shots": self.support_shots, "queries": self.queries}
        return EpisodicDataModule(data.support, data.dev, seed=data.seed, **shape)


def prepare_source(encoder: Encoder, data: TrainingData, settings: SourceSettings) -> TrainingData:
    """Cut the corpus into training and development sentences, and make the encoder ready to learn from them.

    Where the corpus has no development set, a tenth of its training sentences becomes one.
    """
    train, dev = _shuffled_sentences(data.support), _shuffled_sentences(data.dev)
    if not dev:
        held_out = min(len(train) // 10, settings.dev_sentences)
        dev, train = train[:held_out], train[held_out:]
    encoder.source = {**data.origin, "types": list(data.classes), "transitions": count_transitions(_io_tags(train))}
    if isinstance(encoder, BiLstmEncoder) and encoder.network is None:
        _initialise_bilstm(encoder, train, settings.glove, data.seed)
    elif settings.glove:
        raise FewshotError("model.glove is for a BiLSTM that starts from nothing; remove it, or set plm.name=bilstm.")
    return replace(data, support=train, dev=dev[: settings.dev_sentences])


def _shuffled_sentences(documents: Sequence[Document]) -> list[Document]:
    sentences = [sentence for document in documents for sentence in split_document(document)]
    return random.Random(0).sample(sentences, len(sentences))


def _io_tags(documents: Sequence[Document]) -> list[list[str]]:
    return [
        tags_from_spans(sentence.offsets, document.spans or (), "io")
        for document in documents
        for sentence in sentences_of(document)
    ]


def _initialise_bilstm(encoder: BiLstmEncoder, train: Sequence[Document], glove: str | None, seed: int) -> None:
    sentences = [sentence for document in train for sentence in sentences_of(document)]
    with encoder.hardware.seeded(seed):
        encoder.initialise(sentences, glove)
    encoder.source["glove"] = bool(glove)
    if not glove:
        log.warning("The BiLSTM's word vectors start at random, not from GloVe; model.glove names a file.")
