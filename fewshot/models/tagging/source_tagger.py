"""The StructShot paper's embedders: an ordinary supervised tagger, whose linear head the few-shot taggers set aside."""

from collections.abc import Sequence
from typing import Literal

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from fewshot.data.datamodules import KShotDataModule
from fewshot.documents import Document
from fewshot.encoders.base import FIRST_TOKEN
from fewshot.models.base import TrainingData
from fewshot.models.tagging.base import (
    SequenceTagger,
    tagged_sentences,
)
from fewshot.models.tagging.source_stage import SourceSettings, prepare_source
from fewshot.models.tagging.tau import choose_tau
from fewshot.text.sentences import Sentence
from fewshot.training.classification import ClassificationModule
from fewshot.training.trainer import fit


class SourceTaggerSettings(SourceSettings):
    """See conf/model/source_bert.yaml."""

    batch_size: PositiveInt
    reduction: Literal["mean", "sum"]


class SourceTagger(SequenceTagger):
    """A linear head on each word's first token."""

    settings: SourceTaggerSettings
    uses_lightning = True
    trains_encoder = True
    is_source_stage = True

    def _build(self) -> None:
        self.head = nn.Linear(self.encoder.size, len(self.tags))

    def forward(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words of all the sentences, tags]: logits."""
        vectors = torch.cat(self.encoder.embed_words(sentences, FIRST_TOKEN))
        return self.head(vectors)

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """The logits."""
        return self(sentences)

    def featurize(self, documents: Sequence[Document]) -> list[tuple[Sentence, Tensor]]:
        """Training examples: each sentence with its words' tags."""
        tagged = tagged_sentences(documents, self.classes, self.settings.scheme)
        return [(example.sentence, example.tags) for example in tagged]

    def lightning_module(self, seed: int = 0) -> ClassificationModule:
        """The LightningModule that trains this model."""
        settings = self.settings
        return ClassificationModule(
            self, len(self.tags), settings.optimisation(), reduction=settings.reduction, seed=seed
        )

    def _fit(self, data: TrainingData) -> None:
        data = prepare_source(self.encoder, data, self.settings)
        datamodule = KShotDataModule(
            data.support, data.dev, batch_size=self.settings.batch_size, seed=data.seed, featurize=self.featurize
        )
        fit(self.lightning_module(data.seed), datamodule, data.trainer_options)
        if data.dev:
            self.encoder.source["tau"] = choose_tau(self.encoder, [data], self.settings.scheme)
