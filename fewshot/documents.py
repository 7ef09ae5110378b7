"""The types that every stage passes to the next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fewshot.errors import FewshotError

Task = Literal["classes", "multilabel", "spans"]
Label = str | int | float | bool  # files give text; the library hands labels back as they were given
Offsets = tuple[int, int]

MAX_CHARACTERS = 2_000_000  # for one note: about 300,000 words
NONE = "none"  # the class of a note that says none of the things that are looked for
_NEGATIVE_NAMES = (NONE, "neither", "no", "negative", "absent", "false", "0", "not mentioned", "unknown")


class Span(NamedTuple):
    """`text[start:end]` is an entity of type `label`."""

    start: int
    end: int
    label: str
    score: float = 1.0


@dataclass(frozen=True, slots=True)
class Document:
    """A text and at most one of `label`, `labels` and `spans`. None means unlabelled; () means labelled as empty."""

    text: str = field(repr=False)
    label: Label | None = None
    labels: tuple[Label, ...] | None = None
    spans: tuple[Span, ...] | None = None  # sorted, and never overlapping
    id: str | None = None
    group: str | None = None  # the patient
    words: tuple[Offsets, ...] | None = None  # a CoNLL file's own words; the text is then one sentence
    focus: Offsets | None = None  # the word that `label` is about, in the word task
    columns: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)  # the rest of the user's row

    @property
    def blank(self) -> bool:
        """Whether the text is empty or only white space."""
        return not self.text.strip()

    @property
    def task(self) -> Task | None:
        """The task that its annotation is for; None if it has none."""
        if self.spans is not None:
            return "spans"
        if self.labels is not None:
            return "multilabel"
        return None if self.label is None else "classes"

    @property
    def mentions(self) -> tuple[Label, ...]:
        """Each class or entity type, once for every time that it occurs."""
        return _labels_of(self)


@dataclass(frozen=True, slots=True)
class Prediction:
    """A model's answer for one document. A blank text gets a null label, or no labels or spans, and no confidence."""

    label: Label | None = None
    labels: tuple[Label, ...] | None = None
    spans: tuple[Span, ...] | None = None
    confidence: float | None = None  # with several labels or spans, that of the least certain decision
    abstained: bool = False  # the model is unsure of the answer, or of every span; the best guess is still given
    evidence: tuple[str, ...] = ()  # ids of the nearest support examples; with spans, one for each span
    probabilities: tuple[float, ...] = ()  # in the order of the model's classes
    spans_abstained: tuple[bool, ...] = ()  # for each span, whether its score is under the model's threshold
    passages: tuple[Span, ...] = ()  # the sentences that decided the classes given, strongest first

    @property
    def given(self) -> tuple[Label, ...]:
        """The classes or entity types that it gives."""
        return _labels_of(self)

    def quote(self, text: str, label: Label | None) -> str | None:
        """The strongest passage of `text` for this class, if there is one."""
        quotes = (text[passage.start : passage.end] for passage in self.passages if passage.label == str(label))
        return next(quotes, None)

    def row(self) -> dict[str, Any]:
        """The JSON Lines form, which holds no text."""
        confidence = None if self.confidence is None else round(self.confidence, 4)
        fields = answer(self)
        for span, abstained in zip(fields.get("spans", []), self.spans_abstained, strict=False):
            span["abstained"] = abstained
        return fields | {"confidence": confidence, "abstained": self.abstained, "evidence": list(self.evidence)}


Pairs = Iterable[tuple[Document, Prediction]]


def _labels_of(item: Document | Prediction) -> tuple[Label, ...]:
    if item.spans is not None:
        return tuple(span.label for span in item.spans)
    return item.labels or (() if item.label is None else (item.label,))


def answer(item: Document | Prediction) -> dict[str, Any]:
    """The one of `label`, `labels` and `spans` that `item` holds, as JSON Lines has it."""
    if item.spans is not None:
        return {"spans": [span._replace(score=round(span.score, 4))._asdict() for span in item.spans]}
    return {"label": item.label} if item.labels is None else {"labels": list(item.labels)}


@dataclass(frozen=True)
class Corpus:
    """Labelled documents, divided as their makers divided them."""

    train: list[Document]
    test: list[Document] = field(default_factory=list)
    dev: list[Document] = field(default_factory=list)
    supports: Mapping[int, list[list[Document]]] = field(default_factory=dict)  # released ones, by shots, then seed
    columns: Mapping[str, str] = field(default_factory=dict, compare=False)  # the user's column for each role


def classes_of(documents: Iterable[Document]) -> list[Any]:
    """The classes or entity types in a fixed order, whatever the order of the rows or the hash seed."""
    found = {label for document in documents for label in document.mentions}
    return sorted(found, key=lambda label: (isinstance(label, str), label))


def negative_class(classes: Iterable[Any], task: Task) -> Any:
    """Of exclusive classes, the one that says that nothing was found, such as `none` or `no`; else None."""
    by_name = {str(label).casefold(): label for label in classes} if task == "classes" else {}
    return next((by_name[name] for name in _NEGATIVE_NAMES if name in by_name), None)


def as_list(values: Any, what: str) -> list[Any]:
    """A caller's list, array or other iterable as a list. `what` names it in the error."""
    is_data_frame = hasattr(values, "columns")  # iterating over one gives its column names
    if is_data_frame or isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise FewshotError(f"The {what} must be a list, not a {type(values).__name__}.")
    return list(values)


def check_length(text: str, where: str) -> None:
    """Refuse a note that is over the limit, by its place."""
    if len(text) > MAX_CHARACTERS:
        raise FewshotError(f"{where} is longer than {MAX_CHARACTERS:,} characters, the limit for one note; split it.")
