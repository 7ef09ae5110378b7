"""Cutting a sequence into parts: of equal length, or up to a budget."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

Item = TypeVar("Item")


def even_cuts(length: int, max_length: int) -> list[tuple[int, int]]:
    """The start and end of the fewest parts of at most `max_length`, all about as long."""
    parts = max(1, math.ceil(length / max_length))
    return list(pairwise(length * part // parts for part in range(parts + 1)))


def chunked(items: Iterable[Item], size_of: Callable[[Item], float], budget: float) -> Iterator[list[Item]]:
    """Consecutive items, streamed. A chunk ends with the item that uses up its budget."""
    chunk: list[Item] = []
    size = 0.0
    for item in items:
        chunk.append(item)
        size += size_of(item)
        if size >= budget:
            yield chunk
            chunk, size = [], 0.0
    if chunk:
        yield chunk
