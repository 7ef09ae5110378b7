"""Trains pair-wise embedding and the table of abstract transitions together, by CRF loss on source episodes."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.models.base import Lesson
from fewshot.models.tagging.base import Tagged
from fewshot.models.tagging.protonet_pd import (
    PairedProtoNet,
    copied_chain,
    pair_reader,
    paired_emissions,
    untrained_scores,
)
from fewshot.models.tagging.source_protonet import Episodic, SourceEpisode


class SourcePairedProtoNet(PairedProtoNet, Episodic):
    def __init__(self, *, table_pace: float, **shared: Any) -> None:
        super().__init__(**shared)
        self.table_pace = table_pace

    def build(self) -> None:
        super().build()
        self.table = nn.Parameter(untrained_scores(self.encoder) / self.table_pace)

    def learn(self, lesson: Lesson) -> None:
        few_shots = self.train_on_episodes(lesson)
        self.encoder.source["pd_scores"] = (self.table * self.table_pace).tolist()
        super().learn(few_shots)

    def episode_loss(self, episode: SourceEpisode, queries: Sequence[Tagged]) -> Tensor:
        # Under Adam, multiplying the table by a constant multiplies its learning rate.
        scores = self.table * self.table_pace
        windows = pair_reader(self.encoder).pieces.word_windows([s.sentence for s in episode.support], paired=True)
        members = F.one_hot(torch.cat([example.tags for example in episode.support]), len(episode.tags))
        chain, losses = copied_chain(scores, episode.tags), []
        for query in queries:
            emissions = paired_emissions(self.encoder, query.sentence, windows, members, scores)
            learnable = bool(members.any(0)[query.tags].all())  # a tag that the support lacks cannot be chosen
            losses.append(learnable * chain.negative_log_likelihood(emissions, query.tags.to(self.device)))
        return torch.stack(losses).sum()
