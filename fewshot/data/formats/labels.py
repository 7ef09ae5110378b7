"""Labels as text, and one spelling for each."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fewshot.data.formats.tally import tally
from fewshot.documents import Document

# How databases, pandas and spreadsheets write a missing value. `NA` and `None` are not here: both name real classes.
_MISSING = frozenset(
    (
        "null",
        "(null)",
        "[null]",
        "\\n",
        "nan",
        "<na>",
        "#n/a",
        "#null!",
        "#value!",
        "#ref!",
        "#name?",
        "#num!",
        "#div/0!",
    )
)
_WHOLE_FLOAT = re.compile(r"(-?(?:0|[1-9]\d*))\.0")


class SpeltNumber(float):
    """A number that remembers how the file spelt it, so that the code 250.00 is not 250.0."""

    spelling: str

    def __new__(cls, spelling: str) -> "SpeltNumber":
        number = super().__new__(cls, spelling)
        number.spelling = str(spelling)
        return number


def as_text(value: Any) -> str:
    """A value as the file spelt it, without the white space around it; empty for None and NaN."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, SpeltNumber):
        return value.spelling
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()


def cell_text(value: Any) -> str:
    """A label, an id or a patient as text; empty if it is missing, however that is written."""
    text = as_text(value)
    return "" if text.lower() in _MISSING else text


def without_float_suffix(text: str) -> str:
    """`1` for `1.0`, which is how pandas writes whole numbers in a column that has a gap. Other text is unchanged."""
    return text[:-2] if text.endswith(".0") and _WHOLE_FLOAT.fullmatch(text) else text


def label_key(label: str) -> str:
    """The same for every spelling of one label. brat and CoNLL write a space as `_`."""
    letters = unicodedata.normalize("NFKC", label)
    visible = "".join(letter for letter in letters if unicodedata.category(letter) != "Cf")
    unspaced = re.sub(r"\s|(?<=[^\W\d])_(?=\w)", "", visible)
    return without_float_suffix(unspaced).casefold().removesuffix(".")


def unify_labels(documents: list[Document]) -> list[Document]:
    """Labels with the same `label_key` take their commonest spelling, whatever the order of the rows."""
    counts = Counter(label for document in documents for label in document.mentions if isinstance(label, str))
    spellings = defaultdict(list)
    for label in counts:
        spellings[label_key(label)].append(label)
    new_names: dict[str, str] = {}
    for variants in spellings.values():
        if len(variants) > 1:
            commonest = max(variants, key=lambda label: (counts[label], label.isascii(), -len(label), label))
            new_names |= dict.fromkeys(variants, without_float_suffix(" ".join(commonest.split())))
    respelt = sum(counts[label] for label, name in new_names.items() if name != label)
    with tally("Labels") as changes:
        changes["respelt, as they differ from another only in case, spaces, a final stop or a final .0"] = respelt
    return [
        renamed(document, new_names) if any(label in new_names for label in document.mentions) else document
        for document in documents
    ]


def renamed(document: Document, new_names: Mapping[Any, Any]) -> Document:
    """The document with new names for its labels or entity types. Those not in `new_names` stay."""
    if document.spans is not None:
        spans = [span._replace(label=new_names.get(span.label, span.label)) for span in document.spans]
        return replace(document, spans=tuple(spans))
    if document.labels is not None:
        labels = [new_names.get(label, label) for label in document.labels]
        return replace(document, labels=tuple(dict.fromkeys(labels)))
    return replace(document, label=new_names.get(document.label, document.label))
