"""Which device a job uses."""

import os
import socket
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout

from fewshot.encoders.hardware import Hardware, choose_hardware, find_device
from fewshot.errors import FewshotError


@contextmanager
def job_hardware(
    precision: str, sweep: Path | None, trainer_keys: Mapping[str, Any] | None = None, *, device: str = "auto"
) -> Iterator[Hardware]:
    """Unless `device` names one GPU, a rank takes its own, and the workers of a sweep take one each."""
    trainer_keys = trainer_keys or {}
    device = job_device(device, trainer_keys)
    if device != "cuda":
        yield choose_hardware(precision, device)
        return
    gpu_count, chosen_gpus = torch.cuda.device_count(), trainer_keys.get("devices")
    if gpu_count > 1 and sweep and not chosen_gpus:
        with free_slot(sweep / ".gpus", gpu_count) as gpu:
            yield choose_hardware(precision, f"cuda:{gpu}")
        return
    local_rank = int(os.environ.get("LOCAL_RANK") or os.environ.get("SLURM_LOCALID") or 0)
    gpu = chosen_gpus[local_rank] if isinstance(chosen_gpus, list) else local_rank % gpu_count
    yield choose_hardware(precision, f"cuda:{gpu}")


def job_device(device: str, trainer_keys: Mapping[str, Any]) -> str:
    """cpu, mps, cuda or cuda:N. Either `device` or `trainer.accelerator` may say which; if both do, they must agree."""
    accelerator = str(trainer_keys.get("accelerator", "auto"))
    if accelerator == "gpu":  # Lightning's word for either
        accelerator = "mps" if torch.backends.mps.is_available() else "cuda"
    if device == "auto":
        found = find_device(accelerator, "trainer.accelerator")
        is_distributed = trainer_keys.get("strategy", "auto") != "auto" or trainer_keys.get("devices", 1) != 1
        if found == "mps" and accelerator == "auto" and is_distributed:
            return "cpu"  # there is no DDP on an Apple GPU
        return found
    device_type, _, gpu = device.partition(":")
    if accelerator not in ("auto", device_type):
        raise FewshotError(f"device={device} and trainer.accelerator={accelerator} disagree; remove one of them.")
    if gpu and "devices" in trainer_keys:
        raise FewshotError(f"device={device} and trainer.devices both choose the GPUs; set device=cuda, or remove one.")
    return find_device(device)


@contextmanager
def free_slot(folder: Path, slots: int) -> Iterator[int]:
    """Hold one of this machine's numbered slots, waiting until another worker frees one."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Slurm gives each of its jobs on a machine other GPUs, under the same numbers.
    owner = f"{socket.gethostname()}-{os.environ.get('SLURM_JOB_ID', 'local')}"
    locks = [FileLock(folder / f"{owner}-{slot}.lock", mode=0o600) for slot in range(slots)]
    while True:
        for slot, lock in enumerate(locks):
            try:
                held = lock.acquire(blocking=False)
            except Timeout:
                continue
            with held:
                yield slot
            return
        time.sleep(0.5)
