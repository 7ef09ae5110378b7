"""A word's features become one short vector: its principal components, its shape, and the source's types."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.models.base import empty_buffer
from fewshot.models.tagging.probe.features import SHAPE_BUCKETS, WordFeatures
from fewshot.models.tagging.probe.settings import SpanProbeSettings
from fewshot.models.tagging.source_head import SourcePosteriors

_SHAPE_SIZE = 48


class WordProjection(nn.Module):
    """Standardisation and PCA for each group of layers, and a random embedding of the shape. It needs no labels."""

    def __init__(self, *, has_source: bool) -> None:
        super().__init__()
        self.mean = empty_buffer()  # [layer groups, size]
        self.components = empty_buffer()  # [layer groups, size, components], with the standardisation folded in
        self.shape_embeddings = empty_buffer()  # [shape buckets, shape size]
        self.shape_mean = empty_buffer()  # [shape size]
        if has_source:
            self.source_mean = empty_buffer()  # [the source's types + corpora]

    def fit(self, words: WordFeatures, mentions: int, settings: SpanProbeSettings) -> None:
        """More labelled `mentions` can use more components."""
        word_count = len(words.vectors)
        self.mean = words.vectors.mean(0)
        variance = words.vectors.var(0, correction=0)
        # Few words give unsteady variances, so they are smoothed with the typical one.
        typical_variance = variance.median(1, keepdim=True).values
        sd = (variance + typical_variance * settings.variance_smoothing / word_count + 1e-8).sqrt()

        sample = words.vectors[:: 1 + word_count // settings.max_pca_words]
        components = fit_pca(((sample - self.mean) / sd).transpose(0, 1))
        # With few words, their own components would leave out most of what other words differ in.
        if word_count >= settings.min_pca_words:
            wanted = max(settings.components_per_mention * mentions, settings.min_components)
            components = components[:, :, : min(wanted, settings.max_components)]
        self.components = (components / sd[:, :, None]).contiguous()

        random_codes = torch.randn(SHAPE_BUCKETS, _SHAPE_SIZE, generator=torch.Generator().manual_seed(0))
        self.shape_embeddings = settings.shape_weight * F.normalize(random_codes)
        self.shape_mean = self.shape_embeddings[words.shapes].sum(1).mean(0)
        if words.source is not None:
            self.source_mean = _source_features(words.source, settings).mean(0)

    def forward(self, words: WordFeatures, settings: SpanProbeSettings) -> Tensor:
        """[words, features]: a unit vector, and last a constant 1 for the heads' intercepts."""
        reduced = torch.einsum("wgs,gsc->wgc", words.vectors - self.mean, self.components)
        groups = F.normalize(reduced, dim=2).flatten(1)
        shapes = (self.shape_embeddings[words.shapes].sum(1) - self.shape_mean) / 2**0.5  # of two embeddings
        parts = [groups, shapes]
        if words.source is not None:
            parts.append(_source_features(words.source, settings) - self.source_mean)
        return F.pad(F.normalize(torch.cat(parts, dim=1)), (0, 1), value=1)


def _source_features(source: SourcePosteriors, settings: SpanProbeSettings) -> Tensor:
    """[words, types + corpora]: the Hellinger embedding of each corpus's posterior, which is a unit vector."""
    posteriors = torch.cat([source.inside + source.begin, source.outside], dim=1)
    corpora = source.outside.shape[1]
    return settings.source_weight * (posteriors / corpora).sqrt()


def fit_pca(centred: Tensor) -> Tensor:
    """[groups, size, components] from [groups, words, size]: the principal components, the greatest first."""
    scatter = centred.mT @ centred
    return torch.linalg.eigh(scatter).eigenvectors.flip(2)
