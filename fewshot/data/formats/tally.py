"""What a reader skipped or changed is counted, and told once for the whole file or folder."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

Changes = Counter[str]  # each key says what happened


@contextmanager
def tally(source: object) -> Iterator[Changes]:
    """Yield a counter of changes, which are logged at the end of the block."""
    changes: Changes = Counter()
    yield changes
    log_changes(source, changes)


def log_changes(source: object, changes: Changes) -> None:
    """Log one warning for each change that happened at all."""
    for change, count in changes.items():
        if count:
            logging.getLogger(__name__).warning("%s: %s: %d.", source, change, count)
