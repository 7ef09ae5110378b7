"""A source stage over one corpus or several: a supervised tagger that trains only a LoRA adapter and its head."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor

from fewshot.config.settings import Fraction
from fewshot.data.corpora.mixture import corpus_of
from fewshot.data.datamodules import BucketedDataModule
from fewshot.data.sampling import keep_types
from fewshot.documents import Document, Prediction, classes_of
from fewshot.encoders.lora import count_tokens, finish_adapter, start_adapter
from fewshot.models.base import TrainingData
from fewshot.models.tagging.base import SequenceTagger, TokenSpan, lengths_of, tagged_sentences
from fewshot.models.tagging.source_head import LAST_LAYER, SourceHead
from fewshot.models.tagging.source_stage import SourceSettings, prepare_source
from fewshot.models.tagging.tau import choose_tau
from fewshot.text.sentences import Sentence
from fewshot.training.classification import ClassificationModule
from fewshot.training.trainer import fit

Input = tuple[Sentence, int]  # a sentence, and the position of its corpus
Example = tuple[Input, Tensor]  # with its words' tags


class SourceLoraSettings(SourceSettings):
    """See conf/model/source_lora.yaml."""

    scheme: Literal["bio"]
    rank: PositiveInt
    depth: PositiveInt | None
    frozen_layers: NonNegativeInt
    dropout: Fraction
    warmup: Fraction
    batch_tokens: PositiveInt


class SourceLora(SequenceTagger):
    """After training it tags a sentence of the source with its own corpus's types, and any other with the first's."""

    settings: SourceLoraSettings
    uses_lightning = True
    trains_encoder = True
    is_source_stage = True

    @property
    def corpora(self) -> dict[str, list[str]]:
        """Each corpus's types."""
        return self.encoder.source.get("corpora") or {"": self.classes}

    def _build(self) -> None:
        corpus_of_type = {name: position for position, types in enumerate(self.corpora.values()) for name in types}
        self.head = SourceHead(self.encoder.size, [corpus_of_type.get(tag[2:], 0) for tag in self.tags[1:]])

    def forward(self, inputs: Sequence[Input]) -> Tensor:
        """[words of all the sentences, tags]: logits."""
        sentences = [sentence for sentence, _ in inputs]
        vectors = torch.cat(self.encoder.embed_words(sentences, LAST_LAYER))
        corpora = torch.tensor([corpus for _, corpus in inputs]).repeat_interleave(torch.tensor(lengths_of(sentences)))
        return self.head(vectors, corpora.to(vectors.device))

    def emissions(self, sentences: Sequence[Sentence], corpus: int = 0) -> Tensor:
        """The logits of one corpus's head."""
        return self([(sentence, corpus) for sentence in sentences])

    def lightning_module(self, seed: int = 0) -> ClassificationModule:
        """The LightningModule that trains this model."""
        optimisation = replace(self.settings.optimisation(), warmup=self.settings.warmup, keep_best_epoch=False)
        return ClassificationModule(self, len(self.tags), optimisation, seed=seed)

    def _fit(self, data: TrainingData) -> None:
        settings, encoder = self.settings, self.encoder
        start_adapter(
            encoder,
            rank=settings.rank,
            depth=settings.depth,
            frozen_layers=settings.frozen_layers,
            dropout=settings.dropout,
        )
        corpora = {name: classes_of(part) for name, part in _by_corpus(data.support).items()}
        data = prepare_source(encoder, data, settings)
        encoder.source |= {"corpora": {name: types for name, types in corpora.items() if types}, "tags": self.tags}
        self._build()  # only now are the corpora known

        train, dev = self._examples(data.support), self._examples(data.dev)
        datamodule = BucketedDataModule(train, dev, batch_tokens=settings.batch_tokens, seed=data.seed)
        fit(self.lightning_module(data.seed), datamodule, data.trainer_options)
        finish_adapter(encoder, self.head.state_dict())

        supports = _by_corpus(data.support)
        targets = [
            replace(data, support=supports[name], dev=dev_part, classes=corpora[name])
            for name, dev_part in _by_corpus(data.dev).items()
            if classes_of(supports.get(name, []))
        ]
        if targets:
            encoder.source["tau"] = choose_tau(encoder, targets, "io")

    def _examples(self, documents: Sequence[Document]) -> list[tuple[Example, int]]:
        """Each sentence as a training example, with its length in tokens."""
        examples = []
        for name, part in _by_corpus(documents).items():
            tagged = tagged_sentences(
                keep_types(part, self.corpora.get(name, self.classes)), self.classes, self.settings.scheme
            )
            examples += [((sentence, self._position_of(name)), tags) for sentence, tags, _ in tagged]
        random.Random(0).shuffle(examples)  # so that a batch mixes the corpora
        lengths = count_tokens(self.encoder, [sentence for (sentence, _), _ in examples])
        return list(zip(examples, lengths, strict=True))

    def _position_of(self, corpus: str) -> int:
        return list(self.corpora).index(corpus) if corpus in self.corpora else 0

    def _predict(self, documents: Sequence[Document]) -> list[Prediction]:
        predictions: dict[int, Prediction] = {}
        for name, part in _by_corpus(documents).items():
            decode = partial(self._decode_as, corpus=self._position_of(name))
            predictions.update(zip(map(id, part), self._tag_documents(part, decode), strict=True))
        return [predictions[id(document)] for document in documents]

    def _decode_as(self, sentences: Sequence[Sentence], corpus: int) -> list[list[TokenSpan]]:
        return self._best_entities(self.emissions(sentences, corpus), lengths_of(sentences))


def _by_corpus(documents: Sequence[Document]) -> dict[str, list[Document]]:
    """In the order of the corpora's names."""
    parts = defaultdict(list)
    for document in documents:
        parts[corpus_of(document)].append(document)
    return dict(sorted(parts.items()))
