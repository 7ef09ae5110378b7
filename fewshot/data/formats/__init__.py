"""A user's files become documents, and predictions become files. Each writer lies beside its reader.

A table is read in stages: bytes (`decoding`), rows of named fields (`delimited`, `excel`, `jsonl`, `parquet`), a tool's
own layout (`label_studio`, `prodigy`, `fhir`, `note_lines`), the role of each column (`layout`), and last the labels or
spans (`annotations`). `reading` chooses the stages for a path.
"""

from fewshot.data.formats.columns import Columns
from fewshot.data.formats.labels import unify_labels
from fewshot.data.formats.reading import from_rows, read, read_documents, rows
from fewshot.data.formats.request import ReadRequest
from fewshot.data.formats.spans import tidy_spans
from fewshot.data.formats.tally import tally

__all__ = [
    "Columns",
    "ReadRequest",
    "from_rows",
    "read",
    "read_documents",
    "rows",
    "tally",
    "tidy_spans",
    "unify_labels",
]
