"""Cross-entropy training of a model that classifies texts, or each word of a sentence."""

from collections.abc import Sequence
from typing import Any, Literal

import torch
from torch import Tensor
from torch.nn import functional as F
from torchmetrics import Metric
from torchmetrics.classification import MulticlassF1Score

from fewshot.training.base import ShardedModule
from fewshot.training.options import Optimisation


class ClassificationModule(ShardedModule):
    """A batch is a list of (input, class indices), and `model(inputs)` gives one row of logits for each index.

    Its metric is `f1`, the macro-F1 over classes or tags.
    """

    def __init__(
        self,
        model: Any,
        classes: int,
        optimisation: Optimisation,
        *,
        reduction: Literal["mean", "sum"] = "mean",
        seed: int = 0,
    ) -> None:
        super().__init__(model, optimisation, MulticlassF1Score(classes, validate_args=False), "f1", seed)
        self.reduction = reduction

    def shard_loss(self, batch: Sequence[tuple[Any, Tensor]], metric: Metric) -> Tensor:
        """The mean is over the targets of all ranks."""
        shard, weight = self.shard(batch)
        logits = self.model([inputs for inputs, _ in shard])
        targets = torch.cat([targets for _, targets in shard]).to(self.device)
        if weight:
            metric.update(logits.argmax(1), targets)
        loss = weight * F.cross_entropy(logits, targets, reduction="sum")
        if self.reduction == "sum":
            return loss
        return loss / sum(len(targets) for _, targets in batch)
