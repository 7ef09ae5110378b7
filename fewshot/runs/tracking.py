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
_PRIVATE_SETTINGS: dict[str, Any] = {
    "console": "off",
    "disable_git": True,
    "disable_code": True,
    "save_code": False,
    "x_disable_meta": True,
    "x_disable_stats": True,
    "x_disable_machine_info": True,
    "x_save_requirements": False,
    "host": "private",
    "program": "fewshot",
    "program_abspath": "fewshot",
    "program_relpath": "fewshot",
    "silent": True,
}
_ERROR_REPORTING = "WANDB_ERROR_REPORTING"


class Tracker:
    """A job's view of its run. With no run, it does nothing."""

    def __init__(self, run: Any = None) -> None:
        self.run = run

    @property
    def trainer_keys(self) -> dict[str, Any]:
        """What makes Lightning send its loss curves to the run."""
        from pytorch_lightning.loggers import WandbLogger

        return {"logger": WandbLogger(experiment=self.run)} if self.run else {}

    def log_result(self, record: Record) -> None:
        """Logs the job's scores and times."""
        if self.run:
            self.run.log(_numbers(record["metrics"]) | _numbers(record["seconds"], "seconds/"))


@contextmanager
def tracked(logger: Mapping[str, Any], record: Record) -> Iterator[Tracker]:
    """One run a job, grouped over seeds."""
    if not logger.get("project"):
        yield Tracker()
        return
    config = {key: record[key] for key in ("model", "shots", "seed", "task")}
    config |= {"data": public_data(record["data"]), "plm": public_plm(record["plm"])}
    settings = {key.replace(".", "_"): value for key, value in record["choices"].items() if is_public(key, value)}
    variant = digest([record["choices"], record["revision"], record["digests"]["corpus"]])[:4]
    group = "{model}-{plm}-{data}-{shots}shot-".format(**config) + variant
    name = f"{group}-seed{record['seed']}"
    with wandb_run(logger, name=name, group=group, job_type="train", config=config | settings) as run:
        yield Tracker(run)


@contextmanager
def wandb_run(logger: Mapping[str, Any], **about: Any) -> Iterator[Any]:
    """A private run, with `about` for `wandb.init`. It is always finished, or a sweep's next job would join it."""
    if logger["mode"] not in (None, "online", "offline", "disabled"):
        raise FewshotError("logger.mode must be online, offline or disabled.")
    Path(logger["dir"]).mkdir(mode=0o700, parents=True, exist_ok=True)
    place = {key: logger[key] for key in ("project", "entity", "dir")}
    with _no_error_reports():
        import wandb

        mode = logger["mode"] or _configured_mode()
        run = wandb.init(**place, **about, mode=mode, reinit="create_new", settings=wandb.Settings(**_PRIVATE_SETTINGS))
        exit_code = 1
        try:
            yield run
            exit_code = 0
        finally:
            run.finish(exit_code)


def public_plm(plm: str) -> str:
    """A folder's name is a path, and may say more than it should."""
    return "local" if Path(plm).is_absolute() else plm


def public_data(name: str) -> str:
    """Only a preset's name is known to say nothing of the user's study."""
    return name if name in presets("data") else "custom"


def is_public(key: str, value: Any) -> bool:
    """Whether a setting may be sent: a number, or a model's one-word choice that is not a file's name."""
    if isinstance(value, int | float):
        return True
    return key.startswith("model.") and key != "model.glove" and isinstance(value, str) and value.isalnum()


def _configured_mode() -> Any:
    """The mode in W&B's own settings files and variables, but offline with no login to the server that they name."""
    import wandb
    from wandb.sdk.lib.wbauth import read_netrc_auth  # `wandb.login` would tell too, but it may prompt or connect

    settings = wandb.setup(wandb.Settings(silent=True)).settings
    if settings.mode != "online":
        return settings.mode
    is_logged_in = settings.api_key or settings.identity_token_file or read_netrc_auth(host=settings.base_url)
    return "online" if is_logged_in else "offline"


@contextmanager
def _no_error_reports() -> Iterator[None]:
    """W&B's error reports would send exception messages. It has no setting for them, only this variable."""
    before = os.environ.get(_ERROR_REPORTING)
    os.environ[_ERROR_REPORTING] = "false"
    try:
        yield
    finally:
        if before is None:
            del os.environ[_ERROR_REPORTING]
        else:
            os.environ[_ERROR_REPORTING] = before


def _numbers(figures: Mapping[str, Any], prefix: str = "") -> dict[str, float]:
    """The figures in one flat mapping, without those that are keyed by a class's name."""
    flat = {}
    for key, value in figures.items():
        if isinstance(value, int | float):
            flat[prefix + key] = value
        elif isinstance(value, dict) and key != "per_class":
            flat |= _numbers(value, f"{prefix}{key}/")
    return flat
