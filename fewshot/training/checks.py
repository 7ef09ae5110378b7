"""The `trainer.*` keys are checked before any work is done."""

import inspect
import os
from collections.abc import Mapping
from typing import Any

import torch
from pydantic import ConfigDict, NonNegativeInt, PositiveInt
from pytorch_lightning import Trainer

from fewshot.config.settings import Settings
from fewshot.errors import FewshotError
from fewshot.training import ranks
from fewshot.training.trainer import build_trainer, quiet_lightning

_KEYS = inspect.signature(Trainer).parameters.keys() - {"plugins"}
# The others shard the weights, or train in processes whose model never comes back whole.
_STRATEGIES = ("auto", "ddp", "ddp_find_unused_parameters_true", "ddp_find_unused_parameters_false")


class _Counts(Settings):
    """The keys whose mistakes Lightning finds late, or not at all."""

    model_config = ConfigDict(extra="ignore")

    max_epochs: NonNegativeInt = 1
    num_nodes: PositiveInt = 1


def ranks_to_start(keys: Mapping[str, Any]) -> int:
    """How many processes this machine must start for the job: 0 if it runs in this one. Refuses what cannot work."""
    if unknown := keys.keys() - _KEYS:
        raise FewshotError(f"trainer.{min(unknown)} is not a key that can be given to Lightning's Trainer.")
    strategy = keys.get("strategy", "auto")
    if strategy not in _STRATEGIES:
        raise FewshotError("trainer.strategy must be auto or ddp.")
    nodes = _Counts.parse(keys, "trainer.").num_nodes
    devices = _count_devices(keys)
    if started := ranks.scheduled():
        if started != devices * nodes:
            raise FewshotError(f"{started} tasks were started, so trainer.devices × trainer.num_nodes must equal that.")
        return 0
    if nodes > 1 and not os.environ.keys() >= {"MASTER_ADDR", "MASTER_PORT", "NODE_RANK"}:
        raise FewshotError(
            "trainer.num_nodes needs one Slurm task for each rank, or MASTER_ADDR, MASTER_PORT and NODE_RANK set."
        )
    return devices if devices * nodes > 1 or strategy != "auto" else 0


def _count_devices(keys: Mapping[str, Any]) -> int:
    """Lightning is the judge of its own keys. It has seen no text yet, so its message is safe to show."""
    defaults = {"accelerator": "cuda" if torch.cuda.is_available() else "cpu", "devices": 1}
    try:
        with quiet_lightning():
            return build_trainer({**defaults, **keys}).num_devices
    except Exception as error:
        chosen = " ".join(f"trainer.{key}={value}" for key, value in keys.items())
        raise FewshotError(f"Lightning cannot run with {chosen}: {' '.join(str(error).split())}") from None
