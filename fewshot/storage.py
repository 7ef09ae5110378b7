"""Writes that are whole or absent, and readable by their owner alone."""

import errno
import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from fewshot.errors import FewshotError
from fewshot.locks import is_locked, locked

SCRATCH_PREFIX = ".unfinished-"
_SCRATCH_PATTERN = SCRATCH_PREFIX + "?" * 8  # as `mkdtemp` names them
_LOCK = "lock"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)  # a full disk, a quota, a limit on a file's size
_NO_ROOM_REMEDY = "Free some space there, or choose a place on another disk, and run the command again."


@contextmanager
def atomic(target: Path, workplace: Path | None = None) -> Iterator[Path]:
    """Yield a path at which to make a file or a folder; it takes the place of `target` if the block succeeds.

    This replaces whatever is there. For anything that a user may have changed, use `overwriting.Output`.

    Args:
        workplace: The folder for the draft, on the target's file system; by default the target's own.
    """
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with scratch_folder(workplace or target.parent) as scratch:
            draft = scratch / "draft"
            yield draft
            for path in (draft, *draft.rglob("*")):
                if not path.is_symlink():
                    path.chmod(0o700 if path.is_dir() else 0o600)
            if draft.is_dir() and target.exists():  # a rename replaces only a file, and only with a file
                shutil.move(target, scratch / "replaced")
            draft.replace(target)
    except Exception as error:
        if problem := full_disk_problem(error, target):
            raise FewshotError(problem) from error
        raise


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder that lasts as long as the block. If the process is killed, the next one here removes it."""
    remove_abandoned_drafts(parent)
    scratch = Path(mkdtemp(prefix=SCRATCH_PREFIX, dir=parent))
    try:
        with locked(scratch / _LOCK):
            (scratch / "started").touch(mode=0o600)
            yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def remove_abandoned_drafts(parent: Path) -> None:
    """Remove the scratch folders of killed runs, which may hold patient text. A live run holds its folder's lock."""
    for scratch in parent.glob(_SCRATCH_PATTERN):
        with suppress(OSError):  # it is another user's, or has just gone
            # A folder that holds nothing yet may be about to be locked.
            has_started = any(path.name != _LOCK for path in scratch.iterdir())
            if has_started and not is_locked(scratch / _LOCK):
                shutil.rmtree(scratch)


def full_disk_problem(error: BaseException | None, target: str | Path = "the output") -> str | None:
    """The cause and the remedy, if a lack of room is behind `error`.

    torch raises its own error while it handles the OSError. safetensors and tokenizers only quote Rust's message.
    """
    while error is not None:
        for code in _NO_ROOM:
            if getattr(error, "errno", None) == code or f"(os error {code})" in str(error):
                return f"The disk has no room for {target} ({os.strerror(code)}). {_NO_ROOM_REMEDY}"
        error = error.__context__
    return None


def write_text(target: Path, text: str) -> None:
    """Write UTF-8, with the line ends as they are."""
    with atomic(target) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def write_json(target: Path, value: Any) -> None:
    """Write JSON that a person can read."""
    write_text(target, json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def read_json(path: Path) -> Any:
    """The value in a JSON file."""
    return json.loads(path.read_bytes())


def digest(value: Any) -> str:
    """A short fingerprint of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def file_sha256(path: Path) -> str:
    """The checksum that `sha256sum` prints."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
