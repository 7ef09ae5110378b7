"""The Prototypical Network (Snell et al.) as a tagger: each word takes the tag with the nearest mean vector."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.encoders.base import FIRST_PIECE, Encoder
from fewshot.models.base import Lesson
from fewshot.models.tagging.base import Tagged, Tagging, tagged_sentences
from fewshot.text.sentences import Sentence


def prototypes(vectors: Tensor, members: Tensor) -> tuple[Tensor, Tensor]:
    """From one-hot [words, tags] members: each tag's mean vector, and a penalty that rules out tags with no words."""
    members = members.T.to(vectors)
    counts = members.sum(1)
    return members @ vectors / counts[:, None].clamp(min=1), -1e4 * (counts == 0)


def support_prototypes(encoder: Encoder, support: Sequence[Tagged], tags: int) -> tuple[Tensor, Tensor]:
    vectors = torch.cat(encoder.words([example.sentence for example in support], FIRST_PIECE))
    return prototypes(vectors, F.one_hot(torch.cat([example.tags for example in support]), tags))


def closeness(encoder: Encoder, sentences: Sequence[Sentence], centres: Tensor, penalty: Tensor) -> Tensor:
    """Minus the squared distance to each prototype, less the word's own squared length, which all tags share."""
    return 2 * torch.cat(encoder.words(sentences, FIRST_PIECE)) @ centres.T - centres.square().sum(1) + penalty


class ProtoNet(Tagging):
    centres: Tensor
    penalty: Tensor

    @torch.no_grad()
    def learn(self, lesson: Lesson) -> None:
        support = tagged_sentences(lesson.support, self.classes, self.scheme)
        centres, penalty = support_prototypes(self.encoder, support, len(self.tags))
        self.remember(centres=centres, penalty=penalty)

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        return closeness(self.encoder, sentences, self.centres, self.penalty)
