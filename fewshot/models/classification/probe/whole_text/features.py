"""What the probe knows of a text: its sentence vector and its character n-grams. This is the only costly step."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from torch.nn import functional as F

from fewshot.documents import Document
from fewshot.encoders.base import Encoder
from fewshot.models.classification.probe.settings import ClassProbeSettings
from fewshot.models.classification.probe.whole_text.ngrams import ngram_counts
from fewshot.models.classification.probe.whole_text.ridge import normalise_rows


class TextFeatures(NamedTuple):
    """Two views of some texts. Neither depends on any label."""

    vectors: np.ndarray  # [texts, size], of unit length
    counts: sparse.csr_array  # [texts, buckets]

    def take(self, rows: np.ndarray) -> "TextFeatures":
        """Those of some of the texts."""
        return TextFeatures(self.vectors[rows], self.counts[rows])


def extract_features(
    encoder: Encoder, documents: Sequence[Document], settings: ClassProbeSettings, *, inner_layer: bool
) -> TextFeatures:
    """With `inner_layer`, the pooled vector, which knows the topic, is joined by one that knows the style."""
    if inner_layer:
        states = F.normalize(encoder.pooled_states([document.text for document in documents]), dim=2)
        states[:, 1:] *= settings.inner_weight
        vectors = states.flatten(1)
    else:
        vectors = encoder.embed_documents(documents)
    texts = [document.text[slice(*document.focus)] if document.focus else document.text for document in documents]
    counts = ngram_counts(texts, settings.shortest_ngram, settings.longest_ngram, settings.hash_bits)
    return TextFeatures(normalise_rows(vectors.numpy()), counts)


def concatenate(parts: Sequence[TextFeatures]) -> TextFeatures:
    """The rows of all the parts."""
    vectors = np.concatenate([part.vectors for part in parts])
    counts = sparse.vstack([part.counts for part in parts], format="csr")
    return TextFeatures(vectors, counts)


def tf_idf(counts: sparse.csr_array, ngram_scale: np.ndarray) -> sparse.csr_array:
    """The counts, scaled by bucket and then to unit length."""
    return normalise_rows(counts.multiply(ngram_scale).tocsr())
