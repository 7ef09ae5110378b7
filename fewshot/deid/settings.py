"""The choices that `fewshot redact` and `Redactor` share. conf/redact.yaml gives their meanings."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from fewshot.config.settings import Fraction, Settings
from fewshot.errors import FewshotError


class RedactionSettings(Settings):
    """With the word lists already read."""

    caution: Fraction = 0.5
    keep_words: list[str] = Field(default=[], repr=False)
    hide_words: list[str] = Field(default=[], repr=False)
    detector: str | None = None
    replace: Literal["mask", "surrogate"] = "mask"
    date_order: Literal["mdy", "dmy"] | None = None


def word_list(words: object, key: str) -> list[str]:
    """A list of words and phrases, or the lines of the file that `words` names."""
    if isinstance(words, str | Path):
        try:
            words = Path(words).expanduser().read_text("utf-8-sig").splitlines()
        except (OSError, ValueError):
            # The value is not quoted, since it may be the very word that is to be hidden.
            raise FewshotError(f"{key} must be a list, or a UTF-8 file with a word or phrase on each line.") from None
    if not isinstance(words, list | tuple | set | frozenset | None):
        raise FewshotError(f"{key} must be a list, or the name of a file.")
    return sorted({str(word).strip() for word in words or ()} - {""})
