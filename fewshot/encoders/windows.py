"""A sentence that is longer than the network's maximum length is read in overlapping windows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fewshot.chunking import even_cuts
from fewshot.documents import Offsets


class Window(NamedTuple):
    """Some tokens of one sentence, and the words that take their vectors from them."""

    sentence: int  # its position among the sentences
    token_ids: list[int]
    word_ranges: np.ndarray  # [words, 2]: each word's first token and the token after its last, within `token_ids`


def align_words(token_offsets: Sequence[Offsets], word_offsets: np.ndarray) -> np.ndarray:
    """[words, 2]: each word's range of tokens.

    A character that the tokenizer drops, such as U+200B, borrows a neighbour's token and so keeps its place.
    """
    token_starts, token_ends = np.array(token_offsets).reshape(-1, 2).T
    last_token = max(len(token_offsets) - 1, 0)
    first = np.searchsorted(token_ends, word_offsets[:, 0], side="right").clip(max=last_token)
    stop = np.searchsorted(token_starts, word_offsets[:, 1]).clip(min=first + 1)
    return np.stack([first, stop], axis=1)


def sliding_windows(sentence: int, token_ids: list[int], word_ranges: np.ndarray, max_length: int) -> Iterator[Window]:
    """Each word is in exactly one window: the one in which it has context on both sides."""
    if len(token_ids) <= max_length:
        yield Window(sentence, token_ids, word_ranges)
        return
    context = max_length // 8
    for start, end in even_cuts(len(token_ids), max_length - 2 * context):
        first_word, stop_word = np.searchsorted(word_ranges[:, 0], [start, end])
        left, right = max(start - context, 0), end + context
        if first_word < stop_word:
            ranges = word_ranges[first_word:stop_word].clip(max=right) - left
            yield Window(sentence, token_ids[left:right], ranges)
