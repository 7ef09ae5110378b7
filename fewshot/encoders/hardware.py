"""Where a network runs, and in which arithmetic."""

from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import nn

from fewshot.errors import FewshotError


@dataclass(frozen=True)
class Hardware:
    device: str  # such as cpu or cuda:0
    precision: str  # of inference: fp32 or bf16
    training_precision: str  # of an encoder's training, in Lightning's words
    quickest_precision: str  # of those that the user allows

    @property
    def on_gpu(self) -> bool:
        return self.device != "cpu"

    @property
    def trainer_keys(self) -> dict[str, Any]:
        if not self.on_gpu:
            return {"accelerator": "cpu", "devices": 1}
        return {"accelerator": "cuda", "devices": [torch.device(self.device).index]}

    def quickest(self) -> "Hardware":
        """For a model that is known to keep its answers in bf16."""
        return replace(self, precision=self.quickest_precision)

    def accelerate(self, network: Any) -> Any:
        """The network, changed in place for inference alone."""
        network.eval().requires_grad_(False).to(self.device)
        if self.precision == "bf16":
            # Only the products: sums and normalisation stay in fp32, where rounding would add up over the layers.
            for layer in network.modules():
                if isinstance(layer, nn.Linear):
                    layer.bfloat16()
        return network


def choose_hardware(precision: str = "auto", accelerator: str = "auto", gpu: int = 0) -> Hardware:
    """A CUDA GPU if there is one. Under auto, bf16 is used only where it is native: elsewhere it is far slower."""
    if precision not in ("auto", "fp32", "bf16"):
        raise FewshotError("precision must be auto, fp32 or bf16.")
    on_gpu = accelerator != "cpu" and torch.cuda.is_available()
    quick = precision != "fp32" and _has_bf16(on_gpu)
    inference = "bf16" if precision == "bf16" else "fp32"
    training = "bf16-mixed" if quick and on_gpu else "32-true"
    return Hardware(f"cuda:{gpu}" if on_gpu else "cpu", inference, training, "bf16" if quick else inference)


def _has_bf16(on_gpu: bool) -> bool:
    if on_gpu:
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
