"""`labels=`: classes that are known only by their names or descriptions, with no examples."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fewshot.config.by_name import parse_names
from fewshot.documents import NONE, Task
from fewshot.errors import FewshotError

_EXAMPLE = "'labels=[pleural effusion,pneumonia]'"


class Labels(NamedTuple):
    """The user's classes. With `none` among them they are exclusive; otherwise each is a yes-or-no question."""

    descriptions: dict[str, str]  # by name, in her order; a name describes itself unless she said more

    @property
    def classes(self) -> list[str]:
        """The names."""
        return list(self.descriptions)

    @property
    def task(self) -> Task:
        """Classes or multilabel."""
        return "classes" if NONE in map(str.casefold, self.descriptions) else "multilabel"


def parse_labels(labels: Any, descriptions: Any = None) -> Labels:
    """The classes of `labels=`, which is a name, a list or {name: description}, or else of `model.descriptions=`.

    No message quotes a description, which is the user's text.
    """
    if not isinstance(descriptions, Mapping | None):
        raise FewshotError("model.descriptions must be {name:description}.")
    try:
        given = parse_names(descriptions if labels is None else labels, "labels")
    except ValueError as error:
        raise FewshotError(str(error)) from None
    if isinstance(given, Mapping):
        if labels is not None and descriptions:
            raise FewshotError("Both labels and model.descriptions describe the classes; keep one.")
        pairs = list(given.items())
    else:
        described = {str(name): text for name, text in (descriptions or {}).items()}
        names = given if isinstance(given, list) else [given]
        pairs = [(name, described.pop(str(name), None)) for name in names]
        if described:
            raise FewshotError(f"model.descriptions has {min(described)}, which is not in labels.")

    checked: dict[str, str] = {}
    for number, (name, description) in enumerate(pairs, 1):
        name, description = _checked(name, description, number)
        if name.casefold() in map(str.casefold, checked):
            raise FewshotError(f"labels has {name} twice; give each name once.")
        checked[name] = description
    if not set(map(str.casefold, checked)) - {NONE}:
        raise FewshotError(f"labels names nothing to look for; name something, as in {_EXAMPLE}.")
    return Labels(checked)


def _checked(name: Any, description: Any, number: int) -> tuple[str, str]:
    if isinstance(name, Mapping | list) or not isinstance(description, str | None):
        raise FewshotError(f"labels must be a list of names, as in {_EXAMPLE}, or {{name:description}}.")
    name = " ".join(str(name).split())
    description = (description or "").strip() or name
    if not name or not any(character.isalpha() for character in description):
        raise FewshotError(
            f"Label {number} is a number, or has no words, so it says nothing of what to look for; "
            "name it in words, or describe it, as in 'labels={250:diabetes}'."
        )
    return name, description
