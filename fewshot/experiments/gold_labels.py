"""A test set's labels, put in the terms of a model that did not learn its classes from the same files."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fewshot.data.formats.labels import label_key, renamed
from fewshot.documents import NONE, Document, Task
from fewshot.errors import FewshotError


def in_terms_of(test: Sequence[Document], task: Task, classes: Sequence[Any]) -> list[Document]:
    """The documents in the model's task, with the model's own spelling of each label."""
    spellings = {label_key(str(label)): label for label in classes}
    return [_converted(document, task, spellings) for document in test]


def _converted(document: Document, task: Task, spellings: dict[str, Any]) -> Document:
    document = renamed(document, {label: spellings.get(label_key(str(label)), label) for label in document.mentions})
    if task == "multilabel" and document.spans is None:
        # To yes-or-no questions, `none` is no label of its own: it says no to each.
        labels = [label for label in document.mentions if NONE in spellings or label_key(str(label)) != NONE]
        return replace(document, label=None, labels=tuple(labels))
    if document.task != task:
        raise FewshotError(f"The model's task is {task}, but the test set's is {document.task}; give data of its kind.")
    return document
