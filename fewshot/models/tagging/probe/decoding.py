"""The tagging probe's chain over BIO tags, and the probability that it gives a span. Tags go O, each I, each B."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor

from fewshot.models.crf import Chain

_OPENING, _ADJOINING, _CONTINUING = -1.6, -2.0, -0.2  # an entity's start; a start right after another; each next word
_CONFIDENCE = (0.9, -0.6)  # slope and bias from a span's log odds in the chain to its log odds of being exact


def bio_chain(types: int) -> Chain:
    moves = torch.zeros(2 * types + 1, 2 * types + 1)
    moves[:, 1 : types + 1] = -1e4
    moves[1:, 1 : types + 1][torch.eye(types, dtype=torch.bool).repeat(2, 1)] = _CONTINUING
    moves[:, types + 1 :] = _OPENING
    moves[1:, types + 1 :] += _ADJOINING
    return Chain(moves[0], moves, torch.zeros(len(moves)))


def bio_emissions(scores: Tensor, links: Tensor) -> Tensor:
    """[words, tags] from scores of O and each type: a type's I tag is its B tag plus the link to the word before."""
    logs = scores.log_softmax(1)
    return torch.cat([logs[:, :1], logs[:, 1:] + links[:, None], logs[:, 1:]], 1)


def types_of(tags: Tensor, types: int) -> Tensor:
    """0 for O; else 1 + the position of the tag's type."""
    return torch.where(tags > types, tags - types, tags)


def span_chances(emissions: Tensor, lengths: Sequence[int], path: Tensor, firsts: Tensor, lasts: Tensor) -> Tensor:
    """The chain's probability of exactly each span: its tags as on the path, and no more of it after."""
    types, emissions = emissions.shape[1] // 2, emissions.double()
    chain = bio_chain(types)
    ahead, behind = chain.forward(emissions, lengths), chain.backward(emissions, lengths)
    total = (ahead + behind - emissions).logsumexp(1)[firsts]
    steps = (emissions.gather(1, path[:, None])[:, 0] + _CONTINUING).cumsum(0)
    stopping = chain.moves[path[lasts]] + behind.roll(-1, 0)[lasts]
    stopping[:, 1 : types + 1] = -torch.inf
    ends_sentence = torch.isin(lasts + 1, torch.tensor(list(accumulate(lengths))))
    after = torch.where(ends_sentence, 0, stopping.logsumexp(1))
    return (ahead[firsts, path[firsts]] + steps[lasts] - steps[firsts] + after - total).exp()


def confidence(chances: Tensor) -> Tensor:
    return (_CONFIDENCE[0] * chances.logit(1e-4) + _CONFIDENCE[1]).sigmoid()
