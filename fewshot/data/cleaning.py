"""What is left out of a corpus before anything is learned from it. Every such row is counted aloud."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from fewshot.data.formats import unify_labels
from fewshot.data.splits import drop_overlap, text_key
from fewshot.documents import Corpus, Document, Task, classes_of
from fewshot.errors import FewshotError

log = logging.getLogger(__name__)
_LONGEST_LABEL = 120  # characters
_MOST_CLASSES_OF_ONE = 50  # more classes than this, each with one row, are ids


def clean_corpus(corpus: Corpus, *, keep_overlap: bool = False) -> Corpus:
    """The labelled rows, with one spelling for each label, and nothing on the training side that the test set has.

    Args:
        keep_overlap: Leave the training side whole, because a model has already been trained on it.
    """
    parts = [usable(corpus.train, "training"), usable(corpus.dev, "development"), labelled(corpus.test, "test")]
    documents = of_one_task([document for part in parts for document in part])
    unified = iter(unify_labels(documents))
    train, dev, test = (list(islice(unified, len(part))) for part in parts)
    cleaned = Corpus(train, test, dev, corpus.supports)
    if keep_overlap:
        return cleaned
    separated = _without_test_overlap(cleaned)
    _count_conflicts(separated.train)
    return separated


def labelled(documents: Sequence[Document], side: str) -> list[Document]:
    """The documents that have a label. `side` names them in messages."""
    _refuse_notes_as_labels(documents, side)
    kept = [document for document in documents if document.task]
    if len(kept) < len(documents):
        log.warning("Skipped %d %s rows that have no label.", len(documents) - len(kept), side)
    if documents and not kept:
        raise FewshotError(f"No {side} row has a label; check the label column.")
    return kept


def usable(documents: Sequence[Document], side: str) -> list[Document]:
    """The documents that have both text and a label. `side` names them in messages."""
    with_text = [document for document in documents if not document.blank]
    if len(with_text) < len(documents):
        log.warning("Skipped %d %s rows that have no text.", len(documents) - len(with_text), side)
    return labelled(with_text, side)


def of_one_task(documents: list[Document]) -> list[Document]:
    """One file may happen to hold only single labels where another holds lists."""
    tasks = {document.task for document in documents}
    if tasks == {"classes", "multilabel"}:
        return [replace(document, label=None, labels=document.mentions) for document in documents]
    if len(tasks) > 1:
        raise FewshotError("Some rows have spans and others have class labels; give files of one kind.")
    return documents


def learnable_classes(documents: Sequence[Document], task: Task) -> list[Any]:
    """The classes or entity types, or an error if no model could learn them."""
    classes = classes_of(documents)
    if len(classes) > _MOST_CLASSES_OF_ONE and len(classes) == len(documents):
        raise FewshotError("The labels look like free text or ids, not classes; check which column holds them.")
    if task == "classes" and len(classes) == 1:
        raise FewshotError("Every training row has the same label; a classifier needs at least two classes.")
    if not classes:
        raise FewshotError(f"The training data has no {'entities' if task == 'spans' else 'labels'} to learn from.")
    return classes


def _without_test_overlap(corpus: Corpus) -> Corpus:
    """The test set stays whole, so that its scores can be compared with other people's."""
    released = [document for supports in corpus.supports.values() for support in supports for document in support]
    kept_ids = {id(document) for document in drop_overlap([*corpus.train, *corpus.dev, *released], corpus.test)}

    def kept(documents: Sequence[Document]) -> list[Document]:
        return [document for document in documents if id(document) in kept_ids]

    train, dev = kept(corpus.train), kept(corpus.dev)
    dropped = len(corpus.train) + len(corpus.dev) - len(train) - len(dev)
    if dropped:
        log.warning(
            "Left out %d training rows that share their text or patient with the test set, or are near-copies.", dropped
        )
    if corpus.train and not train:
        raise FewshotError("Every training row shares its text or patient with the test set; give separate files.")
    supports = {shots: [kept(support) for support in by_seed] for shots, by_seed in corpus.supports.items()}
    return Corpus(train, corpus.test, dev, supports)


def _refuse_notes_as_labels(documents: Sequence[Document], side: str) -> None:
    """Labels are shown and saved. One that is very long, or a one-off sentence longer than its text, is a note."""
    uses = Counter(label for document in documents for label in document.mentions)
    for row, document in enumerate(documents, 1):
        for label in document.mentions:
            if not isinstance(label, str):
                continue
            most_words = 2 if label.endswith((".", "?", "!")) else 4
            is_one_off_sentence = len(label.split()) > most_words and uses[label] == 1
            if len(label) > _LONGEST_LABEL or (is_one_off_sentence and len(label) > len(document.text)):
                raise FewshotError(f"The label of {side} row {row} looks like free text; check for swapped columns.")


def _count_conflicts(documents: Sequence[Document]) -> None:
    labels_by_text: dict[str, set[Any]] = {}
    for document in documents:
        labels_by_text.setdefault(text_key(document), set()).add(document.label)
    conflicts = sum(len(labels) > 1 for labels in labels_by_text.values())
    if conflicts:
        log.warning("%d training texts stand under more than one label; they are kept.", conflicts)
