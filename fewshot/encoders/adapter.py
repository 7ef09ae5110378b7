"""A LoRA adapter (Hu et al. 2022): a low-rank update of some of a transformer's linear layers.

It is added to their weights at load, so inference costs nothing more, and needs no peft.
"""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor, nn

from fewshot.encoders.checkpoint import ADAPTER_FILE, ADAPTER_WEIGHTS, Checkpoint, damaged_adapter
from fewshot.storage import read_json, write_json

DOWN, UP = ".down", ".up"  # after a layer's name: its [rank, inputs] and [outputs, rank] factors
HEAD = "head."  # before the names of the tensors of the head that it was trained with


@dataclass(frozen=True, eq=False)
class Adapter:
    """What a source stage learned over a checkpoint that it left as it was."""

    base: Checkpoint
    depth: int  # the base's layers that it was trained with; those above are dropped
    tensors: dict[str, Tensor]  # in half precision

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read what `save` wrote."""
        try:
            description = read_json(folder / ADAPTER_FILE)
            tensors = load((folder / ADAPTER_WEIGHTS).read_bytes())
            return cls(Checkpoint(**description["base"]), description["depth"], tensors)
        except (ValueError, KeyError, TypeError, SafetensorError):
            raise damaged_adapter(folder) from None

    def save(self, folder: Path) -> None:
        """Write its two files."""
        folder.mkdir(exist_ok=True)
        (folder / ADAPTER_WEIGHTS).write_bytes(save(self.tensors))
        write_json(folder / ADAPTER_FILE, {"base": asdict(self.base), "depth": self.depth})

    @property
    def head(self) -> dict[str, Tensor]:
        """The state dict of the source's head, in fp32."""
        return {
            name.removeprefix(HEAD): tensor.float() for name, tensor in self.tensors.items() if name.startswith(HEAD)
        }

    @torch.no_grad()
    def merge_into(self, network: nn.Module) -> None:
        """Add the updates to the weights of the base's network, or of its first layers."""
        for name, layer in network.named_modules():
            if isinstance(layer, nn.Linear) and name + DOWN in self.tensors:
                update = self.tensors[name + UP].float() @ self.tensors[name + DOWN].float()
                layer.weight = nn.Parameter(layer.weight + update)  # the old one may be mapped from the base's file
