"""Character n-grams, hashed so that no vocabulary is ever kept."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

BUCKETS = 1 << 18
_SHORTEST, _LONGEST = 3, 5
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def ngram_counts(texts: Sequence[str]) -> sparse.csr_array:
    """[texts, buckets]: 1 + log of the count of each lower-cased 3- to 5-gram within a word and its two spaces."""
    padded = [f" {' '.join(text.lower().split())} " for text in texts]
    codes = np.frombuffer("".join(padded).encode("utf-32-le", "replace"), dtype=np.uint32).astype(np.uint64)
    owners = np.repeat(np.arange(len(texts)), [len(text) for text in padded])
    hashes, unbroken, keys = codes, np.ones(len(codes), dtype=bool), []
    for size in range(2, _LONGEST + 1):
        hashes, unbroken = hashes[:-1] * _MIXER + codes[size - 1 :], unbroken[:-1]
        if size >= _SHORTEST:
            unbroken = unbroken & (codes[size - 2 : -1] != ord(" "))
            buckets = (hashes[unbroken] * _MIXER >> np.uint64(46)).astype(np.int64)
            keys.append(owners[: len(unbroken)][unbroken] * BUCKETS + buckets)
    cells, counts = np.unique(np.concatenate(keys), return_counts=True)
    return sparse.csr_array((1 + np.log(counts, dtype=np.float32), np.divmod(cells, BUCKETS)), (len(texts), BUCKETS))


def rarity(counts: sparse.csr_array) -> np.ndarray:
    """[buckets]: inverse document frequency."""
    holders = np.bincount(counts.indices, minlength=BUCKETS)
    return 1 + np.log((1 + counts.shape[0]) / (1 + holders), dtype=np.float32)


def relevance(counts: sparse.csr_array, memberships: np.ndarray) -> np.ndarray:
    """[buckets]: how far the classes of an n-gram's texts lie from those of all texts, as a root KL divergence."""
    prior = (memberships.sum(0) + 1e-3) / (memberships + 1e-3 / len(memberships)).sum()
    seen = counts.sign().T @ memberships + 3 * prior  # three imagined texts keep a rare n-gram from standing out
    share = seen / seen.sum(1, keepdims=True)
    return np.sqrt((share * np.log(share / prior)).sum(1).clip(min=0), dtype=np.float32)
