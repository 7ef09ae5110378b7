"""What happens around a command's jobs: their folders' names, the table and report at the end, and tidying up."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import Timeout
from hydra.experimental.callback import Callback
from omegaconf import DictConfig

from fewshot.console import Console
from fewshot.locks import is_locked, locked
from fewshot.records import FAILURE, JOB_LOCK, read_failure, read_sweep
from fewshot.reporting.sweep_summary import sweep_summary
from fewshot.storage import digest, remove_abandoned_drafts

_NAMED_KEY = re.compile(r"(model|plm|data|shots|seed)=\w+")
_SWEEP_LOCK = ".sweep-"  # and the command's id; held for as long as the command runs


def job_folder(overrides: Iterable[str]) -> str:
    """A name that follows from the job, not from its place in the sweep, so a grown sweep finds its finished jobs."""
    named = sorted(override for override in overrides if _NAMED_KEY.fullmatch(override))
    others = sorted(override for override in overrides if override not in named)
    parts = [override.replace("=", "_") for override in named]
    if others:
        parts.append(digest(others)[:8])
    return "-".join(parts) or "job"


@dataclass
class SweepOutput:
    """Where a command's output goes, which is known only once Hydra has composed the config."""

    command_id: str
    sweep: Path | None = None
    logger: dict[str, Any] = field(default_factory=dict)
    new_folders: list[Path] = field(default_factory=list)  # that were not there before, innermost first
    _held: ExitStack = field(default_factory=ExitStack)

    def start(self, sweep: Path) -> None:
        """Take a place in the sweep's folder, which other commands may be using too."""
        self.sweep = sweep
        self.new_folders = _missing_folders(sweep)
        self._held.enter_context(locked(sweep / f"{_SWEEP_LOCK}{self.command_id}"))
        _remove_stale_notes(sweep)

    def finish(self, console: Console) -> None:
        """After a sweep, print its table and write its report. Only this command's own jobs can make it fail."""
        if not self.sweep:
            return
        records, failures = read_sweep(self.sweep)
        if records:
            print(sweep_summary(records, failures), flush=True)
        errors = [failure["error"] for failure in failures if self.command_id in failure["sweeps"]]
        for error in errors:
            console.error(error)
        if errors and (records or len(set(errors)) > 1):
            console.error(f"{len(errors)} of {len(errors) + len(records)} jobs failed.")
        if records:
            from fewshot.reporting.report import write_report  # matplotlib takes a second to import

            with console.collecting_notes():
                print(f"Report: {write_report(self.sweep, self.logger)}")

    def tidy_up(self, *, failed: bool) -> None:
        """Hydra makes folders before a mistake can be seen. Those that came to hold no work are removed."""
        self._held.close()
        folders = self.new_folders
        if self.sweep and self.sweep in self.new_folders:
            if failed:
                _remove_if_only_notes(self.sweep)
            folders = [*self.sweep.glob("*"), *folders]
        for folder in folders:
            with suppress(OSError):  # it is not empty
                folder.rmdir()


def _remove_if_only_notes(sweep: Path) -> None:
    """Another command that is running there has a lock file, so its notes stay."""
    files = [Path(parent, name) for parent, _, names in os.walk(sweep) for name in names]
    if all(path.name in (FAILURE, "multirun.yaml") for path in files):
        for path in files:
            path.unlink(missing_ok=True)


# Hydra makes its callbacks from their names, so the running command cannot pass them anything but this way.
_WATCHED: ContextVar[SweepOutput] = ContextVar("watched")


@contextmanager
def watching(output: SweepOutput) -> Iterator[None]:
    """Within this block, `OutputCallback` fills in `output`."""
    token = _WATCHED.set(output)
    try:
        yield
    finally:
        _WATCHED.reset(token)


class OutputCallback(Callback):
    """Hydra tells only a callback where the output goes."""

    def on_run_start(self, config: DictConfig, **_: Any) -> None:
        """Hydra calls this before a single job."""
        _WATCHED.get().new_folders = _missing_folders(Path(str(config.hydra.run.dir)))

    def on_multirun_start(self, config: DictConfig, **_: Any) -> None:
        """Hydra calls this before a sweep's first job."""
        output = _WATCHED.get()
        output.start(Path(str(config.hydra.sweep.dir)))
        logger = config.get("logger", {})
        output.logger = {key: logger[key] for key in logger if key != "dir"}  # which is a job's own folder


def _remove_stale_notes(sweep: Path) -> None:
    """Forget the failures of sweeps that have ended. A live sweep's notes, and a running job's, stay."""
    live_ids = {lock.name.removeprefix(_SWEEP_LOCK) for lock in sweep.glob(f"{_SWEEP_LOCK}*") if is_locked(lock)}
    for path in list(sweep.glob(f"*/{FAILURE}")):
        with suppress(Timeout), locked(path.with_name(JOB_LOCK), wait=False):
            remove_abandoned_drafts(path.parent)
            note = read_failure(path.parent)
            if note and live_ids.isdisjoint(note["sweeps"]):
                path.unlink()


def _missing_folders(folder: Path) -> list[Path]:
    return [path for path in (folder, *folder.parents) if not path.exists()]
