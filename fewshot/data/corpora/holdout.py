"""Ids and test sets that are the same on every machine."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from fewshot.documents import Corpus, Document
from fewshot.storage import digest


def identified(documents: Iterable[Document], source: str) -> list[Document]:
    """Each id becomes `source:ID`. Where the documents' own ids are absent or repeated, they are counted from 1."""
    documents = list(documents)
    unique = len({document.id for document in documents} - {None}) == len(documents)
    return [replace(d, id=f"{source}:{d.id if unique else number}") for number, d in enumerate(documents, 1)]


def divided(train: list[Document], dev: list[Document], test: list[Document]) -> Corpus:
    """Only tagging draws its supports from a development set; for classes it is more training data."""
    tagging = any(document.task == "spans" for document in dev)
    return Corpus(train, test, dev) if tagging else Corpus(train + dev, test)


def hold_out(documents: list[Document], size: int) -> Corpus:
    """A test set of at most `size` documents: whole groups, in the order of their hashes.

    A document with no group goes by its text. If that text is repeated, perhaps under another label, it stays in train.
    """
    keys = [digest(document.group or document.text.casefold().split()) for document in documents]
    members = defaultdict(list)
    for key, document in zip(keys, documents, strict=True):
        members[key].append(document)
    chosen = set()
    for key, unit in sorted(members.items()):
        if len(unit) <= size and (unit[0].group or len(unit) == 1):
            chosen.add(key)
            size -= len(unit)
    return Corpus(
        train=[document for key, document in zip(keys, documents, strict=True) if key not in chosen],
        test=[document for key, document in zip(keys, documents, strict=True) if key in chosen],
    )
