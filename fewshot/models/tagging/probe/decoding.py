"""The probe's CRF over BIO tags, and the probability that it gives a span. Tags go: O, each I, each B."""

from collections.abc import Sequence

import torch
from torch import Tensor

from fewshot.models.crf import IMPOSSIBLE, LinearChainCRF
from fewshot.models.tagging.probe.settings import SpanProbeSettings


def is_begin_tag(tags: Tensor, types: int) -> Tensor:
    """Whether each tag is a B."""
    return tags > types


def is_inside_tag(tags: Tensor, types: int) -> Tensor:
    """Whether each tag is an I."""
    return (tags > 0) & (tags <= types)


def type_of_tag(tags: Tensor, types: int) -> Tensor:
    """0 for O; else 1 + the position of the tag's type."""
    return torch.where(is_begin_tag(tags, types), tags - types, tags)


def bio_crf(types: int, settings: SpanProbeSettings) -> LinearChainCRF:
    """Fixed transitions: entities cost something to begin and to continue, and an I follows only its own type."""
    inside = 1 + torch.arange(types)
    begin = inside + types
    transitions = torch.zeros(1 + 2 * types, 1 + 2 * types)
    transitions[:, inside] = IMPOSSIBLE
    transitions[inside, inside] = settings.inside_score
    transitions[begin, inside] = settings.inside_score
    transitions[:, begin] = settings.begin_score
    transitions[1:, begin] += settings.adjacent_score
    return LinearChainCRF(start=transitions[0], transitions=transitions, end=torch.zeros(len(transitions)))


def bio_emissions(type_scores: Tensor, link_scores: Tensor) -> Tensor:
    """[words, tags] from [words, 1 + types] and [words]: an I tag is its B tag plus the link to the word before."""
    log_probabilities = type_scores.log_softmax(1)
    outside, begin = log_probabilities[:, :1], log_probabilities[:, 1:]
    inside = begin + link_scores[:, None]
    return torch.cat([outside, inside, begin], dim=1)


def span_marginals(
    crf: LinearChainCRF, emissions: Tensor, lengths: Sequence[int], path: Tensor, firsts: Tensor, lasts: Tensor
) -> Tensor:
    """[spans]: the probability of exactly each span: its tags as on `path`, and no I tag after it.

    This is constrained forward-backward. `firsts` and `lasts` are the spans' first and last words, among all words.
    """
    types = emissions.shape[1] // 2
    emissions = emissions.double()
    forward = crf.forward(emissions, lengths)
    backward = crf.backward(emissions, lengths)
    log_partition = (forward + backward - emissions).logsumexp(1)[firsts]

    up_to_first = forward[firsts, path[firsts]]

    step_scores = emissions.gather(1, path[:, None])[:, 0] + crf.transitions[path.roll(1), path]
    step_scores[~is_inside_tag(path, types)] = 0  # only the steps within spans are summed
    running_total = step_scores.cumsum(0)
    within = running_total[lasts] - running_total[firsts]

    into_next_word = crf.transitions[path[lasts]] + backward.roll(-1, 0)[lasts]
    into_next_word[:, 1 : 1 + types] = -torch.inf
    ends_sentence = torch.isin(lasts + 1, torch.tensor(lengths).cumsum(0))
    after = torch.where(ends_sentence, 0, into_next_word.logsumexp(1))

    return (up_to_first + within + after - log_partition).exp()


def platt_scale(marginals: Tensor, similarities: Tensor, settings: SpanProbeSettings, *, self_trained: bool) -> Tensor:
    """A span's probability of being exactly right, from that under the CRF and its cosine to the nearest mention.

    The CRF is as sure of a span unlike any example as of one that repeats an example, and is wrong far more often.
    """
    logits = settings.confidence_slope * marginals.logit(1e-4) + settings.confidence_similarity * similarities
    bias = settings.confidence_bias + self_trained * settings.self_trained_bias  # self-training only adds certainty
    return (logits + bias).sigmoid()
