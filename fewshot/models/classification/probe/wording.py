"""Which class means that nothing was found, and which words the others have."""

from collections.abc import Sequence
from typing import Any

from fewshot.documents import Task, negative_class
from fewshot.models.classification.probe.passages.queries import Wording
from fewshot.models.classification.probe.settings import ClassProbeSettings
from fewshot.text.label_names import descriptions_of, in_words
from fewshot.text.phrasing import phrasings_of
from fewshot.text.rules import Rules, Status

_ANSWERS = frozenset({"yes", "true", "positive", "pos", "present", "case"})  # these do not say what was asked


def none_column(classes: Sequence[Any], task: Task, settings: ClassProbeSettings, rules: Rules) -> int | None:
    """The class that is called or described as `none`, `no` and the like; else the only one that is a denial."""
    descriptions = descriptions_of(classes, settings.descriptions or {})
    names = list(map(str, classes))
    for column, description in enumerate(descriptions):
        # A number is only a code: 0 means no if it is one of two classes, and is not described as something else.
        if names[column].isdigit() and (description or len(classes) > 2):
            names[column] = description
    for candidates in (names, descriptions):
        if (negative := negative_class(candidates, task)) is not None:
            return candidates.index(negative)
    denials = [column for column, name in enumerate(names) if _is_denial(in_words(name), rules)]
    return denials[0] if len(denials) == 1 and task == "classes" else None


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
