"""Retrieve, then rerank: term matching proposes a few sentences of each note, and costlier models read only those."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from fewshot.encoders.entailment import Pair
from fewshot.models.classification.probe.passages.index import NoteIndex
from fewshot.models.classification.probe.passages.matching import Matches
from fewshot.models.classification.probe.passages.queries import Query
from fewshot.models.classification.probe.settings import ClassProbeSettings

_MATCH_FEATURES = ("coverage", "weakest", "phrase", "learned", "derived", "possible", "probable", "historical")
FEATURES = (*_MATCH_FEATURES, "cosine", "entailment", "contradiction")
_COLUMN = {name: column for column, name in enumerate(FEATURES)}


@dataclass(frozen=True)
class Candidates:
    """The sentences that may decide a class. One that is proposed for two queries has two rows."""

    notes: np.ndarray  # [candidates]
    queries: np.ndarray  # [candidates]
    sentences: np.ndarray  # [candidates], in the index
    features: np.ndarray  # [candidates, FEATURES]
    vectors: np.ndarray  # [candidates, size]
    denied: np.ndarray  # [notes, queries]: whether the note denies it anywhere


def find_candidates(
    index: NoteIndex,
    queries: Sequence[Query],
    matches: Sequence[Matches],
    query_vectors: np.ndarray,
    embed: Callable[[Sequence[str]], np.ndarray],
    entail: Callable[[Sequence[Pair]], np.ndarray] | None,
    settings: ClassProbeSettings,
) -> Candidates:
    """The candidates of every query, with their features.

    Args:
        embed: Passages' vectors.
        entail: [pairs, 2], the probabilities of entailment and contradiction; None if there is no such model.
    """
    proposed = [_propose(index, one, settings) for one in matches]
    sentences = np.concatenate(proposed)
    query_rows = np.repeat(np.arange(len(queries)), list(map(len, proposed)))
    notes = index.sentence_notes[sentences]
    chosen = Matches(*np.concatenate([np.array(one)[:, own] for one, own in zip(matches, proposed, strict=True)], 1))
    passages = [
        _passage(index, *place, settings.passage_length) for place in zip(sentences, chosen.anchor, strict=True)
    ]

    vectors = embed(passages)
    features = np.zeros((len(sentences), len(FEATURES)), dtype=np.float32)
    for name in _MATCH_FEATURES:
        features[:, _COLUMN[name]] = getattr(chosen, name)
    for row, query in enumerate(queries):
        cosines = vectors[query_rows == row] @ query_vectors[query.vector_rows].T
        features[query_rows == row, _COLUMN["cosine"]] = cosines.max(1, initial=0)

    if entail:
        has_hypothesis = np.array([query.hypothesis is not None for query in queries])[query_rows]
        asked = _undecided(notes * len(queries) + query_rows, features, settings)
        asked = asked[has_hypothesis[asked]]
        pairs = [(passages[row], queries[query_rows[row]].hypothesis or "") for row in asked.tolist()]
        features[asked, _COLUMN["entailment"] :] = entail(pairs)
        features[:, _COLUMN["entailment"]] **= settings.entailment_sharpness  # only a sure verdict is worth much

    denied = np.column_stack([index.note_max(one.denied) for one in matches])
    return Candidates(notes, query_rows, sentences, features, vectors, denied)


def prior_weights(settings: ClassProbeSettings) -> np.ndarray:
    """[FEATURES]: the weights before any label."""
    return np.array([getattr(settings, f"{name}_weight") for name in FEATURES], dtype=np.float32)


def _propose(index: NoteIndex, matches: Matches, settings: ClassProbeSettings) -> np.ndarray:
    """Each note's best sentences. Where one has the very phrase and no doubt, lesser matches are not worth reading."""
    strength = np.maximum(np.minimum(matches.coverage, matches.weakest) + matches.phrase, matches.learned)
    is_settled = index.note_max(matches.phrase * (1 - matches.possible))[index.sentence_notes] > 0
    strength[is_settled & (matches.phrase == 0)] = 0
    sure_first = strength * (1 - 0.1 * matches.possible)
    return _top_of_each(index.sentence_notes, sure_first, settings.min_match, settings.candidates_per_note)


def _undecided(groups: np.ndarray, features: np.ndarray, settings: ClassProbeSettings) -> np.ndarray:
    """The rows whose note's answer the entailment model could change. It adds nothing to the very phrase."""
    logits = features @ prior_weights(settings) + settings.passage_bias
    has_phrase = features[:, _COLUMN["phrase"]] > 0
    is_safe = logits + settings.contradiction_weight * ~has_phrase > 0
    could_change = ~has_phrase & ~np.isin(groups, groups[is_safe])
    at_best = (logits + settings.entailment_weight) * could_change
    return _top_of_each(groups, at_best, 0, settings.entailments_per_note)


def _top_of_each(groups: np.ndarray, scores: np.ndarray, minimum: float, count: int) -> np.ndarray:
    """The rows of each group's `count` highest scores, among those above `minimum`."""
    rows = np.flatnonzero(scores > minimum)
    rows = rows[np.lexsort((-scores[rows], groups[rows]))]
    ranks = np.arange(len(rows)) - np.searchsorted(groups[rows], groups[rows])
    return rows[ranks < count]


def _passage(index: NoteIndex, sentence: int, anchor: float, max_length: int) -> str:
    """The sentence or, of a long one, the whole words around its match."""
    text = index.texts[index.sentence_notes[sentence]][slice(*index.sentence_offsets[sentence])]
    start = max(0, min(round(anchor * len(text)) - max_length // 2, len(text) - max_length))
    end = start + max_length
    words = text[start:end].split()
    return " ".join(words[start > 0 : len(words) - (end < len(text))] or words)
