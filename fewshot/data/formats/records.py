"""A row of named fields, whether it came from a table, from JSON or from the Hub."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from fewshot.data.formats.limits import HEAD_ROWS

Item = TypeVar("Item")


class Record(NamedTuple):
    """One row, before its columns have roles."""

    where: str  # its place, for messages
    fields: Mapping[str, Any]
    exported: bool = False  # by an annotation tool, whose `annotation` stands in for a label column
    annotation: Any = None


def peek(items: Iterable[Item]) -> tuple[list[Item], Iterator[Item]]:
    """The first rows, from which a layout is told, and then all the rows from the start."""
    rest = iter(items)
    head = list(islice(rest, HEAD_ROWS))
    return head, chain(head, rest)


def is_prediction(names: Container[str]) -> bool:
    """Whether these are the columns of a table that `predict` wrote, even if a spreadsheet has saved it since."""
    return "abstained" in names or ("confidence" in names and "evidence" in names)
