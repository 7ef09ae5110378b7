"""What a report is made of, whatever its format. Every string is plain text, which each format escapes."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    """Rows of cells, with a title above and a note below."""

    name: str  # of its files
    title: str
    rows: Sequence[Sequence[str]]  # the header first
    note: str = ""
    text_columns: int = 1  # the leading columns that hold words; the others hold figures
    folded: bool = False  # too long to show at once


class Plot(NamedTuple):
    """An image, with a title above and a note below."""

    name: str
    title: str
    png: bytes
    note: str = ""


class Section(NamedTuple):
    """A heading, a paragraph of notes, and then tables and plots."""

    title: str
    notes: Sequence[str]
    parts: Sequence[Table | Plot]
