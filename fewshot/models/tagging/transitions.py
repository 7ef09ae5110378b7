"""Abstract tag transitions, which carry over from a source corpus's entity types to any others."""

from collections import Counter
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from fewshot.models.crf import Chain

START_O, START_I, O_O, O_I, I_O, I_SAME, I_OTHER, FORBIDDEN = range(8)
CONLL_2003 = (8154, 5887, 138886, 17369, 22538, 10614, 173)  # the prior for an encoder that brings no counts


def count_transitions(sentences: Iterable[Sequence[str]]) -> list[int]:
    """How often each of the seven abstract transitions occurs in sentences of IO tags."""
    counts = Counter(kind for tags in sentences for kind in map(_kind, [None, *tags], tags))
    return [counts[kind] for kind in range(FORBIDDEN)]


def transition_kinds(tags: Sequence[str]) -> Tensor:
    """[1 + tags, tags]: the abstract kind of each move, the first row being the moves from START."""

    def kind(before: str | None, after: str) -> int:
        if after[0] == "B":
            return I_OTHER if before not in (None, "O") else _kind(before, after)
        bio = f"B{after[1:]}" in tags
        return FORBIDDEN if bio and _kind(before, after) != I_SAME else _kind(before, after)

    return torch.tensor([[kind(before, after) for after in tags] for before in [None, *tags]])


def projected_chain(counts: Sequence[float], tags: Sequence[str], tau: float) -> Chain:
    """Divide each abstract count evenly among the moves of its kind, raise to the power `tau`, and renormalise."""
    kinds = transition_kinds(tags)
    sharers = (kinds[:, :, None] == kinds[:, None, :]).sum(2)
    # Half a count stands in for none, so that a small source corpus rules no move out.
    shares = torch.tensor([*counts, 0.0]).clamp(min=0.5)[kinds] / sharers
    scores = (tau * shares.log()).masked_fill(kinds == FORBIDDEN, -1e4).log_softmax(1)
    return Chain(scores[0], scores[1:], torch.zeros(len(tags)))


def _kind(before: str | None, after: str) -> int:
    if before is None:
        return START_O if after == "O" else START_I
    if before == "O":
        return O_O if after == "O" else O_I
    return I_O if after == "O" else I_SAME if after[2:] == before[2:] else I_OTHER
