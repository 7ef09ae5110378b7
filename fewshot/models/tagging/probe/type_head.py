"""The head that gives each word a type: the rows that it learns from, and its self-training."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.models.tagging.probe.decoding import types_of
from fewshot.models.tagging.probe.logistic import fit_logistic

_SHARED = 3.0  # what all types have in common is learned from all their words together
_LEAST_SHARE = 0.5  # of the support's share of entity words, which overstates the real one
_MANY_MENTIONS = 120
_REACH = 1.5  # how far the support's share may move the head, for unlabelled text that is unlike the support
_DOUBT = 0.4  # a head with balanced classes finds too many entities, so a narrow lead over O does not count
_STEP = 0.6  # toward each round's new head


class Rows(NamedTuple):
    features: Tensor
    targets: Tensor  # [words, 1 + types], O first
    weights: Tensor

    def joined(self, other: "Rows") -> "Rows":
        return Rows(*map(torch.cat, zip(self, other, strict=True)))

    def head(self, penalty: float, start: Tensor | None = None) -> Tensor:
        return fit_logistic(*self, penalty, shared=_SHARED, start=start)


def support_rows(features: Tensor, tags: Tensor, types: int) -> Rows:
    """Types count alike, except that one with long mentions, whose words are more ordinary, counts less."""
    targets = F.one_hot(types_of(tags, types), types + 1).float()
    mentions = torch.bincount(tags, minlength=2 * types + 1)[types + 1 :]
    brevity = mentions.clamp(min=1) / targets.sum(0)[1:].clamp(min=1)
    weights = _balancing(targets, 0) * (targets @ F.pad(brevity / brevity.mean(), (1, 0), value=types**0.5))
    return Rows(features, targets, weights / weights.sum())


def name_rows(features: Tensor, kinds: list[int], types: int, weight: float) -> Rows:
    targets = F.one_hot(torch.tensor(kinds), types + 1).float()
    return Rows(features, targets, weight * _balancing(targets, 0) / (types + 1))


def self_trained(
    given: Rows, tags: Tensor, pool: Tensor, decode: Callable[[Tensor], Tensor], penalty: float, rounds: int
) -> Tensor:
    """`tags` are the support's, and `decode` turns the scores of the pool's words into tags.

    The share of entity words is held fixed throughout, or each round would add to the last one's excess.
    """
    head, types = given.head(penalty), given.targets.shape[1] - 1
    share = _entity_share(_margins(pool @ head), tags, types)
    for _ in range(rounds):
        guesses = F.one_hot(types_of(decode(pool @ _at_share(head, pool, share)), types), types + 1).float()
        weights = _balancing(guesses, 3)
        head = head.lerp(given.joined(Rows(pool, guesses, weights / weights.sum())).head(penalty, head), _STEP)
    return _at_share(head, pool, share)


def _entity_share(margins: Tensor, tags: Tensor, types: int) -> float:
    least, own, most = ((margins > bar).float().mean().item() for bar in (_REACH, _DOUBT, -_REACH))
    # A head that has seen few mentions finds too few; the more it has seen, the more its own estimate is trusted.
    support_share, mentions = float((tags > 0).float().mean()), int((tags > types).sum())
    floor = _LEAST_SHARE * support_share / (1 + mentions / _MANY_MENTIONS)
    return min(max(min(max(own, floor), support_share), least), most)


def _balancing(targets: Tensor, caution: float) -> Tensor:
    """[words]: weights under which every type counts alike, a rare one a little less."""
    return targets @ (1 / (targets.sum(0) + caution).clamp(min=1))


def _margins(scores: Tensor) -> Tensor:
    return scores[:, 1:].amax(1) - scores[:, 0]


def _at_share(head: Tensor, pool: Tensor, share: float) -> Tensor:
    """The head with O's intercept moved until this share of the pool's words are entities."""
    moved = head.clone()
    moved[-1, 0] += _margins(pool @ head).quantile(1 - share)
    return moved
