"""What a report is made of, whatever its format. Every string is plain text, which each format escapes."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    name: str  # of its files
    title: str
    rows: Sequence[Sequence[str]]  # the header first
    note: str = ""
    words: int = 1  # the leading columns that hold words; the others hold figures
    folded: bool = False  # too long to show at once


class Plot(NamedTuple):
    name: str
    title: str
    png: bytes
    note: str = ""


class Section(NamedTuple):
    title: str
    notes: Sequence[str]
    parts: Sequence[Table | Plot]
