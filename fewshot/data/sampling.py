"""Seeded K-shot supports. For one seed, a smaller support lies inside every larger one."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from fewshot.documents import Document, classes_of
from fewshot.errors import FewshotError

Item = TypeVar("Item")


def sample_support(pool: Sequence[Document], shots: int, seed: int, *, strict: bool = True) -> list[Document]:
    """At least `shots` mentions of each class: StructShot's greedy sampling, rarest class first.

    With one label a document this is exactly `shots` of each. A class that has too few is an error if `strict`;
    otherwise it gives all that it has.
    """
    shuffled = random.Random(seed).sample(list(pool), len(pool))
    holders: dict[Any, list[int]] = {label: [] for label in classes_of(pool)}
    for row, document in enumerate(shuffled):
        for label in document.mentions:
            holders[label].append(row)
    if strict and (short := [f"{label} has {len(rows)}" for label, rows in holders.items() if len(rows) < shots]):
        raise FewshotError(f"Too few examples for shots={shots}: {', '.join(short)}. Lower shots, or use shots=all.")
    queues = {label: iter(dict.fromkeys(holders[label])) for label in sorted(holders, key=lambda c: len(holders[c]))}
    chosen: dict[int, Document] = {}
    counts: Counter[Any] = Counter()
    for level in range(1, shots + 1):  # growing one shot at a time is what makes the supports nest
        for label, queue in queues.items():
            while counts[label] < level and (pick := next(queue, None)) is not None:
                if pick not in chosen:
                    chosen[pick] = shuffled[pick]
                    counts.update(shuffled[pick].mentions)
    return list(chosen.values())


def at_most(items: Sequence[Item], count: int) -> list[Item]:
    """All the items or, if there are more than `count`, always the same sample of them."""
    return random.Random(0).sample(items, count) if len(items) > count else list(items)


def keep_types(documents: Sequence[Document], types: Sequence[str]) -> list[Document]:
    """Entities of every other type become ordinary words."""
    return [replace(d, spans=tuple(span for span in d.spans or () if span.label in types)) for d in documents]
