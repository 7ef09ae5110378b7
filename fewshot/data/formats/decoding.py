"""Bytes become text, with line ends left as they are."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, cast

from charset_normalizer import from_bytes

from fewshot.documents import MAX_CHARACTERS, check_length
from fewshot.errors import FewshotError

BOM = "\ufeff"
MAX_LINE = 16 * MAX_CHARACTERS  # a note in JSON escapes, with its annotations
MAX_WHOLE = 256_000_000  # for formats that are parsed in one piece
_BLOCK = 1 << 16
_NOT_WESTERN = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80|[\xc0-\xff]{5}")  # some UTF-8, or a word in another alphabet


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The file's bytes, unzipped. Whatever goes wrong while they are read becomes one line for the user."""
    try:
        with path.open("rb") as file:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if file.peek(2)[:2] == b"\x1f\x8b" else file
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise FewshotError(f"{path} is a damaged or unfinished gzip file; copy it again.") from None
    except UnicodeError:
        raise FewshotError(f"{path} mixes encodings, or is not in UTF-8, UTF-16 or Windows-1252; use UTF-8.") from None
    except OSError as error:
        raise FewshotError(f"{path} cannot be read ({error.strerror}); check the file and its permissions.") from None


@contextmanager
def open_text(path: Path, *, keep_bom: bool = False) -> Iterator[IO[str]]:
    with open_bytes(path) as file:
        status = path.stat()
        large = status.st_size > 16 * _BLOCK  # judging it again could mean reading it all again
        encoding = (_encoding if large else _encoding.__wrapped__)(path, (status.st_mtime_ns, status.st_size))
        encoding = "utf_8_sig" if encoding == "utf_8" and not keep_bom else encoding
        with io.TextIOWrapper(file, encoding, newline="") as text:
            yield text


def lines(path: Path) -> Iterator[str]:
    with open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                check_length(line, f"{path}, line {number}")
            yield line


def note_text(path: Path, *, keep_bom: bool = False) -> str:
    with open_text(path, keep_bom=keep_bom) as file:
        text = file.read(MAX_CHARACTERS + 1)
    check_length(text, str(path))
    if text.count("\0") > 1 + len(text) / 1000 or text.startswith(("%PDF-", "{\\rtf", "PK\3\4")):
        raise FewshotError(f"{path} is not plain text; save it as UTF-8 text, or move it away.")
    return text


@lru_cache(maxsize=8)
def _encoding(path: Path, version: object) -> str:
    """Judged on the first block that is more than ASCII, however late it comes."""
    with open_bytes(path) as file:
        sample = bytearray(file.read(_BLOCK))
        wide = ["utf_16_le", "utf_16_be"] if sample.count(0) > len(sample) / 4 else []
        while sample.isascii() and not wide:
            if not (sample := bytearray(file.read(_BLOCK))):
                return "utf_8"
        while not sample[-2:].isascii() and (more := file.read(4)):  # end on a whole character
            sample += more
    names = ["utf_16", "utf_32", *(wide or (["utf_8"] if _NOT_WESTERN.search(sample) else ["utf_8", "cp1252"]))]
    # Clinical shorthand looks like noise to the library, so only failing to decode rules an encoding out.
    if not (matches := from_bytes(sample, cp_isolation=names, threshold=math.inf, preemptive_behaviour=False)):
        raise UnicodeError
    return min((match.encoding for match in matches), key=lambda name: name == "cp1252")
