"""The Siamese network with second-order embeddings (Oniani et al. 2022).

A bidirectional recurrent network reads a frozen encoder's vectors, and is trained to say whether two examples share
a class. Its embeddings then take the place of the encoder's in PT-SNN's Algorithm 1.
"""

from collections.abc import Sequence
from typing import Literal

import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence

from fewshot.config.settings import Fraction
from fewshot.data.datamodules import KShotDataModule
from fewshot.documents import Document
from fewshot.encoders.base import MEAN_OF_TOKENS
from fewshot.models.base import TrainingData, empty_buffer
from fewshot.models.classification.base import ClassifierSettings, Scores, TextClassifier
from fewshot.models.classification.pt_snn import Aggregate, pairwise_similarity, scores_by_class
from fewshot.text.sentences import Sentence
from fewshot.training.options import Optimisation
from fewshot.training.siamese import SiameseModule
from fewshot.training.trainer import fit


class SecondOrderSiameseSettings(ClassifierSettings):
    """See conf/model/soe_snn.yaml."""

    aggregate: Aggregate
    cell: Literal["lstm", "gru"]
    over: Literal["pooled", "tokens"]
    hidden: PositiveInt
    layers: PositiveInt
    dropout: Fraction
    output: PositiveInt
    epochs: PositiveInt
    batch_size: PositiveInt
    lr: PositiveFloat
    clip: NonNegativeFloat


class SecondOrderSiamese(TextClassifier):
    """An LSTM or GRU, and a linear projection of its last states."""

    settings: SecondOrderSiameseSettings
    uses_lightning = True

    def _build(self) -> None:
        settings = self.settings
        cell = nn.LSTM if settings.cell == "lstm" else nn.GRU
        dropout = settings.dropout if settings.layers > 1 else 0  # torch applies it only between layers
        self.rnn = cell(self.encoder.text_size, settings.hidden, settings.layers, dropout=dropout, bidirectional=True)
        self.projection = nn.Linear(2 * settings.hidden, settings.output)
        # On the raw cosine, a pair's probability could never leave 0.27 to 0.73.
        self.scale = nn.Parameter(torch.tensor(5.0))
        self.bias = nn.Parameter(torch.tensor(0.0))
        self.support_vectors = empty_buffer()  # [examples, output]
        self.support_targets = empty_buffer()  # [examples, classes], one-hot

    def forward(self, sequences: Sequence[Tensor]) -> Tensor:
        """[sequences, output]: the second-order embeddings of sequences of [steps, size]."""
        packed = pack_sequence([sequence.to(self.scale.device) for sequence in sequences], enforce_sorted=False)
        _, state = self.rnn(packed)
        hidden = state[0] if self.settings.cell == "lstm" else state
        both_directions = torch.cat([hidden[-2], hidden[-1]], dim=1)
        return self.projection(both_directions)

    def pair_logits(self, embeddings: Tensor) -> Tensor:
        """[examples, examples]: the log odds that two examples share a class."""
        with torch.autocast(embeddings.device.type, enabled=False):  # cosines near 1 need fp32
            return self.scale * pairwise_similarity(embeddings, embeddings, "cosine") + self.bias

    def featurize(self, documents: Sequence[Document]) -> list[tuple[Tensor, int]]:
        """Training examples: the encoder's vectors of each document, with the index of its class."""
        class_indices = self.one_hot(documents).argmax(1).tolist()
        return list(zip(self._input_sequences(documents), class_indices, strict=True))

    def lightning_module(self, seed: int = 0) -> SiameseModule:
        """The LightningModule that trains this model."""
        return SiameseModule(self, Optimisation(self.settings.epochs, self.settings.lr, self.settings.clip), seed=seed)

    def _fit(self, data: TrainingData) -> None:
        datamodule = KShotDataModule(
            data.support, data.dev, batch_size=self.settings.batch_size, seed=data.seed, featurize=self.featurize
        )
        fit(self.lightning_module(data.seed), datamodule, data.trainer_options)
        self.metadata["support"] = [document.id for document in data.support]
        with torch.no_grad():
            self.support_vectors = self(self._input_sequences(data.support))
        self.support_targets = self.one_hot(data.support).bool()

    def _score(self, documents: Sequence[Document]) -> Scores:
        queries = self(self._input_sequences(documents))
        similarities = pairwise_similarity(queries, self.support_vectors, "cosine")
        return scores_by_class(similarities, self.support_targets, self.settings.aggregate)

    def _input_sequences(self, documents: Sequence[Document]) -> list[Tensor]:
        """For each document, [steps, size]: its pooled vector as one step, or a step for each word."""
        if self.settings.over == "pooled" or documents[0].focus:
            return list(self.encoder.embed_documents(documents)[:, None])
        sentences = [Sentence.whole(document.text) for document in documents]
        return list(map(self.encoder.project, self.encoder.embed_words(sentences, MEAN_OF_TOKENS)))
