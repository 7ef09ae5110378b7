"""What a job knows beside its config."""

from dataclasses import dataclass, field
from pathlib import Path

from fewshot.console import Console
from fewshot.encoders.cache import MemoryStore


@dataclass(frozen=True)
class JobContext:
    """Where a job runs, and what it shares with the other jobs of its command."""

    folder: Path
    sweep: Path | None = None  # the folder of the sweep that it is part of
    command_id: str = ""  # tells its command from others that run in the same folder
    in_worker: bool = False  # whether a launcher runs it in another process than the command's own
    config_dirs: tuple[str, ...] = ()  # the user's own presets
    typed_keys: tuple[str, ...] = ()  # the keys that the user set herself
    console: Console = field(default_factory=Console)
    memory: MemoryStore = field(default_factory=MemoryStore)  # of vectors
