"""What our LightningModules share: the optimiser, the logging, and a batch that any number of ranks divide."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar

import torch
from pytorch_lightning import Callback, LightningModule
from torch import Tensor, nn
from torchmetrics import Metric

from fewshot.data.datamodules import epoch_randomness
from fewshot.training.callbacks import RestoreBestEpoch
from fewshot.training.options import Optimisation

Item = TypeVar("Item")


class ShardedModule(LightningModule, ABC):
    """Trains a plain model. Each rank works on its shard of one global batch, so any number give the same weights.

    It logs `loss` and `train_METRIC` and, with a development set, `val_loss` and `val_METRIC`.

    Args:
        model: Any module with an `encoder`, which is trained too if it is trainable.
        metric: Updated by `shard_loss`, and logged under `metric_name`.
        seed: Of the dropout.
    """

    def __init__(self, model: Any, optimisation: Optimisation, metric: Metric, metric_name: str, seed: int) -> None:
        super().__init__()
        self.encoder_network = model.encoder.network if model.encoder.trainable else None
        self.model = model
        self.optimisation = optimisation
        self.train_metric = metric
        self.val_metric = metric.clone()
        self.metric_name = metric_name
        self.seed = seed

    @abstractmethod
    def shard_loss(self, batch: Any, metric: Metric) -> Tensor:
        """This rank's part of the batch's loss; the ranks' parts add up to the whole."""

    def shard(self, items: Sequence[Item]) -> tuple[Sequence[Item], int]:
        """This rank's items and their weight. A rank left without any repeats one at weight 0, to stay in step."""
        shard = items[self.global_rank :: self.trainer.world_size]
        return (shard, 1) if shard else (items[:1], 0)

    def training_step(self, batch: Any, batch_idx: int) -> Tensor:
        """The loss, scaled for DDP, which averages the ranks' gradients."""
        loss = self.shard_loss(batch, self.train_metric) * self.trainer.world_size
        self.log("loss", loss, on_step=True, on_epoch=True, batch_size=1, sync_dist=True)
        self.log(f"train_{self.metric_name}", self.train_metric, on_step=False, on_epoch=True, batch_size=1)
        return loss

    def validation_step(self, batch: Any, batch_idx: int) -> None:
        """The same loss and metric, on the development set."""
        loss = self.shard_loss(batch, self.val_metric) * self.trainer.world_size
        self.log("val_loss", loss, batch_size=1, sync_dist=True)
        self.log(f"val_{self.metric_name}", self.val_metric, batch_size=1)

    def configure_optimizers(self) -> Any:
        """AdamW or SGD, with or without linear decay."""
        optimizer: torch.optim.Optimizer
        if self.optimisation.optimizer == "sgd":
            optimizer = torch.optim.SGD(self.parameters(), self.optimisation.lr)
        else:
            fused = self.trainer.precision == "32-true"  # Lightning cannot clip for a fused one in mixed precision
            optimizer = torch.optim.AdamW(self.parameters(), self.optimisation.lr, fused=fused)
        if not self.optimisation.linear_decay:
            return optimizer
        steps = max(self.trainer.estimated_stepping_batches, 1)
        warmup_steps = max(self.optimisation.warmup * steps, 1)

        def lr_factor(step: int) -> float:
            return min((step + 1) / warmup_steps, 1) * max(0, 1 - step / steps)

        scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, lr_factor)
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": scheduler, "interval": "step"}}

    def configure_callbacks(self) -> list[Callback]:
        """Callbacks that are part of the method, whichever Trainer runs it."""
        return [RestoreBestEpoch()] if self.optimisation.keep_best_epoch else []

    def on_fit_start(self) -> None:
        """`from_pretrained` leaves dropout off, and so would Lightning."""
        self.train()
        if self.trainer.precision == "bf16-mixed":  # autocast would cast each frozen weight again in every step
            for layer in self.modules():
                if isinstance(layer, nn.Linear) and not layer.weight.requires_grad:
                    layer.bfloat16()

    def on_train_epoch_start(self) -> None:
        """Each rank draws its own dropout."""
        dropout_seed, _ = epoch_randomness(self.seed, self.current_epoch)
        torch.manual_seed(dropout_seed + self.global_rank)

    def on_train_epoch_end(self) -> None:
        """Stop once the support is fitted."""
        if self.trainer.callback_metrics.get("loss_epoch", torch.inf) < self.optimisation.stop_at_loss:
            self.trainer.should_stop = True

    def transfer_batch_to_device(self, batch: Any, device: torch.device, dataloader_idx: int) -> Any:
        """A batch holds text; the encoder puts its tensors on the device."""
        return batch
