"""StructShot's τ is chosen on the source, since a target has no development set."""

from collections.abc import Sequence

from fewshot.data.sampling import sample_support
from fewshot.encoders.base import Encoder
from fewshot.metrics.f1 import f1_from_counts
from fewshot.models.base import TrainingData
from fewshot.models.tagging.base import entities_on_path, lengths_of, sentences_and_tags, tagged_sentences
from fewshot.models.tagging.nnshot import NearestNeighbourHead
from fewshot.models.tagging.transitions import TAUS, projected_crf
from fewshot.text.tags import Scheme, tag_set

_SHOTS = 5


def choose_tau(encoder: Encoder, corpora: Sequence[TrainingData], scheme: Scheme) -> float:
    """The τ at which a few-shot StructShot does best on the development sentences, averaged over the corpora."""
    scores = [_f1_by_tau(encoder, data, scheme) for data in corpora]
    return max(TAUS, key=lambda tau: sum(f1[tau] for f1 in scores))


def _f1_by_tau(encoder: Encoder, data: TrainingData, scheme: Scheme) -> dict[float, float]:
    tags = tag_set(data.classes, scheme)
    support = sample_support(data.support, _SHOTS, data.seed, strict=False)
    neighbours = NearestNeighbourHead(encoder, len(tags))
    neighbours.fit(tagged_sentences(support, data.classes, scheme))

    sentences, gold_tags = sentences_and_tags(tagged_sentences(data.dev, data.classes, scheme))
    lengths = lengths_of(sentences)
    emissions = neighbours(sentences)
    gold = set(entities_on_path(gold_tags, lengths, tags))

    def f1_at(tau: float) -> float:
        path = projected_crf(encoder.source["transitions"], tags, tau).viterbi(emissions, lengths)
        predicted = set(entities_on_path(path, lengths, tags))
        return float(f1_from_counts(len(predicted & gold), len(gold) + len(predicted)))

    return {tau: f1_at(tau) for tau in TAUS}
