"""The one rule on overwriting: replace only what we wrote, and nobody has changed since.

Each output has a receipt: a hidden file with its writer's name and a checksum of its content. The receipt holds no
path and no text, so it stays true when the folder around it is moved or copied.
"""

import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from fewshot.errors import FewshotError
from fewshot.storage import (
    SCRATCH_PREFIX,
    atomic,
    digest,
    file_sha256,
    read_json,
    remove_abandoned_drafts,
    write_json,
)

log = logging.getLogger(__name__)

RECEIPT = ".fewshot-receipt"
# What merely opening a folder leaves in it: in Finder, in Windows Explorer, or in brat.
_LITTER = (".DS_Store", "._", "Thumbs.db", "desktop.ini", ".stats_cache")


@dataclass(frozen=True)
class Output:
    """A file or a folder that a user may come to edit.

    Attributes:
        path: Where it lies.
        writer: Who writes it, such as "predict". One writer never replaces another's output.
        receipt_inside: Whether the receipt travels in the folder. Otherwise it lies beside the output.
        recognise: Says whether what lies at the path with no receipt, as from an earlier release, may be replaced.
        spared: The names of folders inside it that another program fills. They are no edit, and are carried over.
    """

    path: Path
    writer: str
    receipt_inside: bool = False
    recognise: Callable[[Path], bool] | None = None
    spared: tuple[str, ...] = ()

    @property
    def receipt(self) -> Path:
        """Where the receipt lies."""
        if self.receipt_inside:
            return self.path / RECEIPT
        return self.path.with_name(f".{self.path.name}{RECEIPT}")

    def is_replaceable(self) -> bool:
        """Whether replacing it would lose nothing of the user's."""
        if _is_vacant(self.path):
            return True
        if not self.receipt.is_file():
            return self.recognise is not None and self.recognise(self.path)
        checksums = self._checksums_on_receipt()
        return bool(checksums) and content_checksum(self.path, self.spared) in checksums

    def check(self) -> None:
        """Refuse an output that may not be replaced. Call it before any work; `replacing` calls it again."""
        remove_abandoned_drafts(self.path.parent)
        if self.is_replaceable():
            return
        if self._checksums_on_receipt():
            problem = "was changed after it was written, and the changes would be lost"
        elif self.path.is_dir():
            problem = "already holds files, which would be lost"
        else:
            problem = "already exists, and would be lost"
        raise FewshotError(f"{self.path} {problem}; move or remove it, or choose another place.")

    @contextmanager
    def replacing(self, workplace: Path | None = None) -> Iterator[Path]:
        """As `storage.atomic`, but under the rule, and with a receipt."""
        with atomic(self.path, workplace) as draft:
            yield draft
            checksums = [content_checksum(draft)]
            self.check()  # as late as can be, since hours may have passed
            for name in self.spared:
                if (self.path / name).is_dir():
                    shutil.copytree(self.path / name, draft / name, symlinks=True)
            if self.receipt_inside:
                write_json(draft / RECEIPT, {"writer": self.writer, "checksums": checksums})
                return
            # The receipt goes first and covers the old content too, so it is true wherever a kill falls.
            if not _is_vacant(self.path):
                checksums.append(content_checksum(self.path, self.spared))
            write_json(self.receipt, {"writer": self.writer, "checksums": checksums})

    def remove(self) -> None:
        """Remove it, under the rule."""
        self.check()
        if self.path.is_dir() and not self.path.is_symlink():
            shutil.rmtree(self.path)
        else:
            self.path.unlink(missing_ok=True)
        self.receipt.unlink(missing_ok=True)

    def set_aside(self, why: str) -> None:
        """Keep it under a free name, and tell the user. `why` goes after its name in a sentence."""
        free_path = next(path for path in numbered_paths(self.path) if not os.path.lexists(path))
        self.path.rename(free_path)
        log.warning("%s %s, so it is kept as %s.", self.path.name, why, free_path.name)

    def _checksums_on_receipt(self) -> list[str]:
        """There are none if the receipt is missing, damaged or another writer's."""
        try:
            receipt = read_json(self.receipt)
            return list(receipt["checksums"]) if receipt["writer"] == self.writer else []
        except (OSError, ValueError, KeyError, TypeError):
            return []


def numbered_paths(path: Path) -> Iterator[Path]:
    """`map.1.csv`, `map.2.csv` and so on for `map.csv`; `report.1` and so on for `report`."""
    for number in count(1):
        yield path.with_suffix(f".{number}{path.suffix}")


def content_checksum(path: Path, spared: tuple[str, ...] = ()) -> str:
    """One checksum of a file, or of the name and content of everything in a folder."""
    if not path.is_dir():
        return _entry_checksum(path)
    return digest({name: _entry_checksum(path / name) for name in folder_entries(path, spared)})


def folder_entries(folder: Path, spared: tuple[str, ...] = ()) -> Iterator[str]:
    """The relative path of each file, link and folder in `folder`, at any depth, but for litter and our own."""
    for path in folder.iterdir():
        if path.name in (RECEIPT, *spared) or path.name.startswith((*_LITTER, SCRATCH_PREFIX)):
            continue
        yield path.name
        if path.is_dir() and not path.is_symlink():
            yield from (f"{path.name}/{name}" for name in folder_entries(path))


def _entry_checksum(path: Path) -> str:
    return file_sha256(path) if path.is_file() else "no file"


def _is_vacant(path: Path) -> bool:
    """Whether there is nothing at the path but, at most, an empty file or folder."""
    if path.is_dir():
        return not any(folder_entries(path))
    if path.is_file():
        return path.stat().st_size == 0
    return not path.exists()
