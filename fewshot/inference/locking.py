"""The work folder, which the shards of a run take turns to use."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The folder lasts only as long as it holds answers."""
    lock = folder / "lock"
    with _acquired(lock, retries=10):
        folder.chmod(0o700)  # the lock may have made it anew
        try:
            yield
        finally:
            for draft in folder.glob(".*"):  # of a run that was killed
                shutil.rmtree(draft, ignore_errors=True)
            if not any(folder.glob("*.json")):
                with suppress(OSError):  # another shard has just come in
                    lock.unlink()
                    folder.rmdir()


def _acquired(lock: Path, retries: int) -> AbstractContextManager[Any]:
    try:
        lock.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(lock, mode=0o600).acquire()
    except (FileNotFoundError, FileExistsError):  # another shard may have removed the folder at that instant
        if not retries:
            raise
        return _acquired(lock, retries - 1)
