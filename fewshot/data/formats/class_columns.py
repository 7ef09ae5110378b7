"""The columns that `predict` writes for each class, such as `predicted: pneumonia`."""

from collections.abc import Iterable, Iterator

from fewshot.data.formats.label_lists import join_labels
from fewshot.data.formats.labels import cell_text
from fewshot.data.formats.records import Record
from fewshot.data.formats.tally import Changes

YES, NO = "yes", "no"
_PREDICTED = "predicted: "


def class_column(field: str, label: object) -> str:
    """The name of the column that holds this field of this class."""
    return f"{field}: {label}"


def counting_disagreements(records: Iterable[Record], changes: Changes) -> Iterator[Record]:
    """Only `labels` is read back, so a reviewer who corrected a yes-or-no column instead must be told."""
    for record in records:
        answers = {name: cell_text(cell).lower() for name, cell in record.fields.items() if name.startswith(_PREDICTED)}
        given = [name.removeprefix(_PREDICTED) for name, answer in answers.items() if answer == YES]
        if answers and "labels" in record.fields and join_labels(given) != cell_text(record.fields["labels"]):
            changes["rows whose `predicted:` columns differ from `labels`, which alone is read"] += 1
        yield record
