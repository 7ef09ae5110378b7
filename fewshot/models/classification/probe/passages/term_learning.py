"""A class's terms, found from its examples: a greedy set cover, with a significance test on each term."""

import numpy as np
from scipy import sparse, special

from fewshot.models.classification.probe.settings import ClassProbeSettings

_FOLDS = 4


def learn_terms(
    incidence: sparse.csc_array, has_class: np.ndarray, is_covered: np.ndarray, settings: ClassProbeSettings
) -> list[int]:
    """The columns of the terms that mark those of a class's examples which its name does not.

    Args:
        incidence: [notes, terms]: 1 where a note asserts the term. The examples come first, then unlabelled notes.
        has_class: [examples].
        is_covered: [notes]: whether the class's name is found there.
    """
    pool_size = len(is_covered) - len(has_class)
    is_positive = np.pad(has_class, (0, pool_size))
    is_negative = np.pad(~has_class, (0, pool_size))
    is_pool = ~is_positive & ~is_negative
    chosen: list[int] = []
    while len(chosen) < settings.max_learned_terms and (is_positive & ~is_covered).any():
        missed = is_positive & ~is_covered
        hits = missed @ incidence
        pool_rate = ((is_pool & ~is_covered) @ incidence + 0.5) / (pool_size + 1)
        # A term's rate in other notes: the few negatives' own, smoothed by the pool's.
        pool_weight = settings.pool_as_negatives if pool_size else 0.5
        background = (is_negative @ incidence + pool_weight * pool_rate) / (is_negative.sum() + pool_weight)

        # The binomial tail, with Bonferroni's correction for all the terms that had a chance.
        p_values = special.bdtrc(hits - 1, missed.sum(), background) * np.count_nonzero(hits > 1)
        is_eligible = hits >= settings.min_term_examples
        examples_found = (is_covered & is_positive).sum()
        if not examples_found:  # a class that has nothing yet takes the best term that chance alone would not give
            is_eligible &= p_values < 1
        elif pool_size:
            # What is found so far shows the prevalence. A term that is far commoner than that means something else.
            implied_rate = is_covered[is_pool].mean() * hits / examples_found
            is_eligible &= (p_values < settings.term_significance) & (
                pool_rate <= settings.max_term_excess * implied_rate
            )
        else:  # nothing shows how common a term is, so it must mark more examples than all that came before it
            is_eligible &= (p_values < settings.term_significance) & (hits > examples_found)
        if not is_eligible.any():
            break
        youden_j = hits / missed.sum() - background
        chosen.append(int(np.where(is_eligible, youden_j, -np.inf).argmax()))
        is_covered = is_covered | (incidence[:, chosen[-1:]].toarray()[:, 0] > 0)
    return chosen


def held_out_hits(
    incidence: sparse.csc_array, has_class: np.ndarray, is_covered: np.ndarray, settings: ClassProbeSettings
) -> np.ndarray:
    """[examples]: whether each has a term that is learned without it. On its own examples, any term looks good."""
    hits = np.zeros(len(has_class), dtype=bool)
    by_class = has_class.argsort(kind="stable")
    for fold in range(_FOLDS):
        held_out = by_class[fold::_FOLDS]
        kept = np.delete(np.arange(len(is_covered)), held_out)
        terms = learn_terms(incidence[kept], np.delete(has_class, held_out), is_covered[kept], settings)
        hits[held_out] = incidence[:, terms][held_out].sum(1) > 0
    return hits
