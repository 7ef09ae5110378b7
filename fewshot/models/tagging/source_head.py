"""The head that an adapter is trained with: one tagger for each corpus of the source."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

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
