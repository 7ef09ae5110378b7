"""Episodic training: each step is a small few-shot tagging task."""

from typing import Any, NamedTuple

from torch import Tensor
from torchmetrics import Metric
from torchmetrics.classification import BinaryAccuracy

from fewshot.data.datamodules import SourceEpisode
from fewshot.text.sentences import sentences_of
from fewshot.training.base import ShardedModule
from fewshot.training.options import Optimisation


class EpisodeOutput(NamedTuple):
    """What `model(episode)` returns."""

    loss: Tensor  # summed over the words of the queries
    is_right: Tensor  # [words]: whether the best tag is the gold one


class EpisodicModule(ShardedModule):
    """A batch is one episode, and the ranks divide its queries. Its metric is `accuracy`, over their words."""

    def __init__(self, model: Any, optimisation: Optimisation, *, seed: int = 0) -> None:
        super().__init__(model, optimisation, BinaryAccuracy(validate_args=False), "accuracy", seed)

    def shard_loss(self, batch: SourceEpisode, metric: Metric) -> Tensor:
        """The mean is over the query words of all ranks."""
        queries, weight = self.shard(batch.queries)
        loss, is_right = self.model(batch._replace(queries=list(queries)))
        if weight:
            metric.update(is_right, is_right.new_ones(len(is_right)))
        words = sum(len(sentence.words) for query in batch.queries for sentence in sentences_of(query))
        return weight * loss / words
