"""Ids and test sets that are the same on every machine."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from fewshot.documents import Corpus, Document
from fewshot.storage import digest


def with_source_ids(documents: Iterable[Document], source: str) -> list[Document]:
    """Each id becomes `source:ID`. Where the documents' own ids are absent or repeated, they are counted from 1."""
    documents = list(documents)
    are_unique = len({document.id for document in documents} - {None}) == len(documents)
    return [
        replace(document, id=f"{source}:{document.id if are_unique else number}")
        for number, document in enumerate(documents, 1)
    ]


def corpus_from_splits(train: list[Document], dev: list[Document], test: list[Document]) -> Corpus:
    """Only tagging draws its supports from a development set; for classes it is more training data."""
    is_tagging = any(document.task == "spans" for document in dev)
    return Corpus(train, test, dev) if is_tagging else Corpus(train + dev, test)


def hold_out(documents: list[Document], size: int) -> Corpus:
    """A test set of at most `size` documents: whole groups, in the order of their hashes.

    A document with no group goes by its text. If that text is repeated, perhaps under another label, it stays in train.
    """
    keys = [digest(document.group or document.text.casefold().split()) for document in documents]
    groups = defaultdict(list)
    for key, document in zip(keys, documents, strict=True):
        groups[key].append(document)
    test_keys = set()
    for key, members in sorted(groups.items()):
        is_repeated_text = len(members) > 1 and not members[0].group
        if len(members) <= size and not is_repeated_text:
            test_keys.add(key)
            size -= len(members)
    return Corpus(
        train=[document for key, document in zip(keys, documents, strict=True) if key not in test_keys],
        test=[document for key, document in zip(keys, documents, strict=True) if key in test_keys],
    )
