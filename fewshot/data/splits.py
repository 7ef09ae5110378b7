"""Keeping the two sides of a split apart: no text and no patient is ever on both."""

import random
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from fewshot.documents import Document, classes_of


def text_key(document: Document) -> str:
    """Texts that differ only in letter case or white space count as one."""
    return " ".join(document.text.casefold().split())


def _keys(document: Document) -> list[Hashable]:
    patient = (document.group or "").strip().casefold()
    return [text_key(document), *[("patient", patient)] * bool(patient)]


def apart_from(documents: Sequence[Document], others: Sequence[Document]) -> list[Document]:
    """The documents that share neither text nor patient with any of `others`."""
    taken = {key for other in others for key in _keys(other)}
    return [document for document in documents if taken.isdisjoint(_keys(document))]


def units(documents: Sequence[Document]) -> list[int]:
    """A number for each document, shared by all that a text or a patient links, directly or through others."""
    parents = list(range(len(documents)))

    def root(row: int) -> int:
        while parents[row] != row:
            parents[row] = parents[parents[row]]
            row = parents[row]
        return row

    first: dict[Hashable, int] = {}
    for row, document in enumerate(documents):
        for key in _keys(document):
            parents[root(row)] = root(first.setdefault(key, row))
    return [root(row) for row in range(len(documents))]


def folds(documents: Sequence[Document], count: int) -> Iterator[tuple[list[Document], list[Document]]]:
    """Training and held-out sides for cross-validation, stratified, and the same for every seed.

    Units that hold a class's last examples are never held out, since nothing could then be learned about it.
    """
    members: dict[int, list[Document]] = {}
    for unit, document in zip(units(documents), documents, strict=True):
        members.setdefault(unit, []).append(document)
    sizes = Counter(label for document in documents for label in document.mentions)
    rank = {label: position for position, label in enumerate(sorted(classes_of(documents), key=sizes.__getitem__))}
    dealt = random.Random(0).sample(list(members.values()), len(members))
    dealt.sort(key=lambda unit: min((rank[label] for label in classes_of(unit)), default=len(rank)))
    for fold in range(count):
        held = dealt[fold::count]
        left = sizes - Counter(label for unit in held for document in unit for label in document.mentions)
        if documents[0].task == "spans":  # a note has many types, and one rare type must not keep it from being scored
            held = held if left else []
        else:
            held = [unit for unit in held if all(label in left for label in classes_of(unit))]
        test = [document for unit in held for document in unit]
        if test:
            yield apart_from(documents, test), test
