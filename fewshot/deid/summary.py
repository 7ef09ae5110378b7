"""What a privacy office is told of a run: counts and settings, and no text."""

from collections import Counter
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from typing import Any

from fewshot.deid.categories import CATEGORIES, category_of

_LIMITS = "Found by software, which misses some identifiers. This certifies nothing; a person must review the notes."
_SHIFTED = " Shifted dates, and codes derived from a patient's id, do not meet HIPAA's Safe Harbor."


def summarise(notes: Iterable[tuple[list[str], bool]], settings: Mapping[str, Any]) -> dict[str, Any]:
    """From each note's hidden spans' labels, and whether the built-in detector read it."""
    counts, hidden = Counter[str](), Counter[str]()
    for labels, read_by_detector in notes:
        counts.update(notes=1, notes_with_nothing_hidden=int(not labels), notes_read_by_detector=int(read_by_detector))
        hidden.update(map(category_of, labels))
    return {
        "software": f"clinical-fewshot {version('clinical-fewshot')}",
        **counts,
        "hidden": {category: hidden[category] for category in CATEGORIES},
        "settings": dict(settings),
        "limits": _LIMITS + (_SHIFTED if settings["replace"] == "surrogate" else ""),
    }
