"""Weights & Biases, when asked for. It gets numbers and preset names: no text, label, id, patient or path."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fewshot.config.presets import presets
from fewshot.errors import FewshotError
from fewshot.records import Record
from fewshot.storage import digest

# A default run records the console, the command line, paths, the host, the git remote and the packages.
_PRIVATE: dict[str, Any] = {
    "console": "off",
    "disable_git": True,
    "disable_code": True,
    "save_code": False,
    "x_disable_meta": True,
    "x_disable_stats": True,
    "x_disable_machine_info": True,
    "x_save_requirements": False,
    "host": "private",
    "silent": True,
}


@contextmanager
def wandb_run(logger: Mapping[str, Any], **about: Any) -> Iterator[Any]:
    """Offline unless there is a key. The run is always finished, or a sweep's next job would join it."""
    os.environ["WANDB_ERROR_REPORTING"] = "false"  # it would send exception messages
    import wandb

    mode: Any = logger["mode"] or os.environ.get("WANDB_MODE") or ("online" if _has_key() else "offline")
    if mode not in ("online", "offline", "disabled"):
        raise FewshotError("logger.mode must be online, offline or disabled.")
    Path(logger["dir"]).mkdir(mode=0o700, parents=True, exist_ok=True)
    place = {key: logger[key] for key in ("project", "entity", "dir")}
    run = wandb.init(**place, **about, mode=mode, reinit="create_new", settings=wandb.Settings(**_PRIVATE))
    exit_code = 1
    try:
        yield run
        exit_code = 0
    finally:
        run.finish(exit_code)


def _has_key() -> bool:
    from requests.utils import get_netrc_auth

    address = os.environ.get("WANDB_BASE_URL", "https://api.wandb.ai")
    return bool(os.environ.get("WANDB_API_KEY") or get_netrc_auth(address))


def public_plm(plm: str) -> str:
    """A folder's name is a path, and may say more than it should."""
    return "local" if Path(plm).is_absolute() else plm


def public_data(name: str) -> str:
    return name if name in presets("data") else "custom"


class Tracker:
    def __init__(self, run: Any = None) -> None:
        self.run = run

    @property
    def trainer_keys(self) -> dict[str, Any]:
        """What makes Lightning send its loss curves to the run."""
        from pytorch_lightning.loggers import WandbLogger

        return {"logger": WandbLogger(experiment=self.run)} if self.run else {}

    def log_result(self, record: Record) -> None:
        if self.run:
            self.run.log(_numbers(record["metrics"]) | _numbers(record["seconds"], "seconds/"))


@contextmanager
def tracked(logger: Mapping[str, Any], record: Record) -> Iterator[Tracker]:
    """One run a job, grouped over seeds."""
    if not logger.get("project"):
        yield Tracker()
        return
    config = {key: record[key] for key in ("model", "data", "shots", "seed", "task")} | {
        "plm": public_plm(record["plm"])
    }
    config["data"] = public_data(config["data"])
    settings = {key.replace(".", "_"): value for key, value in record["choices"].items() if is_public(key, value)}
    variant = digest([record["choices"], record["revision"], record["digests"]["corpus"]])[:4]
    group = "{model}-{plm}-{data}-{shots}shot-".format(**config) + variant
    with wandb_run(
        logger, name=f"{group}-seed{record['seed']}", group=group, job_type="train", config=config | settings
    ) as run:
        yield Tracker(run)


def is_public(key: str, value: Any) -> bool:
    return isinstance(value, int | float) or (
        key.startswith("model.") and isinstance(value, str) and value.isalnum() and key != "model.glove"
    )


def _numbers(figures: Mapping[str, Any], prefix: str = "") -> dict[str, float]:
    flat = {}
    for key, value in figures.items():
        if isinstance(value, int | float):
            flat[prefix + key] = value
        elif isinstance(value, dict) and key != "per_class":
            flat |= _numbers(value, f"{prefix}{key}/")
    return flat
