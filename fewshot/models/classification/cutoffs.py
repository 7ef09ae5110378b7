"""The decision rule: which classes a text is given, from their probabilities and their cut-offs."""

from collections.abc import Mapping, Sequence
from typing import Any

from fewshot.data.formats.labels import label_key
from fewshot.documents import Task, negative_class
from fewshot.errors import FewshotError

Cutoffs = dict[int, float]  # by a class's position; only those that the user set
_EVEN_ODDS = 0.5


def resolve_cutoffs(cutoff: float | Mapping[Any, float] | None, classes: Sequence[Any], task: Task) -> Cutoffs:
    """What `model.cutoff` means for these classes. Among exclusive ones, one number is for all but `none`."""
    if cutoff is None:
        return {}
    if isinstance(cutoff, Mapping):
        position_of = {label_key(str(label)): position for position, label in enumerate(classes)}
        if unknown := [str(name) for name in cutoff if label_key(str(name)) not in position_of]:
            known = ", ".join(map(str, classes))
            raise FewshotError(f"model.cutoff names {unknown[0]}, which is not a class; choose from {known}.")
        cutoffs = {position_of[label_key(str(name))]: value for name, value in cutoff.items()}
    else:
        negative = negative_class(classes, task)
        cutoffs = {position: cutoff for position, label in enumerate(classes) if label != negative}
    if task == "classes" and len(cutoffs) == len(classes):
        raise FewshotError(
            "These classes are exclusive, so one must have no cut-off, for the texts that reach none; "
            f"name the others, as in 'model.cutoff={{{classes[0]}:0.2}}'."
        )
    return cutoffs


def choose_class(probabilities: Sequence[float], cutoffs: Cutoffs) -> int:
    """The most probable class that reaches its cut-off or, if none does, the most probable of those that have none."""
    reached = [position for position, cutoff in cutoffs.items() if probabilities[position] >= cutoff]
    candidates = reached or [position for position in range(len(probabilities)) if position not in cutoffs]
    return max(candidates, key=lambda position: probabilities[position])


def choose_labels(probabilities: Sequence[float], cutoffs: Cutoffs) -> list[bool]:
    """Multi-label: whether each label reaches its cut-off, which is a half unless it was set."""
    return [probability >= cutoffs.get(position, _EVEN_ODDS) for position, probability in enumerate(probabilities)]
