"""Where a network runs, and in which arithmetic."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from fewshot.errors import FewshotError


@dataclass(frozen=True)
class Hardware:
    device: str  # such as cpu or cuda:0
    precision: str  # of inference: fp32 or bf16
    training_precision: str  # of an encoder's training, in Lightning's words

    @property
    def on_gpu(self) -> bool:
        return self.device != "cpu"

    @property
    def trainer_keys(self) -> dict[str, Any]:
        if not self.on_gpu:
            return {"accelerator": "cpu", "devices": 1}
        return {"accelerator": "cuda", "devices": [torch.device(self.device).index]}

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
    """A CUDA GPU if there is one. Under auto, training there is mixed if it has bf16, and inference is exact."""
    if precision not in ("auto", "fp32", "bf16"):
        raise FewshotError("precision must be auto, fp32 or bf16.")
    on_gpu = accelerator != "cpu" and torch.cuda.is_available()
    mixed = on_gpu and precision != "fp32" and torch.cuda.is_bf16_supported(including_emulation=False)
    inference = "bf16" if precision == "bf16" else "fp32"
    return Hardware(f"cuda:{gpu}" if on_gpu else "cpu", inference, "bf16-mixed" if mixed else "32-true")
