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
    rows_by_class: dict[Any, list[int]] = {label: [] for label in classes_of(pool)}  # a row for each mention
    for row, document in enumerate(shuffled):
        for label in document.mentions:
            rows_by_class[label].append(row)
    too_few = [f"{label} has {len(rows)}" for label, rows in rows_by_class.items() if len(rows) < shots]
    if strict and too_few:
        raise FewshotError(f"Too few examples for shots={shots}: {', '.join(too_few)}. Lower shots, or use shots=all.")

    rarest_first = sorted(rows_by_class, key=lambda label: len(rows_by_class[label]))
    queues = {label: iter(rows_by_class[label]) for label in rarest_first}
    chosen: dict[int, Document] = {}
    mentions: Counter[Any] = Counter()
    for level in range(1, shots + 1):  # growing one shot at a time is what makes the supports nest
        for label, queue in queues.items():
            while mentions[label] < level and (pick := next(queue, None)) is not None:
                if pick not in chosen:
                    chosen[pick] = shuffled[pick]
                    mentions.update(shuffled[pick].mentions)
    return list(chosen.values())


def at_most(items: Sequence[Item], count: int) -> list[Item]:
    """All the items or, if there are more than `count`, always the same sample of them."""
    return random.Random(0).sample(items, count) if len(items) > count else list(items)


def keep_types(documents: Sequence[Document], types: Sequence[str]) -> list[Document]:
    """Entities of every other type become ordinary words."""
    return [
        replace(document, spans=tuple(span for span in document.spans or () if span.label in types))
        for document in documents
    ]
