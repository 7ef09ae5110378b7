"""Multiple-instance logistic regression: a note has a class if its best passage does.

The weights start from ones that suit any finding, so no label is needed. Labels move them, against a Gaussian prior.
"""

import numpy as np
import torch
from scipy import special
from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.models.base import empty_buffer
from fewshot.models.classification.probe.passages.candidates import FEATURES, Candidates, prior_weights
from fewshot.models.classification.probe.settings import ClassProbeSettings

_STEPS = 40  # iterations of L-BFGS
_MATTERS_OF_POLICY = ("derived", "possible", "probable", "historical")  # whether these count is the user's to decide


class PassageHead(nn.Module):
    """One linear scorer of passages for each query."""

    def __init__(self) -> None:
        super().__init__()
        self.feature_weight = empty_buffer()  # [queries, FEATURES]
        self.vector_weight = empty_buffer()  # [queries, size]
        self.passage_bias = empty_buffer()  # [queries]
        self.unmentioned_logit = empty_buffer()  # [queries]: of a note with no better passage
        self.denial_weight = empty_buffer()  # [queries]

    def reset(self, query_count: int, size: int, settings: ClassProbeSettings) -> None:
        """Take the prior's weights."""
        self.feature_weight = torch.from_numpy(prior_weights(settings)).repeat(query_count, 1)
        self.vector_weight = torch.zeros(query_count, size)
        self.passage_bias = torch.full((query_count,), settings.passage_bias)
        self.unmentioned_logit = torch.full((query_count,), settings.unmentioned_logit)
        self.denial_weight = torch.full((query_count,), settings.denial_weight)

    def forward(self, candidates: Candidates) -> tuple[Tensor, Tensor]:
        """The log odds of the notes, [notes, queries], and of the passages, [candidates]."""
        queries, notes = torch.from_numpy(candidates.queries), torch.from_numpy(candidates.notes)
        from_features = (torch.from_numpy(candidates.features) * self.feature_weight[queries]).sum(1)
        from_vectors = (torch.from_numpy(candidates.vectors) * self.vector_weight[queries]).sum(1)
        passage_logits = from_features + from_vectors + self.passage_bias[queries]

        note_count, query_count = candidates.denied.shape
        floor = self.unmentioned_logit.repeat(note_count)
        best = floor.scatter_reduce(0, notes * query_count + queries, passage_logits, "amax").view(-1, query_count)
        denials = self.denial_weight * torch.from_numpy(candidates.denied).float()
        return best + denials, passage_logits + denials[notes, queries]

    @torch.enable_grad()
    def fit(
        self, candidates: Candidates, targets: np.ndarray, prevalence: np.ndarray, settings: ClassProbeSettings
    ) -> None:
        """The most probable weights, given the [examples, queries] targets of the first notes.

        A support is a case-control sample, in which a rare class is common. The offset of King and Zeng's prior
        correction accounts for that while fitting, so that the weights themselves suit the real `prevalence`.
        """
        prevalence = prevalence.clip(1e-3, 1 - 1e-3)  # a support may have a class in every example, or in none
        support_rate = (targets.sum(0) + prevalence) / (len(targets) + 1)
        log_odds_ratio = special.logit(support_rate) - special.logit(prevalence)
        offset = torch.tensor(settings.prior_correction * log_odds_ratio, dtype=torch.float)
        labels = torch.from_numpy(targets).float()
        with torch.no_grad():
            # The share of an example that no passage explains could be raised only by lowering all that are found.
            found_labels = labels * (self(candidates)[0][: len(labels)] > 0)
        weights = dict(self.named_buffers())
        prior = {name: weight.clone() for name, weight in weights.items()}
        prior_sd = _prior_sds(list(weights), settings)
        optimizer = torch.optim.LBFGS(
            [weight.requires_grad_() for weight in weights.values()], max_iter=_STEPS, line_search_fn="strong_wolfe"
        )

        def closure() -> Tensor:
            optimizer.zero_grad()
            logits = self(candidates)[0]
            on_support, on_pool = logits[: len(labels)], logits[len(labels) :]
            loss = F.binary_cross_entropy_with_logits(on_support + offset, labels, reduction="sum")
            if len(on_pool):
                loss = loss + settings.pool_weight * _positive_unlabelled_loss(on_support, found_labels, on_pool)
            for name, weight in weights.items():
                loss = loss + ((weight - prior[name]) / prior_sd[name]).square().sum() / 2
            loss.backward()
            return loss.detach()

        optimizer.step(closure)
        optimizer.zero_grad()
        for weight in weights.values():
            weight.requires_grad_(False)


def _positive_unlabelled_loss(on_support: Tensor, labels: Tensor, on_pool: Tensor) -> Tensor:
    """A class's examples are a sample of its notes, so a kind of passage that the pool has and they lack is false.

    This is the negative log likelihood of drawing the examples from all the notes, each in proportion to its
    probability. It says which notes have a class, and nothing of how many.
    """
    log_probabilities = F.logsigmoid(torch.cat([on_support, on_pool]))
    log_shares = log_probabilities[: len(labels)] - log_probabilities[len(labels) :].logsumexp(0)
    return -(labels * log_shares).sum()


def _prior_sds(weight_names: list[str], settings: ClassProbeSettings) -> dict[str, Tensor]:
    """How far labels may move each weight."""
    sds = dict.fromkeys(weight_names, torch.tensor(settings.feature_prior_sd))
    is_policy = torch.tensor([name in _MATTERS_OF_POLICY for name in FEATURES])
    sds["feature_weight"] = torch.where(is_policy, settings.policy_prior_sd, settings.feature_prior_sd)
    sds["vector_weight"] = torch.tensor(settings.vector_prior_sd)
    return sds
