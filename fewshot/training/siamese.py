"""Training of a Siamese network on every pair of examples in a batch."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.distributed.nn.functional import all_reduce
from torch.nn import functional as F
from torchmetrics import Metric
from torchmetrics.classification import BinaryAccuracy

from fewshot.training.base import ShardedModule
from fewshot.training.options import Optimisation


class SiameseModule(ShardedModule):
    """A batch is a list of (input, class index). Each example passes through the network once.

    `model(inputs)` embeds examples, and `model.pair_logits(embeddings)` scores all their pairs. Its metric is
    `pair_accuracy`: how often a pair is rightly called same or different.
    """

    def __init__(self, model: Any, optimisation: Optimisation, *, seed: int = 0) -> None:
        super().__init__(model, optimisation, BinaryAccuracy(validate_args=False), "pair_accuracy", seed)

    def shard_loss(self, batch: Sequence[tuple[Tensor, int]], metric: Metric) -> Tensor:
        """Mean binary cross-entropy over the unique pairs, which are the Gram matrix's upper triangle."""
        embeddings = self._embed_on_all_ranks([inputs for inputs, _ in batch])
        labels = torch.tensor([label for _, label in batch], device=self.device)
        is_unique_pair = torch.ones(len(batch), len(batch), dtype=torch.bool, device=self.device).triu(1)
        logits = self.model.pair_logits(embeddings)[is_unique_pair]
        is_same_class = (labels[:, None] == labels)[is_unique_pair]
        metric.update(logits > 0, is_same_class)
        loss = F.binary_cross_entropy_with_logits(logits, is_same_class.float(), reduction="sum")
        return loss / max(len(logits), 1) / self.trainer.world_size

    def _embed_on_all_ranks(self, inputs: list[Tensor]) -> Tensor:
        """[examples, size], gathered with their gradients, or the pairs across ranks would be lost."""
        rows, weight = self.shard(range(len(inputs)))
        shard_embeddings = weight * self.model([inputs[row] for row in rows]).float()
        embeddings = shard_embeddings.new_zeros(len(inputs), shard_embeddings.shape[1])
        embeddings[list(rows)] = shard_embeddings
        return all_reduce(embeddings) if self.trainer.world_size > 1 else embeddings
