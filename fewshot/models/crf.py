"""A linear-chain conditional random field: Viterbi and forward-backward, for many sentences at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

IMPOSSIBLE = -1e4  # a log score; unlike minus infinity it never gives NaN


class LinearChainCRF(NamedTuple):
    """Log scores of tag sequences. Emissions are [words, tags]: sentences of the given `lengths`, one after another."""

    start: Tensor  # [tags]
    transitions: Tensor  # [from, to]
    end: Tensor  # [tags]

    def viterbi(self, emissions: Tensor, lengths: Sequence[int]) -> Tensor:
        """[words]: each word's tag on its sentence's best path."""
        best_scores = self._recurse(emissions, lengths, torch.amax)
        path = (best_scores + self.end).argmax(1)  # right for last words; backtracking sets the others
        for words in reversed(_words_by_position(lengths)[1:]):
            into_next_tag = self.transitions.T[path[words]]
            path[words - 1] = (best_scores[words - 1] + into_next_tag).argmax(1)
        return path

    def forward(self, emissions: Tensor, lengths: Sequence[int]) -> Tensor:
        """[words, tags]: the log total of the paths that reach each tag of each word, its emission included."""
        return self._recurse(emissions, lengths, torch.logsumexp)

    def backward(self, emissions: Tensor, lengths: Sequence[int]) -> Tensor:
        """[words, tags]: the same from the sentence's end."""
        mirrored = LinearChainCRF(self.end, self.transitions.T, self.start)
        return mirrored.forward(emissions.flip(0), lengths[::-1]).flip(0)

    def marginals(self, emissions: Tensor, lengths: Sequence[int]) -> Tensor:
        """[words, tags]: each tag's probability, over all paths."""
        # Both directions include the word's own emission, so it is taken out once.
        through_tag = self.forward(emissions, lengths) + self.backward(emissions, lengths) - emissions
        return through_tag.softmax(1)

    def negative_log_likelihood(self, emissions: Tensor, tags: Tensor) -> Tensor:
        """The loss of one sentence with these gold tags."""
        emission_score = emissions.gather(1, tags[:, None]).sum()
        transition_score = self.start[tags[0]] + self.transitions[tags[:-1], tags[1:]].sum() + self.end[tags[-1]]
        log_partition = (self.forward(emissions, [len(tags)])[-1] + self.end).logsumexp(0)
        return log_partition - emission_score - transition_score

    def _recurse(self, emissions: Tensor, lengths: Sequence[int], reduce: Callable[[Tensor, int], Tensor]) -> Tensor:
        """The recursion of Viterbi, under max, and of the forward algorithm, under logsumexp."""
        positions = _words_by_position(lengths)
        scores = [emissions[positions[0]] + self.start]
        for words in positions[1:]:
            previous = scores[-1][: len(words), :, None]  # shorter sentences have dropped off the end
            scores.append(emissions[words] + reduce(previous + self.transitions, 1))
        word_order = torch.cat(positions).argsort()
        return torch.cat(scores)[word_order]


def _words_by_position(lengths: Sequence[int]) -> list[Tensor]:
    """For each position, the rows of the words at it, the longest sentence's first, as in a packed sequence."""
    sizes = torch.tensor(lengths)
    longest_first = sizes.argsort(descending=True, stable=True)
    first_words = (sizes.cumsum(0) - sizes)[longest_first]
    sentences_left = len(sizes) - torch.bincount(sizes).cumsum(0)[:-1]
    return [first_words[:count] + position for position, count in enumerate(sentences_left.tolist())]
