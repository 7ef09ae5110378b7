"""What the user asked of one reading, and what the readers found on the way."""

import codecs
from collections import Counter
from dataclasses import dataclass, field

from fewshot.data.formats.columns import BY_NAME, Columns
from fewshot.data.formats.tally import Changes
from fewshot.errors import FewshotError


@dataclass
class ReadRequest:
    """One is passed to every stage that reads a file or a folder.

    Attributes:
        columns: The user's names for her columns.
        labelled: Whether labels are needed and read.
        encoding: That of the text files, or None to detect it.
        empty_rows: Whether to `keep` or `skip` the rows of a doccano export that have no annotation.
        key_prefix: What the command's keys start with, so that a message names one that she can set.
        changes: Filled by the readers, with what they skipped or changed.
        columns_read: Filled by the readers, with the column that was taken for each role.
    """

    columns: Columns = BY_NAME
    labelled: bool = True
    encoding: str | None = None
    empty_rows: str | None = None
    key_prefix: str = "data."
    changes: Changes = field(default_factory=Counter)
    columns_read: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.empty_rows not in (None, "keep", "skip"):
            raise FewshotError(f"{self.key('empty_rows')} must be keep or skip.")
        if self.encoding is None:
            return
        try:
            self.encoding = codecs.lookup(str(self.encoding)).name
            "".encode(self.encoding)  # which refuses the codecs that are not for text, such as base64
        except (LookupError, UnicodeError):
            raise FewshotError(
                f"{self.key('encoding')}={self.encoding} is not known; use a name such as utf-8, cp1250 or mac-roman."
            ) from None

    def key(self, name: str) -> str:
        """The setting `name` as the user types it, such as `data.text` in training and `text` in prediction."""
        if name == "group" and not self.key_prefix:
            return "patient"
        return self.key_prefix + name
