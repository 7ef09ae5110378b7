"""The parts of a Hugging Face checkpoint, each loaded on first use, so that a job with cached vectors loads none."""

import copy
from functools import cached_property, lru_cache
from typing import Any

from torch import nn

from fewshot.encoders.adapter import Adapter
from fewshot.encoders.checkpoint import Checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.encoders.huggingface import finish_only_cls, load_config, load_network, load_tokenizer
from fewshot.encoders.sentence_modules import load_dense_layers
from fewshot.encoders.tokenizer import WindowTokenizer


class Pretrained:
    """One checkpoint's config, tokenizer and networks."""

    def __init__(self, checkpoint: Checkpoint, hardware: Hardware) -> None:
        self.checkpoint = checkpoint
        self.hardware = hardware
        self.folder = checkpoint.folder
        self._inference_networks: dict[tuple[int, bool], Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_inference_networks": {}}  # their hooks cannot be pickled, and they are made again

    @cached_property
    def adapter(self) -> Adapter | None:
        """The checkpoint's adapter, if it has one."""
        folder = self.checkpoint.adapter_folder
        return Adapter.load(folder) if folder else None

    @cached_property
    def config(self) -> Any:
        """Transformers' config. The layers above an adapter's last are no part of the encoder."""
        return load_config(self.folder, self.adapter.depth if self.adapter else None)

    @cached_property
    def tokenizer(self) -> WindowTokenizer:
        """The tokenizer, in the checkpoint's casing."""
        return WindowTokenizer(load_tokenizer(self.folder, self.checkpoint.cased), self.config, self.checkpoint)

    @cached_property
    def network(self) -> Any:
        """The whole network in fp32, for fine-tuning."""
        return self._load_network(self.config.num_hidden_layers)

    @cached_property
    def dense_layers(self) -> nn.Sequential:
        """What follows the pooling of a text. Tagging never asks for it."""
        return load_dense_layers(self.folder)

    def inference_network(self, depth: int, *, cls_only: bool, fine_tuned: bool) -> Any:
        """A copy that computes nothing that is never read: no layer above `depth`, and little of the last one."""
        if (depth, cls_only) not in self._inference_networks:
            network = copy.deepcopy(self.network) if fine_tuned else self._load_network(depth)
            if cls_only:
                finish_only_cls(network)
            self._inference_networks[depth, cls_only] = self.hardware.accelerate(network)
        return self._inference_networks[depth, cls_only]

    def _load_network(self, depth: int) -> Any:
        network = load_network(self.folder, depth)
        if self.adapter:
            self.adapter.merge_into(network)
        return network


@lru_cache(maxsize=2)
def shared_pretrained(checkpoint: Checkpoint, hardware: Hardware) -> Pretrained:
    """Frozen encoders of one checkpoint share its weights, which never change."""
    return Pretrained(checkpoint, hardware)
