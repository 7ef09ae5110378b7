"""NNShot (Yang and Katiyar): each word takes the tag of its nearest support word."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.encoders.base import FIRST_PIECE
from fewshot.models.base import Lesson
from fewshot.models.tagging.base import Tagging, tagged_sentences
from fewshot.text.sentences import Sentence

_SIMILARITIES_AT_ONCE = 1 << 23


class NNShot(Tagging):
    support: Tensor
    support_tags: Tensor

    @torch.no_grad()
    def learn(self, lesson: Lesson) -> None:
        tagged = tagged_sentences(lesson.support, self.classes, self.scheme)
        vectors = self._unit_vectors([example.sentence for example in tagged])
        self.remember(support=vectors, support_tags=torch.cat([example.tags for example in tagged]))

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """Minus the least squared distance to each tag's words, which for unit vectors is 2 · cosine - 2."""
        scores = []
        for queries in self._unit_vectors(sentences).split(max(1, _SIMILARITIES_AT_ONCE // len(self.support))):
            closeness = 2 * queries @ self.support.T - 2
            absent = closeness.new_full((len(queries), len(self.tags)), -1e4)
            scores.append(absent.scatter_reduce(1, self.support_tags.expand_as(closeness), closeness, "amax"))
        return torch.cat(scores)

    def _unit_vectors(self, sentences: Sequence[Sentence]) -> Tensor:
        return F.normalize(torch.cat(self.encoder.words(sentences, FIRST_PIECE)))
