"""Soft term matching: how well each sentence says a query, by stems, word vectors and assertion status."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from fewshot.models.classification.probe.passages.index import NoteIndex
from fewshot.models.classification.probe.passages.queries import Pattern, Query
from fewshot.models.classification.probe.settings import ClassProbeSettings
from fewshot.text.rules import Status


class Matches(NamedTuple):
    """[sentences] each. A sentence that gives the terms the wrong status has only `denied`."""

    coverage: np.ndarray  # the mean, over the terms, of the best token's similarity
    weakest: np.ndarray  # the least of them, where the sentences on either side count too
    phrase: np.ndarray  # whether all the terms stand side by side
    learned: np.ndarray  # whether it has a term that was learned from the examples
    derived: np.ndarray  # whether a term is there only as another word of its stem, such as an adjective
    possible: np.ndarray  # whether the match is in doubt
    probable: np.ndarray  # whether that doubt leans towards yes
    historical: np.ndarray  # whether it is history
    denied: np.ndarray  # whether it has all the terms, with the wrong status
    anchor: np.ndarray  # the best token's place in the sentence, from 0 to 1


def match_query(index: NoteIndex, query: Query, cosines: np.ndarray | None, settings: ClassProbeSettings) -> Matches:
    """Each sentence's match with the query's best pattern for it.

    Args:
        cosines: [vocabulary, query vectors]; None matches by stems alone.
    """
    named = [_match_pattern(index, pattern, cosines, settings) for pattern in query.patterns]
    matches = _best_of(named, len(index.sentence_notes))
    if not query.learned_keys:
        return matches
    learned_patterns = [Pattern(keys=[[key]], vector_rows=None, statuses=query.statuses) for key in query.learned_keys]
    learned = _best_of([_match_pattern(index, one, None, settings) for one in learned_patterns], len(matches.phrase))
    only_learned = (learned.phrase > 0) & (matches.weakest < 1) & (matches.denied == 0)
    return matches._replace(
        learned=only_learned.astype(float),
        possible=np.where(only_learned, learned.possible, matches.possible),
        probable=np.where(only_learned, learned.probable, matches.probable),
        historical=np.where(only_learned, learned.historical, matches.historical),
        anchor=np.where(only_learned, learned.anchor, matches.anchor),
        denied=matches.denied if named else learned.denied,
    )


def _best_of(alternatives: list[Matches], sentence_count: int) -> Matches:
    if not alternatives:
        return Matches(*np.zeros((len(Matches._fields), sentence_count)))
    stacked = np.array(alternatives, dtype=float)  # [alternatives, fields, sentences]
    winners = np.argmax([one.coverage + one.phrase for one in alternatives], axis=0)
    best = Matches(*stacked[winners, :, np.arange(sentence_count)].T)
    return best._replace(denied=np.max([one.denied for one in alternatives], axis=0) * (best.weakest < 1))


def _match_pattern(
    index: NoteIndex, pattern: Pattern, cosines: np.ndarray | None, settings: ClassProbeSettings
) -> Matches:
    similarities = _term_similarities(index, pattern, cosines, settings)[index.token_terms]  # [tokens, terms]
    for term in pattern.bound:
        similarities[:, term] *= np.roll(similarities[:, term - 1], 1) >= settings.compound_similarity
    counted = similarities * index.has_status(pattern.statuses)[:, None]
    counted[:, pattern.denied] = similarities[:, pattern.denied] * index.has_status([Status.ABSENT])[:, None]
    best = index.sentence_max(counted)  # [sentences, terms]
    best_of_any_status = index.sentence_max(similarities)
    is_allowed = (best_of_any_status - best).max(1) < settings.denial_margin

    # A line break or a stray full stop often parts a finding from its site.
    same_note = (np.diff(index.sentence_notes) == 0)[:, None]
    exact = best * (best == 1)
    in_context = best.copy()
    in_context[1:] = np.maximum(in_context[1:], settings.neighbour_similarity * exact[:-1] * same_note)
    in_context[:-1] = np.maximum(in_context[:-1], settings.neighbour_similarity * exact[1:] * same_note)

    in_window = ndimage.maximum_filter1d(counted, size=len(pattern.keys), axis=0, mode="constant")
    is_phrase = (index.sentence_max(in_window.min(1)) == 1) & (best.min(1) == 1)

    def rests_on(is_marked: np.ndarray) -> np.ndarray:
        """Whether some term's best token is marked, unless the pattern asks for just one status."""
        best_unmarked = index.sentence_max(counted * ~is_marked[:, None])
        return np.logical_and((best_unmarked < best).any(1), len(pattern.statuses) > 1)

    is_own_form = np.isin(index.term_forms, pattern.forms)[index.token_terms]
    in_doubt = index.has_status([Status.POSSIBLE])
    possible = rests_on(in_doubt)
    return Matches(
        coverage=best.mean(1) * is_allowed,
        weakest=in_context.min(1) * is_allowed * (best.max(1) > 0),
        phrase=is_phrase,
        learned=np.zeros(len(best)),
        derived=(index.sentence_max(counted * is_own_form[:, None]) < exact).any(1),
        possible=possible,
        probable=possible & ~rests_on(in_doubt & ~index.token_is_probable),
        historical=rests_on(index.has_status([Status.HISTORICAL])),
        denied=(best_of_any_status.min(1) == 1) & ~is_allowed,
        anchor=_anchors(index, counted.max(1) + in_window.sum(1) * (counted.max(1) > 0)),
    )


def _term_similarities(
    index: NoteIndex, pattern: Pattern, cosines: np.ndarray | None, settings: ClassProbeSettings
) -> np.ndarray:
    """[vocabulary, terms]: 1 for the same stem; less for a part of a code, a compound, or a word of like meaning."""
    similarities = np.zeros((len(index.vocabulary), len(pattern.keys)), dtype=np.float32)
    for column, keys in enumerate(pattern.keys):
        holders = [term for key in keys for term in index.terms_with_key.get(key, [])]
        key_counts = np.bincount(np.array(holders, dtype=int), minlength=len(similarities))
        similarities[key_counts > 0, column] = settings.compound_similarity
        if pattern.vector_rows is not None:
            similarities[index.compounds_with_key.get(keys[0], []), column] = settings.compound_similarity
        similarities[key_counts >= len(keys), column] = 1
    if cosines is None or pattern.vector_rows is None:
        return similarities
    return np.maximum(similarities, cosines[:, pattern.vector_rows].clip(max=settings.compound_similarity))


def _anchors(index: NoteIndex, token_scores: np.ndarray) -> np.ndarray:
    lengths = np.diff(index.sentence_bounds)
    is_best = token_scores == np.repeat(index.sentence_max(token_scores), lengths)
    best_tokens = index.sentence_max(is_best * np.arange(len(token_scores)))
    return (best_tokens - index.sentence_bounds[:-1] + 0.5) / lengths
