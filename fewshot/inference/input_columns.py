"""The user's own columns, as they stand at the start of each row of a table that `predict` writes."""

from collections.abc import Iterable
from typing import Any

from fewshot.data.formats.columns import fold
from fewshot.data.formats.tables import free_names
from fewshot.documents import Document
from fewshot.inference.chunks import ChunkedInput


class InputColumns:
    """The note's id, and then the rest of its row. A column whose name is `reserved` gets a prefix.

    Attributes:
        header: Their names in the output.
    """

    def __init__(self, notes: ChunkedInput, reserved: Iterable[str]) -> None:
        own_id = _own_id_column(notes)
        self._id_column = own_id or "id"
        self._new_names = free_names([name for name in notes.columns if name != own_id], ["id", *reserved])
        self.header = [self._id_column, *self._new_names.values()]

    def cells(self, document: Document) -> dict[str, Any]:
        """One note's values, by those names."""
        columns = {self._new_names.get(name, name): value for name, value in document.columns.items()}
        return {self._id_column: document.id} | columns


def _own_id_column(notes: ChunkedInput) -> str | None:
    """The user's own column `id`, as she spelt it, unless she chose another as the id."""
    if fold(notes.roles.id or "id") != "id":
        return None
    return next((name for name in notes.columns if fold(name) == "id"), None)
