"""Which column of a table has which role. Where two readings are plausible, the user is asked to choose."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fewshot.data.formats.columns import ROLES, fold, name_rank, name_words
from fewshot.data.formats.indicators import Indicators, indicator_columns
from fewshot.data.formats.labels import cell_text
from fewshot.data.formats.request import ReadRequest
from fewshot.errors import FewshotError

Table = Mapping[str, Sequence[Any]]  # each column's values in the first rows

# Hospital tables use these names for the type of a note, as MIMIC's CATEGORY does.
_GENERIC_LABEL = re.compile(r"category|categories|tags?")
_LABEL_WORD = re.compile(r"\b(?:labels?|class|diagnosis|diagnoses|dx|outcome|phenotype|gold|truth|annotation)\b")
_BOOKKEEPING_WORD = re.compile(
    r"(?:^| )(?:id|key|no|number|index|date|time|year|age|comments?|remarks?)$|^(?:column|unnamed) \d"
)
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}")
_FILE_ADDRESS = re.compile(r"\S*[/\\]\S*\.(?:txt|text|pdf|rtf|html?|docx?|xml)", re.IGNORECASE)


@dataclass
class Layout:
    """The name of the column that has each role, or None."""

    text: str
    id: str | None
    group: str | None
    label: str | None = None
    indicators: Indicators | None = None  # a column for each label, in place of `label`


def find_layout(table: Table, source: str, request: ReadRequest, *, needs_label: bool) -> Layout:
    """Give the columns their roles, from their names and their first values."""
    layout = Layout(
        text=_text_column(table, source, request),
        id=find_column("id", table, source, request),
        group=find_column("group", table, source, request),
    )
    if needs_label:
        _find_labels(layout, table, source, request)
    return layout


def find_column(role: str, table: Table, source: str, request: ReadRequest) -> str | None:
    """The id, patient or line column. Those that fit equally well say the same, so the first that is filled will do."""
    if getattr(request.columns, role):
        named = request.columns.candidates(role, table)
        if not named:
            raise missing_column(role, source, request)
        return named[0]
    filled = [name for name, values in table.items() if any(map(cell_text, values))]
    candidates = request.columns.candidates(role, filled) or request.columns.candidates(role, table)
    return candidates[0] if candidates else None


def only_column(role: str, names: Sequence[str], source: str, request: ReadRequest) -> str | None:
    """The text or label column among `names`, which must not be in doubt."""
    candidates = request.columns.candidates(role, names)
    if len({fold(name) for name in candidates}) > 1:
        raise _ambiguous(role, candidates, source, request)
    return candidates[0] if candidates else None


def missing_column(role: str, source: str, request: ReadRequest) -> FewshotError:
    """The file's own names are not listed, since its first row may be a note and not a header."""
    name = getattr(request.columns, role) or role
    return FewshotError(
        f"{source} has no column named {name!r}; "
        f"check that it has a header row, and name the {role} column with {request.key(role)}=COLUMN."
    )


def _text_column(table: Table, source: str, request: ReadRequest) -> str:
    names = list(table)
    if not request.columns.text:
        # A column of single words, such as `source_document`, is the text only if nothing else can be.
        likely = [name for name in names if name_rank("text", name) == 0 or _has_spaces(table[name])]
        names = likely if request.columns.candidates("text", likely) else names
    text = only_column("text", names, source, request)
    if text is None:
        raise missing_column("text", source, request)
    if request.columns.text:
        return text
    notes = [note for note in map(cell_text, table[text]) if note]
    if notes and all(_FILE_ADDRESS.fullmatch(note) for note in notes):
        raise FewshotError(
            f"{source} holds the paths of files, not their text; "
            f"give the folder of notes, or name the column that holds them with {request.key('text')}=COLUMN."
        )
    if name_rank("text", text) == 0:
        return text
    # A column called `Notes` often holds a reviewer's remarks, beside the clinical text under some other name.
    others = [name for name in table if name != text and not request.columns.candidates("label", [name])]
    longest = max(others, key=lambda name: _prose_words(table[name]), default=None)
    if longest is not None and _prose_words(table[longest]) > sum(len(note.split()) for note in notes):
        rival = longest if name_rank("text", longest) is not None else f"column {list(table).index(longest) + 1}"
        raise _ambiguous("text", [text, f"{rival}, which holds more words"], source, request)
    return text


def _find_labels(layout: Layout, table: Table, source: str, request: ReadRequest) -> None:
    """Set the layout's label column or its indicators. Neither is set if the first rows have no sign of them."""
    wanted = request.columns.label
    if wanted is not None and not isinstance(wanted, str):
        names = request.columns.candidates("label", table)
        if len(names) != len(wanted):
            raise FewshotError(f"{source} lacks a column that {request.key('label')} lists; check their names.")
        layout.indicators = Indicators.from_table(table, names)
        return
    layout.label = only_column("label", list(table), source, request)
    if wanted or (layout.label and name_rank("label", layout.label) == 0):
        return
    taken = (layout.text, layout.id, layout.group, layout.label)
    rivals = [name for name in table if name not in taken and _may_be_label(name, table[name])]
    if layout.label:
        if not _GENERIC_LABEL.fullmatch(name_words(layout.label)):
            rivals = [name for name in rivals if _LABEL_WORD.search(name_words(name))]
        if rivals:
            raise _ambiguous("label", [layout.label, *rivals[:3]], source, request)
        return
    indicators = indicator_columns(table, rivals)
    if len(indicators) > 1 and indicators == rivals:
        layout.indicators = Indicators.from_table(table, indicators)
    elif indicators and len(rivals) > 1:
        key = request.key("label")
        raise FewshotError(
            f"{source} has no column named 'label'; name it with {key}=COLUMN or, "
            f"if each label has a yes-or-no column, list them with '{key}=[A,B]'."
        )


def _may_be_label(name: str, values: Sequence[Any]) -> bool:
    """Whether a column holds short values, and is not an id, a date or the like."""
    if any(name_rank(role, name) is not None for role in ROLES) or _BOOKKEEPING_WORD.search(name_words(name)):
        return False
    cells = [cell_text(value) for value in values if not isinstance(value, Mapping | list)]
    return any(cells) and all(len(cell.split()) <= 8 and not _DATE.match(cell) for cell in cells)


def _has_spaces(values: Sequence[Any]) -> bool:
    return any(isinstance(value, str) and " " in value.strip() for value in values)


def _prose_words(values: Sequence[Any]) -> int:
    """How many words a column holds in cells that read as running text."""
    texts = [value for value in values if isinstance(value, str) and not value.startswith(("[{", "[[", '["', "{"))]
    lengths = [len(text.split()) for text in texts]
    return sum(length for length in lengths if length >= 3)


def _ambiguous(role: str, names: Sequence[str], source: str, request: ReadRequest) -> FewshotError:
    return FewshotError(f"{source}: the {role} could be {' or '.join(names)}; choose with {request.key(role)}=COLUMN.")
