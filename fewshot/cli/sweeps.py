"""What happens around a command's jobs: their folders' names, the table and report at the end, and tidying up."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from hydra.experimental.callback import Callback
from omegaconf import DictConfig

from fewshot.experiments.console import complain
from fewshot.records import FAILURE, read_failure, read_sweep
from fewshot.reporting.sweep_summary import sweep_summary
from fewshot.storage import digest

_NAMED = re.compile(r"(model|plm|data|shots|seed)=\w+")


def job_folder(overrides: Any) -> str:
    """A name that follows from the job, not from its place in the sweep, so a grown sweep finds its finished jobs."""
    named = sorted(override for override in overrides if _NAMED.fullmatch(override))
    others = sorted(override for override in overrides if override not in named)
    return "-".join([name.replace("=", "_") for name in named] + [digest(others)[:8]] * bool(others)) or "job"


class Sweep(Callback):
    """Hydra tells only a callback where the output goes. In a launcher's workers, nothing here is ever set."""

    folder: ClassVar[Path | None] = None
    logger: ClassVar[dict[str, Any]] = {}
    made: ClassVar[list[Path]] = []  # folders that were not there before, innermost first

    def on_run_start(self, config: DictConfig, **_: Any) -> None:
        Sweep.made = _missing(Path(str(config.hydra.run.dir)))

    def on_multirun_start(self, config: DictConfig, **_: Any) -> None:
        Sweep.folder = folder = Path(str(config.hydra.sweep.dir))
        Sweep.made, logger = _missing(folder), config.get("logger", {})
        Sweep.logger = {key: logger[key] for key in logger if key != "dir"}  # which is a job's own folder
        for stale in filter(read_failure, folder.glob(f"*/{FAILURE}")):
            stale.unlink()


def finish_sweep(folder: Path) -> None:
    """Print the table and write the report."""
    records, failures = read_sweep(folder)
    if records:
        from fewshot.reporting.report import write_report

        print(sweep_summary(records, failures), flush=True)
    for failure in failures:
        complain(failure["error"])
    if failures and (records or len({failure["error"] for failure in failures}) > 1):
        complain(f"{len(failures)} of {len(failures) + len(records)} jobs failed.")
    if records:
        print(f"Report: {write_report(folder, Sweep.logger)}")


def tidy_up(*, failed: bool) -> None:
    """Hydra makes folders before a mistake can be seen. Those that came to hold no work are removed."""
    folder, made, Sweep.folder, Sweep.made = Sweep.folder, Sweep.made, None, []
    if folder and folder in made and failed:
        files = [path for path in folder.rglob("*") if not path.is_dir()]
        if all(path.name in (FAILURE, "multirun.yaml") for path in files):
            for path in files:
                path.unlink()
    for path in (*(folder.glob("*") if folder and folder in made else ()), *made):
        with suppress(OSError):  # it is not empty
            path.rmdir()


def _missing(folder: Path) -> list[Path]:
    return [path for path in (folder, *folder.parents) if not path.exists()]
