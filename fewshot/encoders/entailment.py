"""Natural language inference: does a passage entail a hypothesis? A cross-encoder reads the two together."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from fewshot.encoders.batching import Batch, run_frozen
from fewshot.encoders.cache import VectorCache
from fewshot.encoders.checkpoint import Checkpoint, find_checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.encoders.huggingface import limit_relative_positions, load_config, load_sequence_classifier, load_tokenizer
from fewshot.errors import FewshotError

_DEFAULT = "cross-encoder/nli-deberta-v3-small"
Pair = tuple[str, str]  # a premise and a hypothesis
_MAX_TOKENS = 80
_WIDTH_STEP = 8  # tokens. A pair is padded by its own length alone, so that its score never depends on its batch


def find_entailment(name: str | None, encoder: Checkpoint) -> Checkpoint | None:
    """The NLI checkpoint that `model.entailment` means, beside this encoder."""
    if name == "auto":  # an encoder in a folder is the sign of a machine with no network
        name = None if Path(encoder.name).is_absolute() else _DEFAULT
    if name is None:
        return None
    try:
        checkpoint = find_checkpoint(name)
    except FewshotError:
        raise FewshotError(
            f"The entailment model {name} is in no folder, and the Hugging Face Hub did not give it. "
            "Download it elsewhere and pass model.entailment=FOLDER, or do without by model.entailment=null."
        ) from None
    _relation_columns(checkpoint)
    return checkpoint


def entailment_probabilities(
    pairs: Sequence[Pair], checkpoint: Checkpoint, hardware: Hardware, cache: VectorCache | None = None
) -> Tensor:
    """[pairs, 2]: the probabilities of entailment and of contradiction. With no pairs, nothing is loaded."""
    if not pairs:
        return torch.zeros(0, 2)
    cache = cache or VectorCache()  # notes repeat their sentences, and each distinct pair is read once
    model_id = [asdict(checkpoint), hardware.precision, "entailment"]
    return torch.stack(cache.vectors(model_id, pairs, lambda missing: _classify(missing, checkpoint, hardware)))


def _relation_columns(checkpoint: Checkpoint) -> list[int]:
    """Which of the checkpoint's outputs are entailment and contradiction."""
    column_of = {name.lower(): int(column) for column, name in load_config(checkpoint.folder).id2label.items()}
    if not column_of.keys() >= {"entailment", "contradiction"}:
        raise FewshotError(f"{checkpoint.name} has no labels entailment and contradiction; choose an NLI checkpoint.")
    return [column_of["entailment"], column_of["contradiction"]]


def _classify(pairs: list[Pair], checkpoint: Checkpoint, hardware: Hardware) -> list[Tensor]:
    tokenizer, network, columns = _load(checkpoint, hardware)
    # A lone surrogate, which JSON allows and the tokenizer does not, becomes one "?".
    premises, hypotheses = (
        [text.encode(errors="replace").decode() for text in side] for side in zip(*pairs, strict=True)
    )
    max_length = min(_MAX_TOKENS, network.config.max_position_embeddings - _WIDTH_STEP)
    inputs = tokenizer(
        premises,
        hypotheses,
        truncation=True,
        padding="max_length",
        padding_side="right",
        max_length=max_length,
        split_special_tokens=True,
        return_tensors="pt",
    )
    widths = [_WIDTH_STEP * math.ceil(length / _WIDTH_STEP) for length in inputs["attention_mask"].sum(1).tolist()]

    def forward(batch: Batch) -> Tensor:
        width = widths[batch[0]]  # a batch's first sequence is its longest
        logits = network(**{name: values[batch, :width].to(network.device) for name, values in inputs.items()}).logits
        return logits.float().softmax(1)[:, columns]

    probabilities = torch.zeros(len(pairs), 2)
    for batch, output in run_frozen(forward, widths, hardware):
        probabilities[batch] = output
    return list(probabilities)


@lru_cache(maxsize=1)
def _load(checkpoint: Checkpoint, hardware: Hardware) -> tuple[Any, Any, list[int]]:
    columns = _relation_columns(checkpoint)
    network = load_sequence_classifier(checkpoint.folder)
    limit_relative_positions(network, _MAX_TOKENS)
    return load_tokenizer(checkpoint.folder, checkpoint.cased), hardware.accelerate(network), columns
