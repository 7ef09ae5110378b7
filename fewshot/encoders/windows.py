"""Long texts are cut into windows that the network can take, and windows are grouped into batches."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fewshot.documents import Offsets


class Window(NamedTuple):
    """Some pieces of one sentence, and the words that take their vectors from them."""

    owner: int
    pieces: list[int]
    ranges: np.ndarray  # [words, 2]: each word's first piece and the piece after its last, within `pieces`


def even_cuts(length: int, room: int) -> list[Offsets]:
    """The fewest parts of at most `room`, all about as long."""
    parts = max(1, -(-length // room))
    return list(pairwise(length * part // parts for part in range(parts + 1)))


def word_windows(
    owner: int, pieces: list[int], offsets: Sequence[Offsets], words: np.ndarray, room: int
) -> Iterator[Window]:
    """Windows overlap, and each word is read in the one where it has context on both sides."""
    piece_at = np.array(offsets).reshape(-1, 2)
    # A character that the tokenizer drops, such as U+200B, borrows a neighbour's piece and keeps its place.
    first = np.searchsorted(piece_at[:, 1], words[:, 0], side="right").clip(max=max(len(pieces) - 1, 0))
    stop = np.maximum(np.searchsorted(piece_at[:, 0], words[:, 1]), first + 1)
    ranges = np.stack([first, stop], axis=1)
    if len(pieces) <= room:
        yield Window(owner, pieces, ranges)
        return
    margin = room // 8
    for start, end in even_cuts(len(pieces), room - 2 * margin):
        own = ranges[slice(*np.searchsorted(first, [start, end]))]
        left, right = max(start - margin, 0), end + margin
        if len(own):
            yield Window(owner, pieces[left:right], own.clip(max=right) - left)


def batches(lengths: Sequence[int], slack: int, budget: float = math.inf) -> Iterator[list[int]]:
    """Row numbers, longest first. A batch has at most `slack` pieces of padding, and `budget` in all or one row."""
    rows: list[int] = []
    padding = 0
    for row in sorted(range(len(lengths)), key=lambda row: -lengths[row]):
        width = lengths[rows[0] if rows else row]
        padding += width - lengths[row]
        if rows and (padding > slack or width * (len(rows) + 1) > budget):
            yield rows
            rows, padding = [], 0
        rows.append(row)
    if rows:
        yield rows
