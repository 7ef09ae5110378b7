"""Hidden states become the vectors of texts and words. This runs on the network's device, so little leaves it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

TEXT_POOLINGS = ("mean", "cls", "max", "lasttoken")


def pool_text(states: Tensor, attention_mask: Tensor, mode: str) -> Tensor:
    """[sequences, size] from [sequences, tokens, size], by one of sentence-transformers' pooling modes."""
    states = states.float()
    lengths = attention_mask.sum(1)
    is_padding = attention_mask[:, :, None] == 0
    if mode == "cls":
        return states[:, 0]
    if mode == "lasttoken":
        return states[torch.arange(len(states)), lengths - 1]
    if mode == "max":
        return states.masked_fill(is_padding, -torch.inf).amax(1)
    return states.masked_fill(is_padding, 0).sum(1) / lengths[:, None]


def mix_layers(hidden_states: Sequence[Tensor], layer_groups: Sequence[Sequence[int]]) -> Tensor:
    """[sequences, tokens, groups * size]: for each group, the mean of its layers after layer normalisation."""
    means = []
    for layers in layer_groups:
        stacked = torch.stack([hidden_states[layer] for layer in layers]).float()
        means.append(F.layer_norm(stacked, stacked.shape[-1:]).mean(0))
    return torch.cat(means, dim=-1)


def pool_words(states: Tensor, word_ranges: Sequence[np.ndarray], *, first_token: bool) -> Tensor:
    """[words of all the sequences, size] from [sequences, tokens, size] and each sequence's [words, 2] token ranges."""
    width = states.shape[1]
    tokens = states.float().flatten(0, 1)
    first, stop = np.concatenate([ranges + row * width for row, ranges in enumerate(word_ranges)]).T
    if first_token:
        return tokens[torch.tensor(first)]
    # A word is a bag of tokens, and `embedding_bag` takes the mean of every bag in one call.
    counts = stop - first
    bag_starts = counts.cumsum() - counts
    bag_tokens = np.repeat(first - bag_starts, counts) + np.arange(counts.sum())
    device = tokens.device
    return F.embedding_bag(torch.tensor(bag_tokens, device=device), tokens, torch.tensor(bag_starts, device=device))
