"""Our own Lightning callbacks."""

import copy
import math
from pathlib import Path
from typing import Any

from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.callbacks import ModelCheckpoint

from fewshot.progress import progress


class RestoreBestEpoch(Callback):
    """Training ends with the weights whose validation loss was lowest. They are held in memory, so no file is left."""

    def __init__(self) -> None:
        self.best_loss = math.inf
        self.best_weights: dict[str, Any] | None = None

    def on_validation_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        loss = float(trainer.callback_metrics.get("val_loss", math.inf))
        if loss < self.best_loss and not trainer.sanity_checking:
            self.best_loss = loss
            self.best_weights = copy.deepcopy(pl_module.state_dict())

    def on_fit_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if self.best_weights is not None:
            pl_module.load_state_dict(self.best_weights)

    def state_dict(self) -> dict[str, Any]:
        return {"loss": self.best_loss, "weights": self.best_weights}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.best_loss, self.best_weights = state_dict["loss"], state_dict["weights"]


class ResumeCheckpoint(ModelCheckpoint):
    """Writes one file after each epoch. It is a class of its own so that a user's ModelCheckpoint may run beside it."""

    def __init__(self, path: Path) -> None:
        super().__init__(path.parent, path.stem, enable_version_counter=False, save_on_train_epoch_end=True)


class QuietProgress(Callback):
    """One bar for the whole run, which appears only if that takes a while."""

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self.bar = progress(None, "Training", "step", int(trainer.estimated_stepping_batches))
        self.bar.disable = not trainer.is_global_zero

    def on_train_batch_end(self, trainer: Trainer, *_: Any, **__: Any) -> None:
        self.bar.update(trainer.global_step - self.bar.n)

    def on_train_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self.bar.close()
