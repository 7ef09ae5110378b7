"""Keeping the two sides of a split apart: no text, no near-copy of a text and no patient is ever on both."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from fewshot.data.fingerprints import Fingerprint, fingerprints_of
from fewshot.data.near_copies import components, near_copy_pairs
from fewshot.documents import Document, classes_of

Overlap = Literal["same_text", "near_copy", "same_patient"]


def text_key(document: Document) -> str:
    """Texts that differ only in letter case or white space count as one."""
    return " ".join(document.text.casefold().split())


def find_overlap(fingerprints: Sequence[Fingerprint], others: Sequence[Fingerprint]) -> list[Overlap | None]:
    """What each document shares with any of `others`, or None."""
    other_texts = {other.text for other in others}
    other_undated_texts = {other.undated_text for other in others}
    other_patients = {other.patient for other in others} - {None}

    near_copies = set(other_undated_texts)
    for first, second in _near_copy_texts([*fingerprints, *others]):
        if first in other_undated_texts or second in other_undated_texts:
            near_copies.update((first, second))

    def overlap(fingerprint: Fingerprint) -> Overlap | None:
        if fingerprint.text in other_texts:
            return "same_text"
        if fingerprint.undated_text in near_copies:
            return "near_copy"
        return "same_patient" if fingerprint.patient in other_patients else None

    return [overlap(fingerprint) for fingerprint in fingerprints]


def drop_overlap(documents: Sequence[Document], others: Sequence[Document]) -> list[Document]:
    """The documents that share no text, near-copy or patient with any of `others`."""
    if not documents or not others:
        return list(documents)
    overlaps = find_overlap(fingerprints_of(documents), fingerprints_of(others))
    return [document for document, overlap in zip(documents, overlaps, strict=True) if overlap is None]


def leakage_groups(documents: Sequence[Document]) -> list[int]:
    """For each document, the first row that texts, near-copies or patients link it to, directly or through others."""
    if not documents:
        return []
    fingerprints = fingerprints_of(documents)
    first_row_with: dict[str, int] = {}
    links = []
    for row, fingerprint in enumerate(fingerprints):
        for key in (fingerprint.text, fingerprint.undated_text, fingerprint.patient):
            if key is not None:
                links.append((row, first_row_with.setdefault(key, row)))
    links += [(first_row_with[first], first_row_with[second]) for first, second in _near_copy_texts(fingerprints)]

    component = components(np.array(links), len(documents))
    _, first_rows = np.unique(component, return_index=True)
    return first_rows[component].tolist()


def folds(documents: Sequence[Document], count: int) -> Iterator[tuple[list[Document], list[Document]]]:
    """Training and held-out sides for grouped cross-validation, stratified, and the same for every seed.

    Groups that hold a class's last examples are never held out, since nothing could then be learned about it.
    """
    group_of_row = leakage_groups(documents)
    members: dict[int, list[Document]] = {}
    for group, document in zip(group_of_row, documents, strict=True):
        members.setdefault(group, []).append(document)
    class_sizes = Counter(label for document in documents for label in document.mentions)
    rarest_first = sorted(classes_of(documents), key=lambda label: class_sizes[label])
    rarity_rank = {label: rank for rank, label in enumerate(rarest_first)}

    def rarest_class(group: int) -> int:
        return min((rarity_rank[label] for label in classes_of(members[group])), default=len(rarity_rank))

    # Dealing out groups that are sorted by class gives each fold its share of every class.
    shuffled = random.Random(0).sample(list(members), len(members))
    stratified = sorted(shuffled, key=rarest_class)
    for fold in range(count):
        held_out = stratified[fold::count]
        held_out_labels = [label for group in held_out for document in members[group] for label in document.mentions]
        still_learnable = class_sizes - Counter(held_out_labels)
        if documents[0].task == "spans":  # a note has many types, and one rare type must not keep it from being scored
            held_out = held_out if still_learnable else []
        else:
            held_out = [group for group in held_out if still_learnable.keys() >= set(classes_of(members[group]))]
        if held_out:
            test_groups = set(held_out)
            train = [documents[row] for row, group in enumerate(group_of_row) if group not in test_groups]
            test = [document for group in held_out for document in members[group]]
            yield train, test


def _near_copy_texts(fingerprints: Sequence[Fingerprint]) -> list[tuple[str, str]]:
    """The pairs of near-copies, each text named by its `undated_text`."""
    distinct = {fingerprint.undated_text: fingerprint for fingerprint in fingerprints}
    texts = list(distinct)
    pairs = near_copy_pairs(list(distinct.values()))
    return [(texts[first], texts[second]) for first, second in pairs.tolist()]
