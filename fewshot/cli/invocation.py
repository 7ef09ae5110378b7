"""One run of a command: from each job's Hydra config to the function that does the work."""

import uuid
from pathlib import Path
from typing import Any

from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from hydra.utils import get_method
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import MissingMandatoryValue, OmegaConfBaseException

from fewshot.config.presets import make_importable, presets
from fewshot.console import Console, explain
from fewshot.context import JobContext
from fewshot.encoders.cache import MemoryStore
from fewshot.errors import FewshotError
from fewshot.training import ranks

# Each takes the config as plain values, and a JobContext. They are imported only when they run.
COMMANDS = {
    "train": "fewshot.experiments.train.train",
    "evaluate": "fewshot.experiments.evaluate.evaluate",
    "predict": "fewshot.inference.predict.predict",
    "redact": "fewshot.inference.redact.redact",
}


class Invocation:
    """What the jobs of one command share. A launcher's workers each get a copy."""

    def __init__(self) -> None:
        self.id = uuid.uuid4().hex
        self.console = Console()
        self.memory = MemoryStore()
        self._in_worker = False

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_in_worker": True}  # only a launcher ever pickles it

    def run_job(self, config: DictConfig) -> None:
        """Hydra's task function."""
        try:
            self._run_job(config)
        except Exception as error:
            if self._in_worker:
                raise  # it travels back to the launcher
            self.report(error)  # else Hydra would add a line of its own

    def report(self, error: Exception) -> None:
        """Tell the user in one line."""
        self.console.error(_config_mistake(error) or explain(error))

    def _run_job(self, config: DictConfig) -> None:
        hydra = HydraConfig.get()
        command = str(hydra.job.config_name)
        context = JobContext(
            folder=Path(hydra.runtime.output_dir),
            sweep=Path(str(hydra.sweep.dir)) if hydra.mode == RunMode.MULTIRUN else None,
            command_id=self.id,
            in_worker=self._in_worker,
            config_dirs=tuple(
                source.path for source in hydra.runtime.config_sources if source.provider == "command-line"
            ),
            typed_keys=tuple(override.lstrip("+").partition("=")[0] for override in hydra.overrides.task),
            console=self.console,
            memory=self.memory,
        )
        make_importable(context.config_dirs)
        values: Any = OmegaConf.to_container(config, resolve=True, throw_on_missing=True)
        if "plm" in hydra.runtime.choices:
            values["plm"] = _without_preset_values(values["plm"], hydra.runtime.choices["plm"], context.typed_keys)
        if command != "train":
            with self.console.collecting_notes():
                get_method(COMMANDS[command])(values, context)
            return
        if context.sweep and not self._in_worker and ranks.scheduled():  # each rank would sweep at its own pace
            raise FewshotError("A sweep cannot run under torchrun, or as several tasks; give srun --ntasks=1.")
        get_method(COMMANDS[command])(values, context)


def _without_preset_values(plm: dict[str, Any], preset_name: str, typed_keys: tuple[str, ...]) -> dict[str, Any]:
    """A preset's casing and prefix belong to its checkpoint, and must not outlive it when `plm.name` is changed.

    They are found again by the checkpoint's name.
    """
    preset = presets("plm").get(preset_name, {})
    return {
        key: value
        for key, value in plm.items()
        if key == "name" or f"plm.{key}" in typed_keys or value != preset.get(key)
    }


def _config_mistake(error: Exception) -> str | None:
    """Hydra's own message, cut to one line."""
    if isinstance(error, MissingMandatoryValue):
        return f"{error.full_key}= is required."
    if not isinstance(error, HydraException | OmegaConfBaseException):
        return None
    first_line = str(error).splitlines()[0]
    if options := getattr(error, "options", None):
        return f"{first_line.partition(': ')[2]}; choose from {', '.join(options)}."
    if first_line.startswith("Ambiguous value"):
        return f"{first_line}; add -m to run one job for each value."
    return " ".join(str(error).partition("To append")[0].splitlines()[:2])
