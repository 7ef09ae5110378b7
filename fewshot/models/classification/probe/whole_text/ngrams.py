"""Character n-grams under the hashing trick, so that no vocabulary is ever kept."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from fewshot.chunking import even_cuts

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # of Fibonacci hashing
_BUCKETS_AT_ONCE = 4096


def ngram_counts(texts: Sequence[str], shortest: int, longest: int, hash_bits: int) -> sparse.csr_array:
    """[texts, buckets]: 1 + log of the count of each lower-cased n-gram within a word and its two spaces.

    These are scikit-learn's `char_wb` n-grams. A rolling hash over all the texts at once is many times quicker.
    """
    padded = [f" {' '.join(text.lower().split())} " for text in texts]
    characters = np.frombuffer("".join(padded).encode("utf-32-le", "replace"), dtype=np.uint32).astype(np.uint64)
    text_of_character = np.repeat(np.arange(len(texts)), [len(text) for text in padded])
    bucket_count = 1 << hash_bits

    hashes = characters  # of the n-gram that starts at each character
    within_word = np.ones(len(characters), dtype=bool)
    cells = []
    for length in range(2, longest + 1):
        hashes = hashes[:-1] * _MULTIPLIER + characters[length - 1 :]
        within_word = within_word[:-1]
        if length > 2:  # only an n-gram's first and last characters may be spaces
            within_word = within_word & (characters[length - 2 : -1] != ord(" "))
        if length >= shortest:
            buckets = (hashes[within_word] * _MULTIPLIER >> np.uint64(64 - hash_bits)).astype(np.int64)
            rows = text_of_character[: len(within_word)][within_word]
            cells.append(rows * bucket_count + buckets)

    distinct_cells, counts = np.unique(np.concatenate(cells), return_counts=True)
    sublinear_counts = 1 + np.log(counts, dtype=np.float32)
    return sparse.csr_array((sublinear_counts, np.divmod(distinct_cells, bucket_count)), (len(texts), bucket_count))


def idf(counts: sparse.csr_array) -> np.ndarray:
    """[buckets]: smoothed inverse document frequency."""
    texts, buckets = counts.shape
    document_frequency = np.bincount(counts.indices, minlength=buckets)
    return 1 + np.log((1 + texts) / (1 + document_frequency), dtype=np.float32)


def relevance(counts: sparse.csr_array, class_weights: np.ndarray, smoothing: float) -> np.ndarray:
    """[buckets]: the root of the KL divergence between the classes of an n-gram's texts and those of all texts.

    Args:
        class_weights: [texts, classes].
        smoothing: Imagined texts of the overall mix, which keep a rare n-gram from standing out.
    """
    class_totals = class_weights.sum(0) + 1e-3
    prior = class_totals / class_totals.sum()
    divergence = np.zeros(counts.shape[1], dtype=np.float32)
    for buckets, occurs_in in used_buckets(counts.sign()):
        smoothed = occurs_in @ class_weights + smoothing * prior
        posterior = smoothed / smoothed.sum(1, keepdims=True)
        divergence[buckets] = (posterior * np.log(posterior / prior)).sum(1)
    return np.sqrt(divergence.clip(min=0))


def used_buckets(matrix: sparse.csr_array) -> Iterator[tuple[np.ndarray, sparse.csr_array]]:
    """The buckets that occur at all, in blocks, each with its [buckets, texts] part of the transposed matrix.

    Working a block at a time keeps [all buckets, classes] out of memory.
    """
    by_bucket = matrix.T.tocsr()
    buckets = np.flatnonzero(np.diff(by_bucket.indptr))
    for start, end in even_cuts(len(buckets), _BUCKETS_AT_ONCE):
        yield buckets[start:end], by_bucket[buckets[start:end]]
