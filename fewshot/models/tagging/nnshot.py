"""NNShot (Yang and Katiyar 2020): each word takes the tag of its nearest support word. O is a tag like any other."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.encoders.base import FIRST_TOKEN, Encoder
from fewshot.models.base import TrainingData, empty_buffer
from fewshot.models.crf import IMPOSSIBLE
from fewshot.models.tagging.base import SequenceTagger, TaggedSentence, sentences_and_tags, tagged_sentences
from fewshot.text.sentences import Sentence

_SIMILARITIES_AT_ONCE = 1 << 23


class NNShot(SequenceTagger):
    """Nearest neighbours, with no transitions."""

    def _build(self) -> None:
        self.head = NearestNeighbourHead(self.encoder, len(self.tags))

    def _fit(self, data: TrainingData) -> None:
        self.head.fit(tagged_sentences(data.support, self.classes, self.settings.scheme))

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words, tags]: minus the least squared distance to each tag's support words."""
        return self.head(sentences)


class NearestNeighbourHead(nn.Module):
    """Keeps the unit vector and the tag of every support word."""

    def __init__(self, encoder: Encoder, tags: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.tags = tags
        self.support_vectors = empty_buffer()  # [support words, size]
        self.support_tags = empty_buffer()  # [support words]

    def fit(self, support: Sequence[TaggedSentence]) -> None:
        """Remember these sentences' words."""
        sentences, self.support_tags = sentences_and_tags(support)
        self.support_vectors = self.unit_vectors(sentences)

    def forward(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words, tags]: minus the least squared distance to each tag's support words."""
        words_at_once = max(1, _SIMILARITIES_AT_ONCE // len(self.support_vectors))
        emissions = []
        for queries in self.unit_vectors(sentences).split(words_at_once):
            negative_distances = 2 * queries @ self.support_vectors.T - 2  # for unit vectors, |a - b|² = 2 - 2 a·b
            tag_of_neighbour = self.support_tags.expand_as(negative_distances)
            no_neighbour = queries.new_full((len(queries), self.tags), IMPOSSIBLE)
            emissions.append(no_neighbour.scatter_reduce(1, tag_of_neighbour, negative_distances, "amax"))
        return torch.cat(emissions)

    def unit_vectors(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words, size]: each word's first token, L2-normalised."""
        return F.normalize(torch.cat(self.encoder.embed_words(sentences, FIRST_TOKEN)))
