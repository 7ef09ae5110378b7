"""The Prototypical Network with pair-wise embedding and dependency transfer (Hou et al. 2020)."""

import logging
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.encoders.base import Encoder
from fewshot.encoders.transformer import TransformerEncoder
from fewshot.encoders.windows import Window
from fewshot.errors import FewshotError
from fewshot.models.base import Lesson
from fewshot.models.crf import Chain
from fewshot.models.tagging.base import Tagging, tagged_sentences
from fewshot.models.tagging.protonet import prototypes
from fewshot.models.tagging.transitions import FORBIDDEN, transition_kinds
from fewshot.text.sentences import Sentence

log = logging.getLogger(__name__)


def pair_reader(encoder: Encoder) -> TransformerEncoder:
    if not isinstance(encoder, TransformerEncoder):
        raise FewshotError("Pair-wise embedding needs a transformer; choose another plm than the BiLSTM.")
    return encoder


def untrained_scores(encoder: Encoder) -> Tensor:
    """The seven abstract transitions, ending on O, ending on an entity, and the log of the emissions' scale."""
    return torch.tensor([0.0] * (FORBIDDEN + 2) + [-0.5 * np.log(encoder.size)], dtype=torch.float)


def copied_chain(scores: Tensor, tags: Sequence[str]) -> Chain:
    """Each abstract score is copied, not divided, onto the moves of its kind."""
    moves = F.pad(scores[:FORBIDDEN], (0, 1), value=-1e4)[transition_kinds(tags)]
    return Chain(moves[0], moves[1:], scores[[FORBIDDEN + (tag != "O") for tag in tags]])


def paired_emissions(
    encoder: Encoder, query: Sentence, support: Sequence[Window], members: Tensor, scores: Tensor
) -> Tensor:
    parts = []
    for own, theirs in pair_reader(encoder).paired_words(query, support):
        centres, penalty = prototypes(theirs, members)
        parts.append(scores[-1].exp() * own @ centres.T + penalty)
    return torch.cat(parts)


class PairedProtoNet(Tagging):
    """It reads the support again for every query, so it keeps the embedding of each support piece."""

    scores: Tensor
    members: Tensor
    piece_vectors: Tensor

    @torch.no_grad()
    def learn(self, lesson: Lesson) -> None:
        if "pd_scores" not in self.encoder.source:
            log.warning("This encoder is not from source_protonet_pd, so protonet_pd has no learned transitions.")
        tagged = tagged_sentences(lesson.support, self.classes, self.scheme)
        windows = pair_reader(self.encoder).pieces.word_windows([example.sentence for example in tagged], paired=True)
        self.facts["windows"] = [(len(window.pieces), window.ranges.tolist()) for window in windows]
        self.remember(
            scores=torch.as_tensor(self.encoder.source.get("pd_scores", untrained_scores(self.encoder))),
            members=F.one_hot(torch.cat([example.tags for example in tagged]), len(self.tags)),
            piece_vectors=self._embeddings[[piece for window in windows for piece in window.pieces]],
        )
        self.__dict__.pop("_support", None)

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        return torch.cat(
            [paired_emissions(self.encoder, s, self._support, self.members, self.scores) for s in sentences]
        )

    def chain(self) -> Chain:
        return copied_chain(self.scores, self.tags)

    @property
    def _embeddings(self) -> Tensor:
        return self.encoder.network.get_input_embeddings().weight

    @cached_property
    def _support(self) -> list[Window]:
        pieces = torch.cat([torch.cdist(part, self._embeddings).argmin(1) for part in self.piece_vectors.split(256)])
        lengths, ranges = zip(*self.facts["windows"], strict=True)
        return [Window(0, ids.tolist(), np.array(at)) for ids, at in zip(pieces.split(lengths), ranges, strict=True)]
