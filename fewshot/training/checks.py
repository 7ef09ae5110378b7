"""The `trainer.*` keys are checked before any work is done."""

import inspect
import os
from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict, NonNegativeInt, PositiveInt
from pytorch_lightning import Trainer

from fewshot.config.settings import Settings
from fewshot.encoders.devices import job_device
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


def ranks_to_start(keys: Mapping[str, Any], device: str = "auto") -> int:
    """How many processes this machine must start for the job: 0 if it runs in this one. Refuses what cannot work."""
    if unknown := keys.keys() - _KEYS:
        raise FewshotError(f"trainer.{min(unknown)} is not a key that can be given to Lightning's Trainer.")
    strategy = keys.get("strategy", "auto")
    if strategy not in _STRATEGIES:
        raise FewshotError("trainer.strategy must be auto or ddp.")
    nodes = _Counts.parse(keys, "trainer.").num_nodes
    accelerator = job_device(device, keys).partition(":")[0]
    devices = _count_devices(keys, accelerator)
    if ranks.scheduled():
        _check_started_ranks(devices, nodes)
        return 0
    if nodes > 1 and not os.environ.keys() >= {"MASTER_ADDR", "MASTER_PORT", "NODE_RANK"}:
        raise FewshotError(
            "trainer.num_nodes needs one Slurm task for each rank, or MASTER_ADDR, MASTER_PORT and NODE_RANK set."
        )
    return devices if devices * nodes > 1 or strategy != "auto" else 0


def _count_devices(keys: Mapping[str, Any], accelerator: str) -> int:
    """Lightning is the judge of its own keys. It has seen no text yet, so its message is safe to show."""
    try:
        with quiet_lightning():
            return build_trainer({"devices": 1, **keys, "accelerator": accelerator}).num_devices
    except Exception as error:
        chosen = " ".join(f"trainer.{key}={value}" for key, value in keys.items())
        message = f"Lightning cannot run with {chosen}: {' '.join(str(error).split())}"
        if ranks.slurm_tasks() and accelerator == "cuda":
            message += " Each task must see all of its node's GPUs: use --gpus-per-node, not --gpus-per-task."
        raise FewshotError(message) from None


def _check_started_ranks(devices: int, nodes: int) -> None:
    """Slurm or torchrun must have started `devices` processes on each of `nodes` machines."""
    started = ranks.scheduled()
    if not ranks.slurm_tasks():
        if started != devices * nodes:
            raise FewshotError(
                f"{started} tasks were started, so trainer.devices × trainer.num_nodes must equal that; "
                f"change them, or give torchrun --nnodes={nodes} --nproc-per-node={devices}."
            )
        return

    step_nodes = int(os.environ.get("SLURM_STEP_NUM_NODES", nodes))
    is_even = "," not in os.environ.get("SLURM_STEP_TASKS_PER_NODE", "")  # 2(x3) is even, and 2(x2),1 is not
    if started == devices * nodes and step_nodes == nodes and is_even:
        return
    remedy = f"give srun --nodes={nodes} --ntasks={devices * nodes} --ntasks-per-node={devices}"
    if is_even and started % step_nodes == 0:
        remedy += f", or set trainer=ddp trainer.devices={started // step_nodes} trainer.num_nodes={step_nodes}"
    raise FewshotError(f"{started} tasks were started, which do not fit this job's ranks; {remedy}.")
