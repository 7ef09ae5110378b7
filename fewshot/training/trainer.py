"""The one place where a Lightning Trainer is built."""

import logging
import signal
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from hydra.utils import instantiate
from pytorch_lightning import LightningDataModule, Trainer
from pytorch_lightning.callbacks import Checkpoint
from pytorch_lightning.plugins import TorchCheckpointIO
from pytorch_lightning.utilities.exceptions import SIGTERMException

from fewshot.storage import atomic
from fewshot.training.base import ShardedModule
from fewshot.training.callbacks import QuietProgress, ResumeCheckpoint
from fewshot.training.cluster import cluster_environment
from fewshot.training.options import TrainerOptions, callback_configs

_DEFAULT_KEYS = {
    "logger": False,
    "log_every_n_steps": 1,
    "num_sanity_val_steps": 0,
    "enable_model_summary": False,
    "enable_progress_bar": False,
}


def fit(module: ShardedModule, datamodule: LightningDataModule, options: TrainerOptions) -> None:
    """Train the module's model in place, and leave it ready for inference."""
    if options.trainer:
        options.trainer.fit(module, datamodule)
    else:
        _fit_with_our_trainer(module, datamodule, options)
    module.zero_grad()
    module.model.finish()


def build_trainer(keys: Mapping[str, Any], resume_file: Path | None = None, *, checkpoints: bool = True) -> Trainer:
    """A quiet Trainer that writes nothing unless `keys` ask for it. Its callbacks are made anew from their configs."""
    configs = callback_configs(keys)
    callbacks = [QuietProgress(), *(instantiate(config, _convert_="all") for config in configs)]
    if resume_file:
        callbacks.append(ResumeCheckpoint(resume_file))
    if not checkpoints:
        keys = {**keys, "enable_checkpointing": False}
        callbacks = [callback for callback in callbacks if not isinstance(callback, Checkpoint)]
    has_checkpoints = any(isinstance(callback, Checkpoint) for callback in callbacks)
    plugins = [_AtomicCheckpointIO(), cluster_environment()]
    arguments: dict[str, Any] = {**_DEFAULT_KEYS, "enable_checkpointing": has_checkpoints, **keys}
    arguments |= {"callbacks": callbacks, "plugins": plugins}
    return Trainer(**arguments)


@contextmanager
def quiet_lightning() -> Iterator[None]:
    """Without Lightning's banners, and its advice on workers and loggers, which does not apply."""
    loggers = [logging.getLogger(name) for name in ("pytorch_lightning", "lightning_fabric")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def _fit_with_our_trainer(module: ShardedModule, datamodule: LightningDataModule, options: TrainerOptions) -> None:
    encoder = module.model.encoder
    model_keys = {
        "max_epochs": module.optimisation.epochs,
        "gradient_clip_val": module.optimisation.clip,
        "precision": encoder.hardware.training_precision if encoder.trainable else "32-true",
        **encoder.hardware.trainer_keys,
    }
    resume_from = options.resume_file if options.resume_file and options.resume_file.is_file() else None
    keys = {**model_keys, **options.keys, "accelerator": encoder.hardware.device_type}  # which has heeded the user's
    with quiet_lightning():
        trainer = build_trainer(keys, options.resume_file, checkpoints=options.checkpoints)
        try:
            trainer.fit(module, datamodule, ckpt_path=resume_from)
        except SIGTERMException:  # which would end the process with the status of success
            sys.exit(128 + signal.SIGTERM)
    module.trainer = None  # the two refer to each other, which would keep the optimiser's state in memory


class _AtomicCheckpointIO(TorchCheckpointIO):
    """Lightning's own goes by way of the system's temporary folder, and a kill may leave it half copied."""

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None) -> None:
        with atomic(Path(path)) as draft, draft.open("wb") as file:
            torch.save(checkpoint, file)  # given a path, torch would not say that the disk is full
