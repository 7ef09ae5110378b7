"""The head that an adapter is trained with: one tagger for each corpus of the source."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.encoders.base import WordPooling
from fewshot.models.crf import IMPOSSIBLE

LAST_LAYER = WordPooling(layer_groups=((1.0,),))  # what the head reads


class SourceHead(nn.Module):
    """A corpus marks only its own types, so its O is no evidence against another's. Each has a softmax of its own.

    Args:
        corpus_of_tag: For every tag but O, the position of its corpus.
    """

    tag_masks: Tensor  # [corpora, tags but O]: 0 for a corpus's own tags

    def __init__(self, size: int, corpus_of_tag: Sequence[int]) -> None:
        super().__init__()
        corpora = max(corpus_of_tag) + 1
        self.outside = nn.Linear(size, corpora)
        self.entities = nn.Linear(size, len(corpus_of_tag))
        is_own_tag = torch.arange(corpora)[:, None] == torch.tensor(corpus_of_tag)
        self.register_buffer("tag_masks", torch.where(is_own_tag, 0, IMPOSSIBLE))

    def forward(self, vectors: Tensor, corpora: Tensor) -> Tensor:
        """[words, tags]: logits, from [words, size] and each word's corpus."""
        outside = self.outside(vectors).gather(1, corpora[:, None])
        return torch.cat([outside, self.entities(vectors) + self.tag_masks[corpora]], dim=1)


class SourcePosteriors(NamedTuple):
    """What a source's head makes of some words. Within each corpus, the three add up to 1."""

    outside: Tensor  # [words, corpora]
    inside: Tensor  # [words, the source's types]
    begin: Tensor  # [words, the source's types]


def source_posteriors(head: Mapping[str, Tensor], vectors: Tensor) -> SourcePosteriors:
    """Every corpus's softmax at once, from a `SourceHead`'s state dict and [words, size]."""
    outside = F.linear(vectors, head["outside.weight"], head["outside.bias"])
    entities = F.linear(vectors, head["entities.weight"], head["entities.bias"])
    is_own_tag = head["tag_masks"] == 0
    entity_totals = torch.stack([entities[:, own].logsumexp(1) for own in is_own_tag], dim=1)
    log_partitions = torch.logaddexp(outside, entity_totals)
    corpus_of_tag = is_own_tag.long().argmax(0)
    inside, begin = (entities - log_partitions[:, corpus_of_tag]).exp().chunk(2, dim=1)
    return SourcePosteriors((outside - log_partitions).exp(), inside, begin)
