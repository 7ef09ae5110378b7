"""A model that was saved in an earlier format is brought up to date as it is opened. Its folder is never changed.

The values here are facts about released files, so they stay as they are when a default changes.
"""

from typing import Any

import torch
from scipy import sparse
from torch import Tensor

from fewshot.encoders.checkpoint import Checkpoint
from fewshot.encoders.huggingface import load_network

FORMAT = 2
Description = dict[str, Any]  # the content of model.json
Tensors = dict[str, Tensor]

_SIAMESE_NAMES = {"support": "support_vectors", "members": "support_targets"}
_NEIGHBOUR_NAMES = {"support": "head.support_vectors", "support_tags": "head.support_tags"}
_PROTOTYPE_NAMES = {"centres": "head.prototypes", "penalty": "head.tag_mask"}
_PAIRED_NAMES = {"scores": "head.learned_scores", "members": "head.support_targets"}
_PROBE_NAMES = {
    "support": "support_vectors",
    "ngram_scale": "head.ngram_scale",
    "mean": "projection.mean",
    "axes": "projection.components",
    "shape_codes": "projection.shape_embeddings",
    "shape_mean": "projection.shape_mean",
    "head": "type_head",
    "entities": "support_entities",
}
_FORMAT_1_NAMES = {
    "probe": _PROBE_NAMES,
    **dict.fromkeys(("pt_snn", "soe_snn"), _SIAMESE_NAMES),
    **dict.fromkeys(("nnshot", "simbert", "structshot"), _NEIGHBOUR_NAMES),
    **dict.fromkeys(("protonet", "source_protonet"), _PROTOTYPE_NAMES),
    **dict.fromkeys(("protonet_pd", "source_protonet_pd"), _PAIRED_NAMES),
}

# Format 1 did not save these numbers, which inference uses.
_FORMAT_1_CLASS_PROBE = {"shortest_ngram": 3, "longest_ngram": 5, "hash_bits": 18, "min_margin": 0.0}
_FORMAT_1_SPAN_PROBE = {
    "layer_groups": [[3, 4, 5], [7, 8, 9]],
    "link_feature_scale": 1.4,
    "begin_score": -1.6,
    "adjacent_score": -2.0,
    "inside_score": -0.2,
    "confidence_slope": 0.9,
    "confidence_bias": -0.6,
    "confidence_similarity": 0.0,
    "bf16": False,
}
_PASSAGE_READER_TENSORS = (
    *("query_vectors", "support_vectors", "support_targets", "vectors.mean", "head.feature_weight"),
    *("head.vector_weight", "head.passage_bias", "head.unmentioned_logit", "head.denial_weight"),
)
_FRACTIONS = ("threshold", "suspicion", "ngram_share", "dropout")  # format 1 let these exceed 1


def migrate(saved: Description, tensors: Tensors, checkpoint: Checkpoint) -> tuple[Description, Tensors]:
    """The description and the tensors, as the present format has them."""
    if saved["format"] == 1:
        saved, tensors = _from_format_1(saved, tensors, checkpoint)
    return saved, tensors


def _from_format_1(saved: Description, tensors: Tensors, checkpoint: Checkpoint) -> tuple[Description, Tensors]:
    name = saved["model"]
    metadata = dict(saved["facts"])
    settings = {key: min(value, 1) if key in _FRACTIONS else value for key, value in saved["settings"].items()}
    new_names = _FORMAT_1_NAMES.get(name, {})
    tensors = {new_names.get(old, old): tensor for old, tensor in tensors.items()}

    if name == "probe" and saved["task"] == "spans":
        settings |= _FORMAT_1_SPAN_PROBE
        metadata["self_trained"] = False  # which changed none of its scores
    elif name == "probe":
        settings |= _FORMAT_1_CLASS_PROBE
        calibration = metadata["calibration"]
        metadata["calibration"] = {"inverse_temperature": calibration["slope"], "biases": calibration["biases"]}
        metadata["inner_layer"] = metadata.pop("inner", False)
        mean, weight = tensors.pop("centre"), tensors.pop("weight")
        tensors |= _split_ridge_head(mean, weight, tensors["support_vectors"].shape[1])
        no_vectors = tensors["support_vectors"][:0]
        tensors |= {"name_vectors": no_vectors, "background_vectors": no_vectors}
        metadata |= {"reading": "text", "none": None}  # format 1 had no other reader
        tensors = {f"text_reader.{name}": tensor for name, tensor in tensors.items()}
        tensors |= {f"passage_reader.{name}": torch.empty(0) for name in _PASSAGE_READER_TENSORS}
    elif name in ("protonet_pd", "source_protonet_pd"):
        settings["save_support"] = True  # it is in the folder already
        tensors |= _support_tokens(tensors.pop("piece_vectors"), metadata.pop("windows"), checkpoint)
    return saved | {"format": 2, "settings": settings, "entailment": None, "metadata": metadata}, tensors


def _split_ridge_head(mean: Tensor, weight: Tensor, vector_size: int) -> Tensors:
    """Format 1 had one dense matrix, with the sentence vector's rows before the n-grams'."""
    ngram_weight = sparse.csr_array(weight[vector_size:].numpy())
    return {
        "head.vector_mean": mean[:vector_size],
        "head.vector_weight": weight[:vector_size].clone(),
        "head.ngram_mean": mean[vector_size:],
        "head.ngram_weight_values": torch.tensor(ngram_weight.data),
        "head.ngram_weight_columns": torch.tensor(ngram_weight.indices),
        "head.ngram_weight_offsets": torch.tensor(ngram_weight.indptr),
    }


def _support_tokens(token_vectors: Tensor, windows: list[Any], checkpoint: Checkpoint) -> Tensors:
    """Format 1 had each support token's input embedding in place of its id."""
    embeddings = load_network(checkpoint.folder).get_input_embeddings().weight.detach()
    token_ids = [torch.cdist(part, embeddings).argmin(1) for part in token_vectors.split(256)]
    return {
        "head.support_token_ids": torch.cat(token_ids),
        "head.support_word_ranges": torch.tensor([word for _, words in windows for word in words]),
        "head.support_window_sizes": torch.tensor([[tokens, len(words)] for tokens, words in windows]),
    }
