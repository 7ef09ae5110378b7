"""Model selection: which reading suits a task, as far as its classes and its few examples show."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from fewshot.models.classification.probe.passages.index import NoteIndex
from fewshot.models.classification.probe.passages.matching import match_query
from fewshot.models.classification.probe.passages.queries import Query
from fewshot.models.classification.probe.settings import ClassProbeSettings

_SENTENCES_IN_A_NOTE = 5


def terms_mark_examples(
    index: NoteIndex, queries: Sequence[Query], has_class: np.ndarray, settings: ClassProbeSettings
) -> bool:
    """A screen that needs no encoder: whether the queries' stems stand in their own classes' examples, and few others.

    Args:
        has_class: [examples, queries]. The examples are the first notes of `index`.
    """
    hits = np.zeros(has_class.shape, dtype=bool)
    for column, query in enumerate(queries):
        matches = match_query(index, query, None, settings)
        hits[:, column] = index.note_max(np.maximum(matches.weakest, matches.learned))[: len(hits)] > 0
    found, false_alarms = (hits & has_class).sum(), (hits & ~has_class).sum()
    return bool(found - false_alarms / 2 >= settings.min_sensitivity * has_class.sum())


def text_handicap(index: NoteIndex, example_count: int, settings: ClassProbeSettings) -> float:
    """The false alarms to charge the whole text: the more sentences, the more it is swayed by a finding's company."""
    sentences_per_example = (index.sentence_notes < example_count).sum() / example_count
    return float(np.interp(sentences_per_example, [1, _SENTENCES_IN_A_NOTE], [0, settings.text_false_alarms]))


def estimate_prevalence(logits: np.ndarray, has_class: np.ndarray, settings: ClassProbeSettings) -> np.ndarray:
    """[classes]: adjusted classify-and-count, from the passages' log odds on the examples and then on unlabelled notes.

    The less the passages find, the less they can count, and the nearer the estimate is to `assumed_prevalence`.
    """
    on_support, on_pool = np.split(special.expit(logits), [len(has_class)])
    sensitivity = (on_support * has_class).sum(0) / has_class.sum(0).clip(min=1)
    unseen = (settings.min_sensitivity - sensitivity).clip(min=0)
    imagined_notes = 1 + len(on_pool) * unseen
    found = on_pool.sum(0) + imagined_notes * settings.assumed_prevalence
    return (found / (len(on_pool) * sensitivity + imagined_notes)).clip(max=0.9)


def expected_f1(is_given: np.ndarray, has_class: np.ndarray, prevalence: np.ndarray, false_alarms: float) -> float:
    """The macro-F1 to expect at the real prevalence, from the [examples, classes] answers on a support that lacks it.

    Args:
        false_alarms: Imagined ones, added for each class: a few negatives cannot show that there are none.
    """
    sensitivity = (is_given & has_class).sum(0) / has_class.sum(0).clip(min=1)
    false_positive_rate = ((is_given & ~has_class).sum(0) + false_alarms) / ((~has_class).sum(0) + 1)
    true_positives = prevalence * sensitivity
    false_positives = (1 - prevalence) * false_positive_rate
    return float(np.mean(2 * true_positives / (true_positives + false_positives + prevalence).clip(min=1e-9)))
