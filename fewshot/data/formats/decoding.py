"""Bytes become text, with line ends left as they are."""

import gzip
import io
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import IO, cast

from fewshot.data.formats.limits import MAX_LINE
from fewshot.data.formats.request import ReadRequest
from fewshot.documents import MAX_CHARACTERS, check_length
from fewshot.errors import FewshotError

BOM = "\ufeff"
_GZIP_MAGIC = b"\x1f\x8b"
_SAMPLE_BYTES = 1 << 16
# With more candidates, a few signs such as "°" and "µ" would be taken for another alphabet.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1252", "mac-roman", "cp1250", "cp1251")


class InputFile:
    """A file that may be gzipped, and that can be opened any number of times. Each failure is one line for the user."""

    def __init__(self, path: Path, request: ReadRequest) -> None:
        self.path = path
        self.request = request

    @cached_property
    def encoding(self) -> str:
        """The user's `encoding`, or else the one that chardet finds likeliest."""
        if self.request.encoding:
            return self.request.encoding
        sample = self._sample()
        if not sample:
            return "utf-8"
        import chardet  # a tenth of a second, which a plain ASCII file is spared

        guess = chardet.detect(sample, include_encodings=_UNICODE + _CODE_PAGES, compat_names=False)
        encoding = guess["encoding"] or "utf-8"  # None is its word for text with many control characters
        if encoding in _CODE_PAGES:
            key = self.request.key("encoding")
            self.request.changes[f"files read as {encoding} (if their accents look wrong, set {key}=)"] += 1
        return encoding

    @cached_property
    def start(self) -> str:
        """The first characters that are not white space, from which a format can be told."""
        with self.open_text() as file:
            return file.read(4096).lstrip()

    @contextmanager
    def open_bytes(self) -> Iterator[IO[bytes]]:
        """The file's bytes, unzipped."""
        try:
            with self.path.open("rb") as file:
                zipped = file.peek(2).startswith(_GZIP_MAGIC)
                yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if zipped else file
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise FewshotError(f"{self.path} is a damaged or unfinished gzip file; copy it again.") from None
        except UnicodeError:
            raise self._undecodable() from None
        except OSError as error:
            cause = error.strerror
            raise FewshotError(f"{self.path} cannot be read ({cause}); check the file and its permissions.") from None

    @contextmanager
    def open_text(self, *, keep_bom: bool = False) -> Iterator[IO[str]]:
        """The file's text. `keep_bom` is for a text whose offsets may count its byte-order mark."""
        encoding = self.encoding
        if encoding in ("utf-8", "utf-8-sig"):
            encoding = "utf-8" if keep_bom else "utf-8-sig"
        with self.open_bytes() as file, io.TextIOWrapper(file, encoding, newline="") as text:
            yield text

    def lines(self) -> Generator[str, None, None]:
        """Each line, with its line end."""
        with self.open_text() as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE), ""), 1):
                if len(line) == MAX_LINE:
                    check_length(line, f"{self.path}, line {number}")
                yield line

    def note_text(self, *, keep_bom: bool = False) -> str:
        """The whole file, as one note."""
        with self.open_text(keep_bom=keep_bom) as file:
            text = file.read(MAX_CHARACTERS + 1)
        check_length(text, str(self.path))
        is_binary = text.count("\0") > 1 + len(text) / 1000
        if is_binary or text.startswith(("%PDF-", "{\\rtf", "PK\3\4")):
            raise FewshotError(f"{self.path} is not plain text; save it as UTF-8 text, or move it away.")
        return text

    def _sample(self) -> bytes:
        """The first block that is not plain ASCII, however late it comes."""
        with self.open_bytes() as file:
            blocks = iter(lambda: file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES), b"")
            return next((block for block in blocks if not block.isascii() or b"\0" in block), b"")

    def _undecodable(self) -> FewshotError:
        fault = (
            f"is not in {self.request.encoding}"
            if self.request.encoding
            else "mixes encodings, or is in one that cannot be detected"
        )
        return FewshotError(f"{self.path} {fault}; save it as UTF-8, or set {self.request.key('encoding')}=NAME.")
