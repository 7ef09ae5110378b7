"""The head that gives each word O or an entity type: logistic regression on class-balanced words."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.models.tagging.probe.decoding import is_begin_tag, type_of_tag
from fewshot.models.tagging.probe.logistic import Examples, fit_logistic
from fewshot.models.tagging.probe.settings import SpanProbeSettings


def fit_type_head(examples: Examples, settings: SpanProbeSettings, start: Tensor | None = None) -> Tensor:
    """[features, 1 + types], O first.

    O's weights are penalised less, so what all types have in common is learned from all their words together.
    """
    steps = settings.steps if start is None else settings.warm_start_steps
    return fit_logistic(examples, settings.penalty, steps, first_class_stretch=settings.entity_stretch, start=start)


def support_examples(features: Tensor, tags: Tensor, types: int) -> Examples:
    """The support's words. Types count alike, but one with long mentions counts less, as its words are ordinary."""
    word_types = type_of_tag(tags, types)
    targets = F.one_hot(word_types, 1 + types).float()
    words_per_type = targets.sum(0)[1:].clamp(min=1)
    mentions_per_type = targets[is_begin_tag(tags, types)].sum(0)[1:].clamp(min=1)
    brevity = mentions_per_type / words_per_type
    outside_weight = torch.tensor([types**0.5])  # O stands against all the types at once
    class_weights = torch.cat([outside_weight, brevity / brevity.mean()])
    weights = balancing_weights(targets) * class_weights[word_types]
    return Examples(features, targets, weights / weights.sum())


def name_word_examples(features: Tensor, word_types: Sequence[int], types: int, weight: float) -> Examples:
    """The words of the types' names. `weight` is that of all of them, against the whole support."""
    targets = F.one_hot(torch.tensor(word_types), 1 + types).float()
    return Examples(features, targets, weight * balancing_weights(targets) / (1 + types))


def balancing_weights(targets: Tensor, smoothing: float = 0) -> Tensor:
    """[words]: weights under which every class counts alike; with `smoothing`, a rare one a little less."""
    class_sizes = (targets.sum(0) + smoothing).clamp(min=1)
    return targets @ (1 / class_sizes)


def shift_outside(head: Tensor, bias: float | Tensor) -> Tensor:
    """The head with `bias` added to O's intercept."""
    shifted = head.clone()
    shifted[-1, 0] += bias
    return shifted
