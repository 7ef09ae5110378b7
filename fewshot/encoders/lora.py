"""Training an adapter, with peft."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from torch import Tensor, nn

from fewshot.encoders.adapter import DOWN, HEAD, UP, Adapter
from fewshot.encoders.base import Encoder
from fewshot.encoders.huggingface import load_config, load_network
from fewshot.encoders.pretrained import Pretrained
from fewshot.encoders.transformer import TransformerEncoder
from fewshot.errors import FewshotError
from fewshot.text.sentences import Sentence

_LAYER_NUMBER = re.compile(r"\.(\d+)\.")  # the first number in a module's name, as in encoder.layer.3.output.dense


def start_adapter(encoder: Encoder, *, rank: int, depth: int | None, frozen_layers: int, dropout: float) -> None:
    """Cut a trainable encoder to `depth` layers, and leave only LoRA's factors, above `frozen_layers`, to train."""
    from peft import LoraConfig, inject_adapter_in_model  # a second's import, which only this stage needs

    if not isinstance(encoder, TransformerEncoder) or encoder.checkpoint.adapter_folder:
        raise FewshotError("An adapter is trained over a plain transformer; choose another plm.")
    pretrained = encoder.pretrained
    layers = load_config(pretrained.folder).num_hidden_layers
    depth = depth or layers
    if not frozen_layers < depth <= layers:
        raise FewshotError(f"model.depth must be above model.frozen_layers, and at most the encoder's {layers} layers.")
    network = load_network(pretrained.folder, depth)
    targets = list(_linear_layers(network, frozen_layers))
    if not targets:
        raise FewshotError("This encoder has no linear layers for LoRA to adapt; choose another plm.")
    for module in network.modules():
        if isinstance(module, nn.Dropout):
            module.p = dropout

    encoder.hardware = encoder.hardware.training_quickest()
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=targets), network)  # so its scale is 1
    if not encoder.hardware.on_gpu:
        network.set_attn_implementation("eager")  # there, fused attention's backward pass is half of a bf16 step
    pretrained.network, pretrained.config = network, network.config


def finish_adapter(encoder: Any, head: Mapping[str, Tensor]) -> None:
    """The encoder becomes a frozen one with the trained adapter, just as it will be when it is saved and opened."""
    tensors = {HEAD + name: tensor for name, tensor in head.items()}
    for name, layer in encoder.network.named_modules():
        if hasattr(layer, "lora_A"):
            tensors[name + DOWN] = layer.lora_A["default"].weight
            tensors[name + UP] = layer.lora_B["default"].weight
    halved = {name: tensor.detach().cpu().half() for name, tensor in tensors.items()}
    depth = encoder.network.config.num_hidden_layers
    encoder.freeze()
    encoder.trainable = False
    encoder.pretrained = Pretrained(encoder.checkpoint, encoder.hardware)
    encoder.pretrained.adapter = Adapter(encoder.checkpoint, depth, halved)


def count_tokens(encoder: Any, sentences: Sequence[Sentence]) -> list[int]:
    """What each sentence costs the network."""
    counts = [0] * len(sentences)
    for window in encoder.tokenizer.word_windows(sentences):
        counts[window.sentence] += len(window.token_ids)
    return counts


def _linear_layers(network: nn.Module, first_layer: int) -> Iterator[str]:
    for name, module in network.named_modules():
        number = _LAYER_NUMBER.search(f".{name}")
        if isinstance(module, nn.Linear) and number and int(number[1]) >= first_layer:
            yield name
