"""What is left out of a corpus before anything is learned from it. Every such row is counted aloud."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from fewshot.data.formats import unify_labels
from fewshot.data.splits import apart_from, text_key
from fewshot.documents import Corpus, Document, Task, classes_of
from fewshot.errors import FewshotError

log = logging.getLogger(__name__)


def clean_corpus(corpus: Corpus) -> Corpus:
    parts = [usable(corpus.train, "training"), usable(corpus.dev, "development"), labelled(corpus.test, "test")]
    unified = iter(unify_labels(of_one_task([document for part in parts for document in part])))
    train, dev, test = (list(islice(unified, len(part))) for part in parts)
    own_train, own_dev = apart_from(train, test), apart_from(dev, test)
    if shared := len(train) + len(dev) - len(own_train) - len(own_dev):
        log.warning("Left out %d training rows that share their text or patient with the test set.", shared)
    if train and not own_train:
        raise FewshotError("Every training row shares its text or patient with the test set; give separate files.")
    _count_conflicts(own_train)
    supports = {shots: [apart_from(one, test) for one in sets] for shots, sets in corpus.supports.items()}
    return Corpus(own_train, test, own_dev, supports)


def labelled(documents: Sequence[Document], side: str) -> list[Document]:
    _refuse_notes_as_labels(documents, side)
    kept = [document for document in documents if document.task]
    if len(kept) < len(documents):
        log.warning("Skipped %d %s rows that have no label.", len(documents) - len(kept), side)
    if documents and not kept:
        raise FewshotError(f"No {side} row has a label; check the label column.")
    return kept


def usable(documents: Sequence[Document], side: str) -> list[Document]:
    if blank := sum(document.blank for document in documents):
        log.warning("Skipped %d %s rows that have no text.", blank, side)
    return labelled([document for document in documents if not document.blank], side)


def of_one_task(documents: list[Document]) -> list[Document]:
    """One file may happen to hold only single labels where another holds lists."""
    tasks = {document.task for document in documents}
    if tasks == {"classes", "multilabel"}:
        return [replace(document, label=None, labels=document.mentions) for document in documents]
    if len(tasks) > 1:
        raise FewshotError("Some rows have spans and others have class labels; give files of one kind.")
    return documents


def learnable_classes(documents: Sequence[Document], task: Task) -> list[Any]:
    classes = classes_of(documents)
    if len(classes) > 50 and len(classes) == len(documents):
        raise FewshotError("The labels look like free text or ids, not classes; check which column holds them.")
    if task == "classes" and len(classes) == 1:
        raise FewshotError("Every training row has the same label; a classifier needs at least two classes.")
    if not classes:
        raise FewshotError(f"The training data has no {'entities' if task == 'spans' else 'labels'} to learn from.")
    return classes


def _refuse_notes_as_labels(documents: Sequence[Document], side: str) -> None:
    """Labels are shown and saved. One that is very long, or a one-off sentence longer than its text, is a note."""
    uses = Counter(label for document in documents for label in document.mentions)
    for row, document in enumerate(documents, 1):
        for label in (label for label in document.mentions if isinstance(label, str)):
            sentence = len(label.split()) > (2 if label.endswith((".", "?", "!")) else 4)
            if len(label) > 120 or (sentence and uses[label] == 1 and len(label) > len(document.text)):
                raise FewshotError(f"The label of {side} row {row} looks like free text; check for swapped columns.")


def _count_conflicts(documents: Sequence[Document]) -> None:
    labels: dict[str, set[Any]] = {}
    for document in documents:
        labels.setdefault(text_key(document), set()).add(document.label)
    if conflicts := sum(len(found) > 1 for found in labels.values()):
        log.warning("%d training texts stand under more than one label; they are kept.", conflicts)
