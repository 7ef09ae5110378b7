"""Abstract tag transitions, which carry over from a source corpus's entity types to any others."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import torch
from torch import Tensor

from fewshot.models.crf import IMPOSSIBLE, LinearChainCRF

START_O, START_I, O_O, O_I, I_O, I_SAME, I_OTHER, FORBIDDEN = range(8)
ABSTRACT_TRANSITIONS = FORBIDDEN  # how many there are
CONLL_2003 = (8154, 5887, 138886, 17369, 22538, 10614, 173)  # the counts for an encoder that brings none
TAUS = (0.01, 0.005, 0.001)  # the paper's candidates; the first serves when no source stage chose one
_MIN_COUNT = 0.5  # stands in for none, so that a small source corpus rules no transition out


def count_transitions(sentences: Iterable[Sequence[str]]) -> list[int]:
    """How often each abstract transition occurs in sentences of IO tags."""
    counts: Counter[int] = Counter()
    for tags in sentences:
        counts.update(_abstract_io(before, after) for before, after in pairwise(["START", *tags]))
    return [counts[transition] for transition in range(ABSTRACT_TRANSITIONS)]


def abstract_transitions(tags: Sequence[str]) -> Tensor:
    """[1 + tags, tags]: the abstract transition that each concrete one belongs to. The first row is from START."""
    abstract = _abstract_bio if any(tag.startswith("B-") for tag in tags) else _abstract_io
    return torch.tensor([[abstract(before, after) for after in tags] for before in ["START", *tags]])


def projected_crf(counts: Sequence[float], tags: Sequence[str], tau: float) -> LinearChainCRF:
    """Divide each abstract count evenly among its concrete transitions, raise to the power `tau`, and renormalise."""
    abstract = abstract_transitions(tags)
    abstract_counts = torch.tensor([*counts, 0.0]).clamp(min=_MIN_COUNT)
    sharers = (abstract[:, :, None] == abstract[:, None, :]).sum(2)  # within each row
    tempered = tau * (abstract_counts[abstract] / sharers).log()
    log_probabilities = tempered.masked_fill(abstract == FORBIDDEN, IMPOSSIBLE).log_softmax(1)
    return LinearChainCRF(start=log_probabilities[0], transitions=log_probabilities[1:], end=torch.zeros(len(tags)))


def _abstract_io(before: str, after: str) -> int:
    if before == "START":
        return START_O if after == "O" else START_I
    if before == "O":
        return O_O if after == "O" else O_I
    if after == "O":
        return I_O
    return I_SAME if after[2:] == before[2:] else I_OTHER


def _abstract_bio(before: str, after: str) -> int:
    """An entity opens with its B tag, and its I tag may only continue it."""
    transition = _abstract_io(before, after)
    if after.startswith("B-") and transition == I_SAME:
        return I_OTHER
    if after.startswith("I-") and transition != I_SAME:
        return FORBIDDEN
    return transition
