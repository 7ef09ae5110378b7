"""The `trainer.*` keys: checked before any work is done, then passed to Lightning."""

import inspect
import os
import warnings
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Trainer
from pytorch_lightning.plugins import TorchCheckpointIO
from pytorch_lightning.plugins.environments import LightningEnvironment

from fewshot.data.protocol import check_count
from fewshot.errors import FewshotError
from fewshot.storage import atomic
from fewshot.training import ranks

_KEYS = inspect.signature(Trainer).parameters.keys() - {"callbacks", "plugins"}
# The others shard the weights, or train in processes whose model never comes back whole.
_STRATEGIES = ("auto", "ddp", "ddp_find_unused_parameters_true", "ddp_find_unused_parameters_false")


def trainer_settings(config: dict[str, Any], folder: Path) -> dict[str, Any]:
    # Left to itself, Lightning takes any Slurm allocation for a multi-task one.
    plugins = [_WholeCheckpoints(), *([] if ranks.scheduled() else [LightningEnvironment()])]
    return {"default_root_dir": folder, "plugins": plugins} | _chosen(config)


def ranks_to_start(config: dict[str, Any]) -> int:
    """How many processes this machine must start for the job: 0 if it runs in this one. Refuses what cannot work."""
    keys = _chosen(config)
    if unknown := keys.keys() - _KEYS:
        raise FewshotError(f"trainer.{min(unknown)} is not a key that can be given to Lightning's Trainer.")
    if keys.get("strategy", "auto") not in _STRATEGIES:
        raise FewshotError("trainer.strategy must be auto or ddp.")
    check_count("trainer.max_epochs", keys.get("max_epochs", 0), 0)
    check_count("trainer.num_nodes", nodes := keys.get("num_nodes", 1), 1)
    devices = _rehearsal(keys).num_devices
    if started := ranks.scheduled():
        if started != devices * nodes:
            raise FewshotError(f"{started} tasks were started, so trainer.devices × trainer.num_nodes must equal that.")
        return 0
    if nodes > 1 and not os.environ.keys() >= {"MASTER_ADDR", "MASTER_PORT", "NODE_RANK"}:
        raise FewshotError(
            "trainer.num_nodes needs one Slurm task for each rank, or MASTER_ADDR, MASTER_PORT and NODE_RANK set."
        )
    return devices if devices * nodes > 1 or keys.get("strategy", "auto") != "auto" else 0


def _chosen(config: dict[str, Any]) -> dict[str, Any]:
    """A null leaves a key to the model."""
    return {key: value for key, value in config["trainer"].items() if value is not None}


def _rehearsal(keys: dict[str, Any]) -> Trainer:
    """Lightning is the judge of its own keys. It has seen no text yet, so its message is safe to show."""
    defaults: Any = {"accelerator": "cuda" if torch.cuda.is_available() else "cpu", "devices": 1, "logger": False}
    try:
        with warnings.catch_warnings(action="ignore"):
            return Trainer(**defaults | keys, plugins=[LightningEnvironment()])
    except Exception as error:
        chosen = " ".join(f"trainer.{key}={value}" for key, value in keys.items())
        raise FewshotError(f"Lightning cannot run with {chosen}: {' '.join(str(error).split())}") from None


class _WholeCheckpoints(TorchCheckpointIO):
    """Lightning's own goes by way of the system's temporary folder, and a kill may leave it half copied."""

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None) -> None:
        with atomic(Path(path)) as draft:
            torch.save(checkpoint, draft)
