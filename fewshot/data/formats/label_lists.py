"""Several labels in one cell: how they are joined for writing, and when a cell that was read is split."""

import json
import re
from collections.abc import Iterable

from fewshot.data.formats.labels import cell_text, label_key
from fewshot.errors import FewshotError

# doccano joins labels by "#". Clinicians also write it for a fracture, but then with a space or nothing on one side.
_SEPARATORS = {"|": r"\|", "#": r"(?<=\S)#(?=\S)", ";": ";", ",": ","}
_ANY_SEPARATOR = re.compile("|".join(_SEPARATORS.values()))


def join_labels(labels: Iterable[object]) -> str:
    """A `labels` cell: the names joined by `|`, or a JSON list if one of them would not be read back whole."""
    names = [str(label) for label in labels]
    if any(has_separator(name) or name.startswith(("[", "{")) or not cell_text(name) for name in names):
        return json.dumps(names, ensure_ascii=False)
    return "|".join(names)


def has_separator(cell: str) -> bool:
    """Whether the cell may hold more than one label."""
    return bool(_ANY_SEPARATOR.search(cell))


def split_labels(cell: str, separators: Iterable[str]) -> list[str]:
    """The distinct labels in a cell, in order."""
    pattern = "|".join(_SEPARATORS[separator] for separator in separators)
    parts = re.split(pattern, cell) if pattern else [cell]
    return list(dict.fromkeys(filter(None, map(cell_text, parts))))


def find_separators(cells: dict[str, str], *, plural: bool, declared: str = "") -> list[str]:
    """The marks that join labels in a column, since "heart, lung" is two labels but "diabetes, type 2" is one.

    A mark joins labels if what it joins also stands alone in other rows.

    Args:
        cells: Each distinct cell of the column, and the first place where it stands.
        plural: Whether the column is called `labels`, and so is meant to hold several.
        declared: The marks that the file's format is known to join labels by.
    """
    standing_alone = {label_key(cell) for cell in cells if not has_separator(cell)}
    uses_bars = any("|" in cell for cell in cells)
    separators = []
    for separator in _SEPARATORS:
        joined = {cell: split_labels(cell, [separator]) for cell in cells}
        joined = {cell: parts for cell, parts in joined.items() if len(parts) > 1}
        known = [[label_key(part) in standing_alone for part in parts] for parts in joined.values()]
        if separator in declared or (plural and separator == "|") or any(map(all, known)):
            separators.append(separator)
        elif not joined or (plural and uses_bars):  # beside bars, other marks belong to the names
            continue
        elif separator != "," and (plural or any(map(any, known))):
            separators.append(separator)
        elif plural:
            raise FewshotError(
                f"{cells[next(iter(joined))]}: a comma may join two labels or belong to one; "
                'join labels by |, or write the cell as a list, as in ["a, b"].'
            )
    return separators
