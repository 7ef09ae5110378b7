"""Near-copies: texts that share most of their words, once the corpus's boilerplate is set aside.

Short texts must share whole sentences, so "no pneumonia" is not a copy of "pneumonia". Long ones may share shingles
instead, which survive small edits and new line breaks. scipy is imported late, to keep a command's refusals quick.
"""

from collections.abc import Sequence

import numpy as np

from fewshot.data.fingerprints import WORDS_PER_SHINGLE, Fingerprint

_THRESHOLDS = (0.6, 0.8, 0.95)  # of Dice similarity; the later ones cut chains
_FEWEST_SHARED_SENTENCE_WORDS = 6
_FEWEST_SHARED_SHINGLE_WORDS = 20
_FEWEST_TEXTS_IN_A_TEMPLATE = 8
_MOST_TEXTS_WITH_A_PASSAGE = 50  # also bounds the pairs that are compared, which keeps the work linear
_BLOCK_ROWS = 2000


def near_copy_pairs(fingerprints: Sequence[Fingerprint]) -> np.ndarray:
    """[pairs, 2]: the positions of near-copies. Give each text once, or its repeats would make it boilerplate."""
    if len(fingerprints) < 2:
        return np.empty((0, 2), dtype=int)
    # What over a quarter of the texts share is a template, and not one patient's note.
    largest_group = max(_FEWEST_TEXTS_IN_A_TEMPLATE, len(fingerprints) // 4)
    most_texts = min(largest_group, _MOST_TEXTS_WITH_A_PASSAGE)

    sentences = [fingerprint.sentences for fingerprint in fingerprints]
    sentence_words = np.concatenate([fingerprint.sentence_lengths for fingerprint in fingerprints])
    by_sentences = _similar_pairs(sentences, sentence_words, most_texts, _FEWEST_SHARED_SENTENCE_WORDS)

    shingles = [fingerprint.shingles for fingerprint in fingerprints]
    shingle_words = np.full(sum(map(len, shingles)), WORDS_PER_SHINGLE)
    by_shingles = _similar_pairs(shingles, shingle_words, most_texts, _FEWEST_SHARED_SHINGLE_WORDS)

    pairs = np.concatenate([by_sentences[0], by_shingles[0]])
    similarities = np.concatenate([by_sentences[1], by_shingles[1]])
    return _cut_chains(pairs, similarities, len(fingerprints), largest_group)


def components(pairs: np.ndarray, size: int) -> np.ndarray:
    """[size]: the connected component of each node, in the graph whose edges are `pairs`."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), shape=(size, size))
    return connected_components(graph, directed=False)[1]


def _similar_pairs(
    passages: Sequence[np.ndarray], words: np.ndarray, most_texts: int, fewest_shared_words: int
) -> tuple[np.ndarray, np.ndarray]:
    """The similar pairs [pairs, 2] and their Dice similarities [pairs], through an inverted index.

    `passages` has each text's hashes, and `words` the number of words that each hash stands for.
    A passage that more than `most_texts` texts have is boilerplate.
    """
    from scipy.sparse import csr_array

    rows = np.repeat(np.arange(len(passages)), [len(hashes) for hashes in passages])
    _, columns, document_frequency = np.unique(np.concatenate(passages), return_inverse=True, return_counts=True)
    is_rare = document_frequency[columns] <= most_texts
    rare_words = np.bincount(rows[is_rare], words[is_rare], minlength=len(passages))

    indexed = is_rare & (document_frequency[columns] > 1)
    shape = (len(passages), len(document_frequency))
    words_by_passage = csr_array((words[indexed].astype(float), (rows[indexed], columns[indexed])), shape=shape)
    texts_by_passage = words_by_passage.sign().T.tocsr()

    pairs, similarities = [], []
    for start in range(0, len(passages), _BLOCK_ROWS):
        shared = (words_by_passage[start : start + _BLOCK_ROWS] @ texts_by_passage).tocoo()
        first, second = shared.row + start, shared.col
        dice = 2 * shared.data / (rare_words[first] + rare_words[second])
        similar = (first < second) & (dice >= _THRESHOLDS[0]) & (shared.data >= fewest_shared_words)
        pairs.append(np.column_stack([first[similar], second[similar]]))
        similarities.append(dice[similar])
    return np.concatenate(pairs), np.concatenate(similarities)


def _cut_chains(pairs: np.ndarray, similarities: np.ndarray, size: int, largest_group: int) -> np.ndarray:
    """Templated texts can chain, each like the next. A component that grows too large keeps only its closer pairs."""
    for threshold in _THRESHOLDS[1:]:
        component = components(pairs, size)
        component_size = np.bincount(component)[component[pairs[:, 0]]]
        kept = (component_size <= largest_group) | (similarities >= threshold)
        pairs, similarities = pairs[kept], similarities[kept]
    return pairs
