"""Self-training of the type head on the words of unlabelled sentences.

The rate of entity words is estimated once and then held fixed, or each round would add to the last one's excess.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.models.tagging.probe.decoding import is_begin_tag, type_of_tag
from fewshot.models.tagging.probe.logistic import Examples
from fewshot.models.tagging.probe.settings import SpanProbeSettings
from fewshot.models.tagging.probe.type_head import balancing_weights, fit_type_head, shift_outside

_OUTSIDE_STRIDE = 3  # most words are O, and every third of them says as much as all


def self_train(
    labelled: Examples,
    support_tags: Tensor,
    pool: Tensor,
    viterbi: Callable[[Tensor], Tensor],
    settings: SpanProbeSettings,
) -> Tensor:
    """[features, 1 + types]: the type head.

    Args:
        pool: [words, features] of the unlabelled sentences.
        viterbi: Turns the type scores of the pool's words into tags.
    """
    types = labelled.targets.shape[1] - 1
    head = fit_type_head(labelled, settings)
    entity_rate = _estimate_entity_rate(_entity_margins(pool @ head), support_tags, types, settings)
    for _ in range(settings.rounds):
        type_scores = pool @ _at_entity_rate(head, pool, entity_rate)
        word_types = type_of_tag(viterbi(type_scores), types)
        kept = _confident_words(_entity_margins(type_scores), word_types, settings)
        pseudo_labels = F.one_hot(word_types[kept], 1 + types).float()
        weights = balancing_weights(pseudo_labels, settings.pseudo_label_smoothing)
        weights[word_types[kept] == 0] *= types**0.5  # as in the support
        pseudo_labelled = Examples(pool[kept], pseudo_labels, weights / weights.sum())
        head = fit_type_head(labelled.joined(pseudo_labelled), settings, start=head)
    return _at_entity_rate(head, pool, entity_rate)


def _confident_words(margins: Tensor, word_types: Tensor, settings: SpanProbeSettings) -> Tensor:
    """[words]: whether to learn from each pseudo-label. Those near the boundary would only entrench its errors."""
    is_entity = word_types > 0
    is_sampled = torch.arange(len(margins)) % _OUTSIDE_STRIDE == 0
    return torch.where(is_entity, margins > settings.min_margin, (margins < -settings.min_margin) & is_sampled)


def _estimate_entity_rate(margins: Tensor, support_tags: Tensor, types: int, settings: SpanProbeSettings) -> float:
    """The share of the pool's words that are in entities."""

    def share_above(margin: float) -> float:
        return float((margins > margin).float().mean())

    # A head with balanced classes finds too many entities, so a narrow lead over O does not count.
    estimate = share_above(settings.entity_margin)

    # The support was chosen for its entities, so its rate is a ceiling. A head that has seen few mentions finds too
    # few, so there is also a floor, which falls as mentions are added.
    support_rate = float((support_tags > 0).float().mean())
    mentions = int(is_begin_tag(support_tags, types).sum())
    floor = settings.min_entity_rate * support_rate / (1 + mentions / settings.half_trust_mentions)
    estimate = np.clip(estimate, floor, support_rate)

    # For a pool that is unlike the support, those bounds may move the head only so far.
    clear_entities = share_above(settings.margin_limit)
    possible_entities = share_above(-settings.margin_limit)
    return float(np.clip(estimate, clear_entities, possible_entities))


def _entity_margins(type_scores: Tensor) -> Tensor:
    """[words]: the best entity type's lead over O."""
    return type_scores[:, 1:].amax(1) - type_scores[:, 0]


def _at_entity_rate(head: Tensor, pool: Tensor, rate: float) -> Tensor:
    """The head with O's intercept moved until this share of the pool's words are entities."""
    return shift_outside(head, _entity_margins(pool @ head).quantile(1 - rate))
