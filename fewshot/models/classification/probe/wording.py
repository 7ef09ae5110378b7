"""Which class means that nothing was found, and which words the others have."""

from collections.abc import Sequence
from typing import Any

from fewshot.documents import NONE, Task, negative_class
from fewshot.models.classification.probe.passages.queries import Wording
from fewshot.models.classification.probe.settings import ClassProbeSettings
from fewshot.text.label_names import descriptions_of, in_words
from fewshot.text.phrasing import phrasings_of
from fewshot.text.rules import Rules, Status

_SILENT = frozenset({NONE, "neither", "not mentioned", "unknown"})
# These do not say what was asked.
_ANSWERS = _SILENT | {"yes", "no", "true", "false", "positive", "negative", "pos", "neg", "present", "absent", "case"}


def none_column(classes: Sequence[Any], task: Task, settings: ClassProbeSettings, rules: Rules) -> int | None:
    """The class of a note that says nothing: `none` and the like, or else `no` and the like, or the only denial."""
    if task != "classes":
        return None
    descriptions = descriptions_of(classes, settings.descriptions or {})
    meanings: list[str] = []
    for label, description in zip(classes, descriptions, strict=True):
        is_code = str(label).isdigit() and len(classes) > 2  # 0 means no only as one of two classes
        meaning = description or ("" if is_code else str(label))
        if str(label).casefold() in _SILENT or meaning.casefold() in _SILENT:
            return len(meanings)
        meanings.append(meaning)
    if (negative := negative_class(meanings, task)) is not None:
        return meanings.index(negative)
    denials = [column for column, meaning in enumerate(meanings) if _is_denial(in_words(meaning), rules)]
    return denials[0] if len(denials) == 1 else None


def class_wordings(classes: Sequence[Any], none: int | None, settings: ClassProbeSettings) -> dict[int, Wording]:
    """By column, for every class but `none`."""
    descriptions = descriptions_of(classes, settings.descriptions or {})
    wordings = {}
    for column, (label, description) in enumerate(zip(classes, descriptions, strict=True)):
        name = "" if in_words(label) in _ANSWERS else in_words(label)
        description = "" if description.lower() in _ANSWERS else description
        claim = description if settings.save_descriptions and description else name
        if column != none:
            wordings[column] = Wording(name, description, claim)
    return wordings


def _is_denial(name: str, rules: Rules) -> bool:
    phrasings = phrasings_of(name, rules)
    return bool(phrasings) and all(phrasing.statuses == {Status.ABSENT} for phrasing in phrasings)
