"""What a class is called says something about it: its name, or its description, serves as one more example."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from fewshot.documents import Document
from fewshot.errors import FewshotError


def name_examples(classes: Sequence[Any], descriptions: Mapping[Any, str], *, fewest: int) -> list[Document]:
    """Names without a word in them, such as 0, B or C34.1, are passed over."""
    described = {str(label): str(text) for label, text in descriptions.items()}
    if unknown := described.keys() - set(map(str, classes)):
        raise FewshotError(f"There is a description for {min(unknown)}, which is not one of the classes.")
    texts = {label: described.get(str(label), "").strip() or _in_words(label) for label in classes}
    names = [Document(text, label) for label, text in texts.items() if text]
    return names if len(names) >= fewest else []


def _in_words(label: Any) -> str:
    words = " ".join(re.sub(r"[_.]+|(?<=[a-z])(?=[A-Z])", " ", label).split()) if isinstance(label, str) else ""
    return words.lower() if re.search(r"[^\W\d]{3}", words) else ""
