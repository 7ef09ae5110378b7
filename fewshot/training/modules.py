"""What every trained model shares: Lightning's loop, and a batch that any number of ranks divide among them."""

import logging
import random
import signal
import sys
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.utilities.exceptions import SIGTERMException
from torch import Tensor

from fewshot.encoders.windows import even_cuts
from fewshot.models.base import Lesson, Model
from fewshot.progress import progress

for _name in ("pytorch_lightning", "lightning_fabric"):
    logging.getLogger(_name).setLevel(logging.ERROR)


class Trained(Model, LightningModule):
    """Every rank draws the same batch and works on its share, so the weights do not depend on the number of ranks."""

    def __init__(self, *, epochs: int, batch_size: int, lr: float, clip: float, **shared: Any) -> None:
        super().__init__(**shared)
        self.epochs, self.batch_size, self.lr, self.clip = epochs, batch_size, lr, clip

    def loss(self, batch: Sequence[Any]) -> Tensor:
        """This rank's part of the batch's loss: the parts add up to the whole."""
        raise NotImplementedError

    def share(self, batch: Sequence[Any]) -> tuple[Sequence[Any], int]:
        """This rank's examples and their weight. A rank left without any repeats one at weight 0, to stay in step."""
        own = batch[self.trainer.global_rank :: self.trainer.world_size]
        return (own, 1) if own else (batch[:1], 0)

    def optimise(self, examples: Sequence[Any], lesson: Lesson, callbacks: Sequence[Callback] = ()) -> None:
        settings = {
            "max_epochs": self.epochs,
            "devices": 1,
            "logger": False,
            "log_every_n_steps": 1,
            "gradient_clip_val": self.clip,
            "enable_checkpointing": False,
            "enable_model_summary": False,
            "enable_progress_bar": False,
            "use_distributed_sampler": False,
            "precision": self.encoder.hardware.training_precision if self.tunes_encoder else "32-true",
            **self.encoder.hardware.trainer_keys,
            **lesson.trainer,
        }
        resume = lesson.resume_file if lesson.resume_file and lesson.resume_file.is_file() else None
        self.train()  # `from_pretrained` leaves dropout off, and so would Lightning
        with warnings.catch_warnings(action="ignore"):  # Lightning's advice on workers and loggers does not apply
            trainer = Trainer(**settings, callbacks=[_Progress(), *callbacks])
            try:
                trainer.fit(self, _Batches(examples, self.batch_size, lesson.seed, trainer), ckpt_path=resume)
            except SIGTERMException:  # which would end the process with the status of success
                sys.exit(128 + signal.SIGTERM)
        self.trainer = None  # it holds the optimiser's state and the training text
        self.zero_grad()
        self.cpu().eval()

    def training_step(self, batch: Sequence[Any], batch_index: int) -> Tensor:
        loss = self.loss(batch) * self.trainer.world_size  # DDP averages the ranks' gradients
        self.log("loss", loss, batch_size=1, on_step=True, on_epoch=True, sync_dist=True)
        return loss

    def transfer_batch_to_device(self, batch: Any, device: torch.device, dataloader_idx: int) -> Any:
        return batch  # a batch is documents; the encoder puts their tensors on the device

    def configure_optimizers(self) -> Any:
        # Lightning cannot clip for a fused optimiser under mixed precision.
        return torch.optim.AdamW(self.parameters(), self.lr, fused=self.trainer.precision == "32-true")


class _Batches:
    """Each epoch's order and dropout follow from its number, so a resumed run continues as an unbroken one."""

    def __init__(self, examples: Sequence[Any], size: int, seed: int, trainer: Trainer) -> None:
        self.examples, self.cuts, self.seed, self.trainer = examples, even_cuts(len(examples), size), seed, trainer

    def __len__(self) -> int:
        return len(self.cuts)

    def __iter__(self) -> Iterator[list[Any]]:
        generator = random.Random(f"{self.seed} {self.trainer.current_epoch}")
        torch.manual_seed(generator.getrandbits(32) + self.trainer.global_rank)
        shuffled = generator.sample(list(self.examples), len(self.examples))
        yield from (shuffled[start:end] for start, end in self.cuts)


class _Progress(Callback):
    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self.bar = progress(None, "Training", "step", int(trainer.estimated_stepping_batches))
        self.bar.disable = not trainer.is_global_zero

    def on_train_batch_end(self, trainer: Trainer, *_: Any, **__: Any) -> None:
        self.bar.update(trainer.global_step - self.bar.n)

    def on_train_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self.bar.close()
