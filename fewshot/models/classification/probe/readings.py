"""The three readings of a task, and how the two readers' outputs are joined.

- `passages`: a note has a class if one of its sentences says so, and else has none.
- `text`: the text as a whole decides.
- `both`: passages first. What they leave open, the whole text decides.
"""

from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from fewshot.models.classification.probe.quotes import Passage

Reading = Literal["passages", "text", "both"]


class Answers(NamedTuple):
    """What one reading makes of some texts."""

    probabilities: np.ndarray  # [texts, classes]
    similarities: np.ndarray  # [texts, examples]
    unfamiliar: np.ndarray  # [texts]: whether it is no note at all
    passages: list[list[Passage]]


def combine(
    logits: np.ndarray, denied: np.ndarray, none: int | None, multilabel: bool, text_probabilities: np.ndarray | None
) -> np.ndarray:
    """[notes, classes]: the passages' probabilities, with what they leave open given to the whole text, or to `none`.

    Args:
        logits: [notes, classes], from the passages.
        denied: [notes, classes]. The whole text cannot give a class that a sentence denies.
        none: The column of the class that means that nothing was found.
    """
    if multilabel:
        found = special.expit(logits)
        return found if text_probabilities is None else found + (1 - found) * text_probabilities * ~denied

    with_nothing = special.softmax(np.pad(logits, ((0, 0), (0, 1))), axis=1)
    found, left_open = with_nothing[:, :-1], with_nothing[:, -1:]
    fallback = np.zeros(logits.shape) if text_probabilities is None else text_probabilities * ~denied
    if none is None:
        fallback = (fallback + 1e-9) / (fallback + 1e-9).sum(1, keepdims=True)
    else:
        fallback[:, none] += 1 - fallback.sum(1)
    return found + left_open * fallback
