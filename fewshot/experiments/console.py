"""What the user is told: each note once, and each mistake in one line."""

import logging
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from fewshot.errors import FewshotError
from fewshot.training import ranks

said: set[str] = set()
_ERROR = "Error: "


def say_once(message: str) -> None:
    if message not in said:
        said.add(message)
        print(message, file=sys.stderr)


def complain(message: str) -> None:
    say_once(_ERROR + message)


def has_complained() -> bool:
    """Which decides the exit status."""
    return any(message.startswith(_ERROR) for message in said)


def explain(error: Exception) -> str:
    """Other libraries' messages may quote their input, so an unforeseen error shows its place and type alone."""
    if os.environ.get("FEWSHOT_DEBUG"):
        return "".join(traceback.format_exception(error))
    if isinstance(error, FewshotError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    place = "".join(traceback.format_tb(error.__traceback__))
    return f"Unexpected {type(error).__name__}. FEWSHOT_DEBUG=1 shows its message, which may quote your text.\n{place}"


class _Notes(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.notes: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if (note := record.getMessage()) not in self.notes:
            self.notes.append(note)
            if ranks.is_first():
                say_once(f"Note: {note}")


@contextmanager
def noting() -> Iterator[list[str]]:
    """Show the package's warnings, and collect them for the job's record."""
    logger, handler = logging.getLogger("fewshot"), _Notes()
    logger.addHandler(handler)
    logger.propagate = False
    try:
        yield handler.notes
    finally:
        logger.removeHandler(handler)
        logger.propagate = True
