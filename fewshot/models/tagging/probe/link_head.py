"""The head that says whether an entity runs on from one word to the next."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.models.tagging.probe.features import WordFeatures
from fewshot.models.tagging.probe.logistic import Examples, fit_logistic
from fewshot.models.tagging.probe.settings import SpanProbeSettings

_SOURCE_SMOOTHING = 0.02  # bounds the source's log odds, since its guidelines are not the user's


def link_features(words: WordFeatures, projected: Tensor, settings: SpanProbeSettings) -> Tensor:
    """[words, features]: each word, the word before it, and what lies between them. The last is the constant."""
    current, constant = projected[:, :-1], projected[:, -1:]
    previous = current.roll(1, 0)
    # These three are roughly centred, and on the scale of the unit vectors.
    similarity = 2 * (current * previous).sum(1) - 0.5
    is_attached = 0.5 - words.follows_space.float()
    both_alphanumeric = 0.5 * (words.is_alphanumeric & words.is_alphanumeric.roll(1))
    between = torch.stack([similarity, is_attached, both_alphanumeric], dim=1)
    scale = settings.link_feature_scale
    return torch.cat([scale * current, scale * previous, between, constant], dim=1)


def source_link_scores(words: WordFeatures) -> Tensor:
    """[words]: the log odds, averaged over the source's corpora, that an entity of any type runs on. Else zeros."""
    if words.source is None:
        return torch.zeros(len(words.vectors))
    corpora = words.source.outside.shape[1]
    runs_on = words.source.inside.sum(1) / corpora
    log_odds = ((runs_on + _SOURCE_SMOOTHING) / (1 - runs_on + _SOURCE_SMOOTHING)).log()
    return log_odds + 1  # most corpora have no type for any one entity, so the mean is too low


def informative_links(tags: Tensor, lengths: Sequence[int]) -> Tensor:
    """[words]: whether the gap before a word touches an entity. Only such gaps say anything about where one ends."""
    in_entity = tags > 0
    has_previous = torch.cat([torch.arange(length) > 0 for length in lengths])
    return (in_entity | in_entity.roll(1)) & has_previous


def fit_link_head(links: Tensor, is_inside_tag: Tensor, settings: SpanProbeSettings) -> Tensor:
    """[features]: the weights whose product with a link's features is the log odds that the entity runs on."""
    targets = F.one_hot(is_inside_tag.long(), 2).float()
    examples = Examples(links, targets, torch.ones(len(targets)))
    weights = fit_logistic(examples, settings.link_penalty_factor * settings.penalty, settings.steps)
    return weights[:, 1] - weights[:, 0]
