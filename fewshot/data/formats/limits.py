"""The largest inputs that are read. Anything past them is refused before it can exhaust the memory or the stack."""

from typing import Any

from fewshot.documents import MAX_CHARACTERS
from fewshot.errors import FewshotError

MAX_LINE = 16 * MAX_CHARACTERS  # a note in JSON escapes, with its annotations
MAX_UNPACKED = 256_000_000  # bytes, for formats that are held whole: XML, a JSON array, a workbook
MAX_DEPTH = 100  # of JSON and XML; later stages, such as the table writers, recurse over a row's values
HEAD_ROWS = 100  # the rows that are looked at to tell a table's layout

_CONTAINERS = (dict, list, tuple)


def check_size(size: int, where: object, remedy: str) -> None:
    """Refuse a file that is too large to be held whole."""
    if size > MAX_UNPACKED:
        raise FewshotError(
            f"{where} unpacks to more than {MAX_UNPACKED // 1_000_000} MB, its format's limit; {remedy}."
        )


def check_depth(value: Any, where: str) -> None:
    """Refuse lists and objects that are nested too deeply. The walk is breadth-first, so it needs no recursion."""
    level = [value] if isinstance(value, _CONTAINERS) else []
    for _ in range(MAX_DEPTH):
        if not level:
            return
        children: list[Any] = []
        for container in level:
            children.extend(container.values() if isinstance(container, dict) else container)
        level = [child for child in children if isinstance(child, _CONTAINERS)]
    if level:
        raise too_deep(where)


def too_deep(where: object) -> FewshotError:
    """The refusal of an input that is nested past the limit."""
    return FewshotError(f"{where} is nested more than {MAX_DEPTH} levels deep, which is the limit; flatten it.")
