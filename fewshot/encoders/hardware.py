"""Where a network runs, and in which arithmetic."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import nn

from fewshot.errors import FewshotError
from fewshot.gpu_errors import explaining_gpu_errors

_DEVICE_NAME = re.compile(r"auto|cpu|mps|cuda(:(0|[1-9][0-9]*))?")


@dataclass(frozen=True)
class Hardware:
    """A device, and the precisions that are used on it."""

    device: str  # cpu, mps or cuda:N
    precision: str  # of inference: fp32 or bf16
    training_precision: str  # of an encoder's training, in Lightning's words
    quickest_precision: str  # of those that the user allows

    @property
    def device_type(self) -> str:
        """cpu, cuda or mps, which are also Lightning's names for its accelerators."""
        return torch.device(self.device).type

    @property
    def on_gpu(self) -> bool:
        """Whether the device is a CUDA or an Apple GPU."""
        return self.device != "cpu"

    @property
    def trainer_keys(self) -> dict[str, Any]:
        """The arguments that put a Lightning Trainer on this device."""
        devices = [torch.device(self.device).index] if self.device_type == "cuda" else 1
        return {"accelerator": self.device_type, "devices": devices}

    def quickest(self) -> "Hardware":
        """For a model that is known to keep its F1 in bf16."""
        return replace(self, precision=self.quickest_precision)

    def training_quickest(self) -> "Hardware":
        """For training whose products are large enough that bf16 pays on a CPU too."""
        return replace(self, training_precision="bf16-mixed") if self.quickest_precision == "bf16" else self

    def accelerate(self, network: Any) -> Any:
        """The network, changed in place for inference alone."""
        network.eval().requires_grad_(False)
        if self.precision == "bf16":
            # Only the products: sums and normalisation stay in fp32, where rounding would add up over the layers.
            for layer in network.modules():
                if isinstance(layer, nn.Linear):
                    layer.bfloat16()
        with explaining_gpu_errors():
            return network.to(self.device)

    @contextmanager
    def seeded(self, seed: int) -> Iterator[None]:
        """Seed torch for this block, and then give the caller's random state back."""
        # Reading a GPU's state starts its driver, which may be the very thing that device=cpu is meant to avoid.
        gpus_in_use = self.on_gpu or torch.cuda.is_initialized()
        gpus = range(torch.accelerator.device_count()) if gpus_in_use else []
        with explaining_gpu_errors(), torch.random.fork_rng(gpus):
            torch.manual_seed(seed)
            yield


def choose_hardware(precision: str = "auto", device: str = "auto") -> Hardware:
    """Under precision=auto, bf16 is used only where it is native: elsewhere it is far slower."""
    if precision not in ("auto", "fp32", "bf16"):
        raise FewshotError("precision must be auto, fp32 or bf16.")
    device = find_device(device)
    if device == "cuda":
        device = "cuda:0"
    use_bf16 = precision != "fp32" and _has_native_bf16(device)
    inference = "bf16" if precision == "bf16" else "fp32"
    training = "bf16-mixed" if use_bf16 and device != "cpu" else "32-true"
    quickest = "bf16" if use_bf16 else inference
    return Hardware(device, inference, training, quickest)


def find_device(device: str, key: str = "device") -> str:
    """The device, if this machine has it; for auto, its best one. `key` names the setting in a refusal."""
    device = str(device)  # a torch.device will do
    if not _DEVICE_NAME.fullmatch(device):
        raise FewshotError(f"{key}={device} names no device; choose auto, cpu, cuda, mps, or device=cuda:N.")
    if device == "auto":
        if torch.cuda.is_available():
            return "cuda"
        return "mps" if torch.backends.mps.is_available() else "cpu"
    if device == "mps" and not torch.backends.mps.is_available():
        raise FewshotError(f"{key}=mps needs an Apple GPU, and torch finds none; set {key}=cpu.")
    if device.startswith("cuda"):
        if not torch.cuda.is_available():
            raise FewshotError(f"{key}={device} needs a CUDA GPU, and this torch finds none; set {key}=cpu.")
        last_gpu = torch.cuda.device_count() - 1
        if int(device.partition(":")[2] or 0) > last_gpu:
            raise FewshotError(f"There is no {key}={device}; the last GPU that torch finds is cuda:{last_gpu}.")
    return device


def _has_native_bf16(device: str) -> bool:
    if device == "cpu":
        return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    if device == "mps":
        return False  # the first Apple chips only emulate it
    with explaining_gpu_errors():
        return torch.cuda.is_bf16_supported(including_emulation=False)
