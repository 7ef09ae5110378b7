"""Episodic training on a source corpus: each step is a small few-shot task made of its sentences."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.data.sampling import keep_types, sample_support
from fewshot.documents import Document, classes_of
from fewshot.models.base import Lesson
from fewshot.models.tagging.base import Tagged, tagged_sentences
from fewshot.models.tagging.protonet import ProtoNet, closeness, support_prototypes
from fewshot.models.tagging.source_corpus import SourceStage
from fewshot.text.tags import tag_set


class SourceEpisode(NamedTuple):
    tags: list[str]
    support: list[Tagged]
    queries: list[Tagged]


class Episodic(SourceStage):
    """A batch is one episode, and the ranks divide its queries."""

    def __init__(self, *, episodes: int, ways: int, support_shots: int, queries: int, **shared: Any) -> None:
        super().__init__(batch_size=1, **shared)
        self.episodes, self.ways, self.support_shots, self.queries = episodes, ways, support_shots, queries

    def episode_loss(self, episode: SourceEpisode, queries: Sequence[Tagged]) -> Tensor:
        """The loss summed over the words of `queries`."""
        raise NotImplementedError

    def train_on_episodes(self, lesson: Lesson) -> Lesson:
        """Returns a few-shot lesson on the source's own types, on which the stage is then scored."""
        self._holders, self._seed = _holders(lesson.support), lesson.seed
        dev = _holders(lesson.dev)
        checks = [self._episode(dev, f"dev {n}") for n in range(self.episodes // 5) if dev]
        self.optimise_on_source(range(self.episodes), checks, lesson)
        del self._holders
        return replace(lesson, support=sample_support(lesson.support, 1, lesson.seed, strict=False))

    def training_step(self, batch: Sequence[Any], batch_index: int) -> Tensor:
        episode = self._episode(self._holders, f"{self._seed} {self.current_epoch} {batch[0]}")
        return super().training_step([episode], batch_index)

    def loss(self, batch: Sequence[SourceEpisode]) -> Tensor:
        own, weight = self.share(batch[0].queries)
        return weight * self.episode_loss(batch[0], own) / sum(len(query.tags) for query in batch[0].queries)

    def _episode(self, holders: dict[str, list[Document]], seed: str) -> SourceEpisode:
        generator = random.Random(seed)
        types = generator.sample(list(holders), min(self.ways, len(holders)))
        wanted = self.support_shots + self.queries
        drawn = (d for name in types for d in generator.sample(holders[name], min(wanted, len(holders[name]))))
        pool = keep_types(list(dict.fromkeys(drawn)), types)
        support = sample_support(pool, self.support_shots, generator.getrandbits(32), strict=False)
        others = [document for document in pool if document not in support] or support
        queries = generator.sample(others, min(self.queries, len(others)))
        support_tags, query_tags = (tagged_sentences(part, types, self.scheme) for part in (support, queries))
        return SourceEpisode(tag_set(types, self.scheme), support_tags, query_tags)


class SourceProtoNet(ProtoNet, Episodic):
    def learn(self, lesson: Lesson) -> None:
        super().learn(self.train_on_episodes(lesson))

    def episode_loss(self, episode: SourceEpisode, queries: Sequence[Tagged]) -> Tensor:
        centres, penalty = support_prototypes(self.encoder, episode.support, len(episode.tags))
        scores = closeness(self.encoder, [query.sentence for query in queries], centres, penalty)
        tags = torch.cat([query.tags for query in queries]).to(self.device)
        learnable = penalty[tags] == 0  # a tag that the support lacks cannot be chosen
        return F.cross_entropy(scores[learnable], tags[learnable], reduction="sum")


def _holders(sentences: Sequence[Document]) -> dict[str, list[Document]]:
    return {name: [sentence for sentence in sentences if name in sentence.mentions] for name in classes_of(sentences)}
