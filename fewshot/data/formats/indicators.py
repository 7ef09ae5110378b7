"""A column for each label, whose cells say yes or no: a multi-label task as spreadsheets usually hold it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fewshot.data.formats.labels import cell_text
from fewshot.data.formats.tally import Changes
from fewshot.errors import FewshotError

_YES = ("1", "1.0", "true", "yes", "y", "x", "✓", "checked")  # the last is REDCap's
_NO = ("0", "0.0", "false", "no", "n", "unchecked")


@dataclass(frozen=True)
class Indicators:
    """The label columns of a table."""

    names: Sequence[str]
    blank_means_no: bool  # as where people tick what applies; beside written noes, a blank was not answered

    @classmethod
    def from_table(cls, table: Mapping[str, Sequence[Any]], names: Sequence[str]) -> "Indicators":
        """The columns `names`, judged by their first values."""
        has_noes = any(cell_text(value).lower() in _NO for name in names for value in table[name])
        return cls(names, blank_means_no=not has_noes)

    def labels(self, row: Mapping[str, Any], where: str, changes: Changes) -> list[str] | None:
        """The names of the columns that say yes, or None if the row is not fully answered."""
        cells = {name: cell_text(row.get(name)).lower() for name in self.names}
        for name, cell in cells.items():
            if cell and cell not in _YES + _NO:
                raise FewshotError(f"{where}: the label column {name} holds neither yes nor no; write 1 or 0.")
        if not (self.blank_means_no or all(cells.values())):
            changes["rows left unlabelled as only some of their label columns are filled"] += any(cells.values())
            return None
        return [name for name, cell in cells.items() if cell in _YES]


def indicator_columns(table: Mapping[str, Sequence[Any]], names: Sequence[str]) -> list[str]:
    """Those of `names` that hold nothing but yes, no and blanks, and that say no in the same way."""
    cells = {name: {cell_text(value).lower() for value in table[name]} for name in names}
    binary = [name for name in names if cells[name] <= {"", *_YES, *_NO}]
    if all(cells[name].isdisjoint(_NO) for name in binary):
        return binary
    # Beside columns of 1 and 0, one of ticks and blanks is more likely a reviewer's.
    return [name for name in binary if "" not in cells[name] or not cells[name].isdisjoint(_NO)]
