"""A linear chain over tags: Viterbi's best paths and the forward algorithm, for many sentences at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor


class Chain(NamedTuple):
    """Log scores. Emissions are [words, tags], the sentences of the given `lengths` one after another."""

    start: Tensor  # [tags]
    moves: Tensor  # [from, to]
    end: Tensor  # [tags]

    def best_paths(self, emissions: Tensor, lengths: Sequence[int]) -> Tensor:
        """[words]: each word's tag on its sentence's best path."""
        best = self._sweep(emissions, lengths, torch.amax)
        path = (best + self.end).argmax(1)  # right for last words; the others are chosen from right to left
        for rows in reversed(_steps(lengths)[1:]):
            path[rows - 1] = (best[rows - 1] + self.moves.T[path[rows]]).argmax(1)
        return path

    def forward(self, emissions: Tensor, lengths: Sequence[int]) -> Tensor:
        """[words, tags]: the log total of the paths that reach each tag of each word, its emission included."""
        return self._sweep(emissions, lengths, torch.logsumexp)

    def backward(self, emissions: Tensor, lengths: Sequence[int]) -> Tensor:
        """The same from the sentence's end."""
        return Chain(self.end, self.moves.T, self.start).forward(emissions.flip(0), lengths[::-1]).flip(0)

    def negative_log_likelihood(self, emissions: Tensor, tags: Tensor) -> Tensor:
        """The CRF loss of one sentence."""
        gold = emissions.gather(1, tags[:, None]).sum() + self.moves[tags[:-1], tags[1:]].sum()
        total = (self.forward(emissions, [len(tags)])[-1] + self.end).logsumexp(0)
        return total - gold - self.start[tags[0]] - self.end[tags[-1]]

    def _sweep(self, emissions: Tensor, lengths: Sequence[int], combine: Callable[[Tensor, int], Tensor]) -> Tensor:
        steps = _steps(lengths)
        scores = [emissions[steps[0]] + self.start]
        for rows in steps[1:]:
            scores.append(emissions[rows] + combine(scores[-1][: len(rows), :, None] + self.moves, 1))
        return torch.cat(scores)[torch.cat(steps).argsort()]


def _steps(lengths: Sequence[int]) -> list[Tensor]:
    """For each position, the rows of the words at it. Longer sentences come first, so shorter ones drop off the end."""
    sizes = torch.tensor(lengths)
    ordered, order = sizes.sort(descending=True, stable=True)
    firsts = (sizes.cumsum(0) - sizes)[order]
    alive = len(sizes) - torch.bincount(ordered).cumsum(0)[:-1]
    return [firsts[:count] + position for position, count in enumerate(alive.tolist())]
