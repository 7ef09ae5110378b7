"""What a class is called says something about it: its name, or its description, serves as one more example."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from fewshot.documents import Document
from fewshot.errors import FewshotError

_WORD_BREAK = re.compile(r"[_.]+|(?<=[a-z]{2})(?=[A-Z])")  # in snake_case, DOTTED.NAMES and camelCase
_THREE_LETTERS = re.compile(r"[^\W\d]{3}")


def name_examples(classes: Sequence[Any], descriptions: Mapping[Any, str]) -> list[Document]:
    """A labelled document for each class. Names without a word in them, such as 0, B or C34.1, are passed over."""
    described = zip(classes, descriptions_of(classes, descriptions), strict=True)
    texts = {label: description or in_words(label) for label, description in described}
    return [Document(text, label) for label, text in texts.items() if text]


def descriptions_of(classes: Sequence[Any], descriptions: Mapping[Any, str]) -> list[str]:
    """Each class's description, or an empty text."""
    described = {str(label): text.strip() for label, text in descriptions.items()}
    if unknown := described.keys() - set(map(str, classes)):
        raise FewshotError(f"There is a description for {min(unknown)}, which is not one of the classes.")
    return [described.get(str(label), "") for label in classes]


def in_words(label: Any) -> str:
    """A class's name as plain words; empty if it has none."""
    if not isinstance(label, str):
        return ""
    words = " ".join(_WORD_BREAK.sub(" ", label).split())
    return words.lower() if _THREE_LETTERS.search(words) else ""
