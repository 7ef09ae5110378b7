"""The Prototypical Network (Snell et al. 2017) as a tagger.

A tag's prototype is the mean vector of its support words, and each word takes the tag of the nearest prototype.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.encoders.base import FIRST_TOKEN, Encoder
from fewshot.models.base import TrainingData, empty_buffer
from fewshot.models.crf import IMPOSSIBLE
from fewshot.models.tagging.base import SequenceTagger, TaggedSentence, sentences_and_tags, tagged_sentences
from fewshot.text.sentences import Sentence


class ProtoNet(SequenceTagger):
    """Nearest prototypes, on a frozen encoder."""

    def _build(self) -> None:
        self.head = PrototypeHead(self.encoder, len(self.tags))

    def _fit(self, data: TrainingData) -> None:
        self.head.fit(tagged_sentences(data.support, self.classes, self.settings.scheme))

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words, tags]: minus the squared distance to each prototype."""
        return self.head(sentences)


class PrototypeHead(nn.Module):
    """Keeps one prototype for each tag. While the encoder is in training, gradients flow through them."""

    def __init__(self, encoder: Encoder, tags: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.tags = tags
        self.prototypes = empty_buffer()  # [tags, size]
        self.tag_mask = empty_buffer()  # [tags]

    def fit(self, support: Sequence[TaggedSentence]) -> None:
        """Compute the prototypes of these sentences' words."""
        sentences, tags = sentences_and_tags(support)
        vectors = torch.cat(self.encoder.embed_words(sentences, FIRST_TOKEN))
        self.prototypes, self.tag_mask = compute_prototypes(vectors, F.one_hot(tags, self.tags))

    def forward(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words, tags]: minus the squared distances, less the word's own squared length, which all tags share."""
        vectors = torch.cat(self.encoder.embed_words(sentences, FIRST_TOKEN))
        with torch.autocast(vectors.device.type, enabled=False):  # a small difference of large numbers needs fp32
            return 2 * vectors @ self.prototypes.T - self.prototypes.square().sum(1) + self.tag_mask


def compute_prototypes(vectors: Tensor, one_hot_tags: Tensor) -> tuple[Tensor, Tensor]:
    """[tags, size]: each tag's mean vector; and [tags]: an additive mask that rules out the tags with no words."""
    membership = one_hot_tags.T.to(vectors)
    counts = membership.sum(1)
    with torch.autocast(vectors.device.type, enabled=False):
        prototypes = membership @ vectors / counts[:, None].clamp(min=1)
    return prototypes, IMPOSSIBLE * (counts == 0)
