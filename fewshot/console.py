"""What the user is told: each note once, and each mistake in one line."""

import logging
import os
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from fewshot.errors import FewshotError
from fewshot.gpu_errors import gpu_problem
from fewshot.storage import full_disk_problem


class Console:
    """One command's messages, over all its jobs."""

    def __init__(self, said: Iterable[str] = ()) -> None:
        self.said = set(said)
        self.failed = False  # decides the exit status

    def say_once(self, message: str) -> None:
        """Print to stderr, unless this very message was printed before."""
        if message not in self.said:
            self.said.add(message)
            print(message, file=sys.stderr)

    def inform(self, message: str) -> None:
        """Print to stdout, unless this very message was printed before. What its encoding lacks is escaped."""
        if message not in self.said:
            self.said.add(message)
            encoding = sys.stdout.encoding or "utf-8"
            print(message.encode(encoding, "backslashreplace").decode(encoding), flush=True)

    def error(self, message: str) -> None:
        """Report a mistake, and make the command fail."""
        self.failed = True
        self.say_once(f"Error: {message}")

    @contextmanager
    def collecting_notes(self, *, show: bool = True) -> Iterator[list[str]]:
        """Show the package's warnings, and collect them for the job's record."""
        logger = logging.getLogger("fewshot")
        handler = _NoteHandler(self if show else None)
        logger.addHandler(handler)
        logger.propagate = False
        try:
            yield handler.notes
        finally:
            logger.removeHandler(handler)
            logger.propagate = True


def explain(error: Exception) -> str:
    """Other libraries' messages may quote their input, so an unforeseen error shows its place and type alone."""
    if os.environ.get("FEWSHOT_DEBUG"):
        return "".join(traceback.format_exception(error))
    if isinstance(error, FewshotError):
        return str(error)
    if problem := gpu_problem(error) or full_disk_problem(error):
        return problem
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    place = "".join(traceback.format_tb(error.__traceback__))
    return f"Unexpected {type(error).__name__}. FEWSHOT_DEBUG=1 shows its message, which may quote your text.\n{place}"


class _NoteHandler(logging.Handler):
    def __init__(self, console: Console | None) -> None:
        super().__init__(logging.WARNING)
        self.console = console
        self.notes: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        note = record.getMessage()
        if note not in self.notes:
            self.notes.append(note)
        if self.console:
            self.console.say_once(f"Note: {note}")
