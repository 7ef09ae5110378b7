"""Labels as text, and one spelling for each."""

import math
import unicodedata
from collections import Counter
from dataclasses import replace
from typing import Any

from fewshot.data.formats.tally import tally
from fewshot.documents import Document


class Written(float):
    """A number that remembers how the file spelt it, so that the code 250.00 is not 250.0."""

    spelling: str

    def __new__(cls, spelling: str) -> "Written":
        number = super().__new__(cls, spelling)
        number.spelling = str(spelling)
        return number


def as_text(value: Any) -> str:
    """A label or an id; empty if it is missing."""
    if isinstance(value, Written):
        return value.spelling
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def unify_labels(documents: list[Document]) -> list[Document]:
    """Labels that differ only in case, spaces or a final stop take their commonest spelling, whatever the order."""
    counts = Counter(label for document in documents for label in document.mentions if isinstance(label, str))
    ranked = sorted(counts, key=lambda name: (counts[name], name.isascii(), -len(name), name))
    best = {label_key(label): " ".join(label.split()) for label in ranked}
    spellings = Counter(map(label_key, counts))
    names = {label: best[label_key(label)] for label in counts if spellings[label_key(label)] > 1}
    respelt = sum(counts[label] for label in names if names[label] != label)
    with tally("Labels") as changes:
        changes["respelt, as they differ from another only in case, spaces or a final stop"] = respelt
    return [renamed(item, names) if names.keys() & item.mentions else item for item in documents]


def label_key(label: str) -> str:
    """The same for every spelling of one label."""
    visible = (letter for letter in unicodedata.normalize("NFKC", label) if unicodedata.category(letter) != "Cf")
    return "".join("".join(visible).split()).casefold().removesuffix(".")


def renamed(document: Document, names: dict[Any, Any]) -> Document:
    if document.spans is not None:
        return replace(document, spans=tuple(s._replace(label=names.get(s.label, s.label)) for s in document.spans))
    if document.labels is not None:
        return replace(document, labels=tuple(dict.fromkeys(names.get(label, label) for label in document.labels)))
    return replace(document, label=names.get(document.label, document.label))
