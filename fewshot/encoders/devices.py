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

from fewshot.encoders.hardware import Hardware, choose_hardware


@contextmanager
def job_hardware(
    precision: str, sweep: Path | None, trainer_keys: Mapping[str, Any] | None = None
) -> Iterator[Hardware]:
    """A rank takes its own GPU, and the workers of a local sweep take one each. Slurm hands out its own."""
    trainer_keys = trainer_keys or {}
    accelerator, devices = trainer_keys.get("accelerator", "auto"), trainer_keys.get("devices")
    gpus = torch.cuda.device_count() if accelerator != "cpu" else 0
    if gpus > 1 and sweep and not devices and "SLURM_JOB_ID" not in os.environ:
        with free_slot(sweep / ".gpus", gpus) as gpu:
            yield choose_hardware(precision, accelerator, gpu)
        return
    rank = int(os.environ.get("LOCAL_RANK") or os.environ.get("SLURM_LOCALID") or 0)
    gpu = devices[rank] if isinstance(devices, list) else rank % max(gpus, 1)
    yield choose_hardware(precision, accelerator, gpu)


@contextmanager
def free_slot(folder: Path, slots: int) -> Iterator[int]:
    """Hold one of this machine's numbered slots, waiting until another worker frees one."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    locks = [FileLock(folder / f"{socket.gethostname()}-{slot}.lock", mode=0o600) for slot in range(slots)]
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
