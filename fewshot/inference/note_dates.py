"""When each note was written, for `by=latest`. The column is found and checked before any work is done."""

import re
from datetime import datetime

from fewshot.data.formats.columns import name_words
from fewshot.data.formats.dates import parse_dates
from fewshot.data.formats.labels import cell_text, without_float_suffix
from fewshot.documents import Document
from fewshot.errors import FewshotError
from fewshot.inference.chunks import ChunkedInput

_DATE_NAME = re.compile(r"(?:date|time|timestamp)\b|\b(?:date|dt|dttm|dts|fecha|datum)\b")
_OF_THE_PATIENT = re.compile(r"birth|death|\bdo[bd]\b")


class NoteDates:
    """The input's column of dates.

    Args:
        name: The column, or None to find it by its name.
        order: As for `parse_dates`.
    """

    def __init__(self, notes: ChunkedInput, name: str | None, order: str | None) -> None:
        self.column = notes.find_column(name, "date=") if name else _only_date_column(notes)
        places: dict[str, str] = {}
        for number, document in enumerate(notes.documents(), 1):
            if not document.blank:
                places.setdefault(self.cell(document), f"{notes.path}: {self.column} of note {number:,}")
        self._times = parse_dates(places, order)

    def cell(self, document: Document) -> str:
        """The note's date, as the input spells it."""
        return without_float_suffix(cell_text(document.columns.get(self.column)))

    def time(self, document: Document) -> datetime:
        """When a note that has text was written."""
        return self._times[self.cell(document)]


def _only_date_column(notes: ChunkedInput) -> str:
    words = {name: name_words(name) for name in notes.columns}
    names = [name for name in words if _DATE_NAME.search(words[name]) and not _OF_THE_PATIENT.search(words[name])]
    if not names:
        raise FewshotError(f"by=latest needs each note's date, but {notes.path} shows none; name it with date=COLUMN.")
    if len(names) > 1:
        raise FewshotError(f"{notes.path}: the note's date could be {' or '.join(names)}; choose with date=COLUMN.")
    return names[0]
