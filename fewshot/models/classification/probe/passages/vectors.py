"""Vectors of terms and passages, centred so that a cosine of 0 means unrelated, whatever the encoder."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.encoders.base import Encoder
from fewshot.encoders.cache import MemoryStore, VectorCache
from fewshot.models.base import empty_buffer

# Model-written. An encoder's vectors share one direction, which the mean of some unrelated words shows.
_UNRELATED_WORDS = (
    *("the", "with", "patient", "noted", "left", "small", "history", "normal", "blood", "pain", "chronic", "was", "of"),
    *(
        "seen",
        "mild",
        "disease",
        "acute",
        "status",
        "day",
        "exam",
        "right",
        "upper",
        "skin",
        "therapy",
        "level",
        "test",
    ),
    *("clinic", "family", "daily", "procedure"),
)
_TERM_CACHE_BYTES = 128 << 20
_SHORTEST_TERM = 3  # letters


class CentredVectors(nn.Module):
    """Even a stream of notes that never repeat has few new words, so the terms' vectors are always cached."""

    def __init__(self) -> None:
        super().__init__()
        self.mean = empty_buffer()  # [size]
        self.term_cache = VectorCache(MemoryStore(_TERM_CACHE_BYTES))

    def fit(self, encoder: Encoder) -> None:
        """Find the encoder's common direction."""
        self.mean = encoder.embed_texts(_UNRELATED_WORDS).mean(0)

    def of_texts(self, encoder: Encoder, texts: Sequence[str]) -> np.ndarray:
        """[texts, size], of unit length."""
        if not texts:
            return np.zeros((0, len(self.mean)), dtype=np.float32)
        row_of = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        vectors = F.normalize(encoder.embed_texts(list(row_of)) - self.mean)
        return vectors[[row_of[text] for text in texts]].numpy()

    def of_terms(self, encoder: Encoder, terms: Sequence[str]) -> np.ndarray:
        """[terms, size]. Numbers, codes and initials get zeros: those that look alike mean different things."""
        rows = [row for row, term in enumerate(terms) if term.isalpha() and len(term) >= _SHORTEST_TERM]
        vectors = np.zeros((len(terms), len(self.mean)), dtype=np.float32)
        if rows:
            words = [terms[row].lower() for row in rows]
            cached = self.term_cache.vectors("terms", words, lambda missing: self._encode(encoder, missing))
            vectors[rows] = torch.stack(cached).numpy()
        return vectors

    def _encode(self, encoder: Encoder, words: list[str]) -> list[Tensor]:
        return list(torch.from_numpy(self.of_texts(encoder, words)))
