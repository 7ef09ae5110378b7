"""What happens around a command's jobs: their folders' names, the table and report at the end, and tidying up."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hydra.experimental.callback import Callback
from omegaconf import DictConfig

from fewshot.console import Console
from fewshot.records import FAILURE, read_failure, read_sweep
from fewshot.reporting.sweep_summary import sweep_summary
from fewshot.storage import digest

_NAMED_KEY = re.compile(r"(model|plm|data|shots|seed)=\w+")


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

    sweep: Path | None = None
    logger: dict[str, Any] = field(default_factory=dict)
    new_folders: list[Path] = field(default_factory=list)  # that were not there before, innermost first

    def finish(self, console: Console) -> None:
        """After a sweep, print its table and write its report."""
        if not self.sweep:
            return
        records, failures = read_sweep(self.sweep)
        if records:
            print(sweep_summary(records, failures), flush=True)
        errors = [failure["error"] for failure in failures]
        for error in errors:
            console.error(error)
        if errors and (records or len(set(errors)) > 1):
            console.error(f"{len(failures)} of {len(failures) + len(records)} jobs failed.")
        if records:
            from fewshot.reporting.report import write_report

            print(f"Report: {write_report(self.sweep, self.logger)}")

    def tidy_up(self, *, failed: bool) -> None:
        """Hydra makes folders before a mistake can be seen. Those that came to hold no work are removed."""
        folders = self.new_folders
        if self.sweep and self.sweep in self.new_folders:
            files = [path for path in self.sweep.rglob("*") if not path.is_dir()]
            if failed and all(path.name in (FAILURE, "multirun.yaml") for path in files):
                for path in files:
                    path.unlink()
            folders = [*self.sweep.glob("*"), *folders]
        for folder in folders:
            with suppress(OSError):  # it is not empty
                folder.rmdir()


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
        _WATCHED.get().new_folders = _missing_folders(Path(str(config.hydra.run.dir)))

    def on_multirun_start(self, config: DictConfig, **_: Any) -> None:
        output = _WATCHED.get()
        output.sweep = Path(str(config.hydra.sweep.dir))
        output.new_folders = _missing_folders(output.sweep)
        logger = config.get("logger", {})
        output.logger = {key: logger[key] for key in logger if key != "dir"}  # which is a job's own folder
        for stale in filter(read_failure, output.sweep.glob(f"*/{FAILURE}")):
            stale.unlink()


def _missing_folders(folder: Path) -> list[Path]:
    return [path for path in (folder, *folder.parents) if not path.exists()]
