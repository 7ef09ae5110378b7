"""Locks between processes. The system frees a killed process's lock, so a lock also shows that its holder is alive."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

_RETRIES = 10


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Hold the lock file `path`, which lasts only as long as the block.

    Raises:
        filelock.Timeout: Somebody else holds it, and `wait` is false.
    """
    with _acquire(path, wait, _RETRIES):
        try:
            yield
        finally:
            # Removed while it is held; filelock makes a waiting process start again on a new file.
            with suppress(OSError):
                path.unlink()


def is_locked(path: Path) -> bool:
    """Whether a live process holds the lock. A dead one's file is removed."""
    if not path.exists():
        return False
    try:
        with locked(path, wait=False):
            return False
    except (Timeout, PermissionError):
        return True


def _acquire(path: Path, wait: bool, retries: int) -> AbstractContextManager[Any]:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(path, mode=0o600).acquire(blocking=wait)
    except (FileNotFoundError, FileExistsError):  # the last holder may have removed the folder at that instant
        if not retries:
            raise
        return _acquire(path, wait, retries - 1)
