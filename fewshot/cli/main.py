"""The command line, and the only user of hydra.main. Nothing here imports torch."""

import atexit
import gc
import os
import sys
from pathlib import Path
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from hydra.utils import get_method
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import MissingMandatoryValue, OmegaConfBaseException

from fewshot.cli.arguments import for_hydra
from fewshot.cli.sweeps import Sweep, finish_sweep, job_folder, tidy_up
from fewshot.config.presets import CONF
from fewshot.errors import FewshotError
from fewshot.experiments.console import complain, explain, has_complained, noting
from fewshot.training import ranks

USAGE = """\
usage: fewshot COMMAND [key=value ...]

  train     [-m] model=probe data=files data.train=labelled.csv [data.test=...] [shots=4,8,16]
  evaluate  checkpoint=RUN/model data.test=held_out.csv
  predict   checkpoint=RUN/model input=notes.csv output=labels.csv
  redact    checkpoint=RUN/model input=notes/ output=clean/
  report    SWEEP

`fewshot COMMAND --help` lists a command's keys."""

# Each takes the config as plain values, and the job's folder.
_COMMANDS = {
    "train": "fewshot.experiments.train.train",
    "evaluate": "fewshot.experiments.evaluate.evaluate",
    "predict": "fewshot.inference.predict.predict",
    "redact": "fewshot.inference.redact.redact",
}

OmegaConf.register_new_resolver("job_folder", job_folder, replace=True)


def main(command: str | None = None) -> None:
    arguments = sys.argv[1:]
    command = command or (arguments.pop(0) if arguments else "--help")
    os.umask(0o077)  # also for what Hydra, Lightning and W&B write
    os.environ["HYDRA_FULL_ERROR"] = "1"  # errors reach us unprinted
    # Importing torch and transformers makes millions of lasting objects, which the collector would sweep for a second.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        _dispatch(command, arguments)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        complain(_config_mistake(error) or explain(error))
    finally:
        tidy_up(failed=has_complained())
    sys.exit(int(has_complained()))


def _dispatch(command: str, arguments: list[str]) -> None:
    if command in ("-h", "--help") or (command == "report" and arguments in (["-h"], ["--help"])):
        print(USAGE)
    elif command == "report" and len(arguments) == 1:
        from fewshot.reporting.report import write_report

        print(f"Report: {write_report(Path(arguments[0]))}")
    elif command in _COMMANDS:
        sys.argv[1:] = for_hydra(arguments)
        hydra.main(str(CONF), command, version_base="1.3")(run_job)()
        if command == "train" and Sweep.folder and ranks.is_first():
            finish_sweep(Sweep.folder)
    else:
        raise FewshotError("Expected train, evaluate, predict, redact or `report SWEEP`; see fewshot --help.")


def run_job(config: DictConfig) -> None:
    """Runs in this process or, under a launcher, in a worker."""
    try:
        _run_job(config)
    except Exception as error:
        if HydraConfig.get().mode == RunMode.MULTIRUN and not Sweep.folder:
            raise  # a worker's error travels back to the launcher
        complain(_config_mistake(error) or explain(error))  # else Hydra would add a line of its own


def _run_job(config: DictConfig) -> None:
    about = HydraConfig.get()
    values: Any = OmegaConf.to_container(config, resolve=True, throw_on_missing=True)
    values["sweep"] = str(about.sweep.dir) if about.mode == RunMode.MULTIRUN else None
    command, folder = str(about.job.config_name), Path(about.runtime.output_dir)
    if command != "train":
        with noting():
            get_method(_COMMANDS[command])(values, folder)
        return
    if Sweep.folder and ranks.scheduled():  # each rank would go through the sweep at its own pace
        raise FewshotError("A sweep cannot run under torchrun or srun; use trainer=ddp, or a launcher, on its own.")
    values["plm_preset"] = about.runtime.choices["plm"]
    values["typed"] = [override.lstrip("+").partition("=")[0] for override in about.overrides.task]
    values["cache"] = values["cache"] or (values["sweep"] and str(Path(values["sweep"], "cache")))
    get_method(_COMMANDS[command])(values, folder)


def _config_mistake(error: Exception) -> str | None:
    if isinstance(error, MissingMandatoryValue):
        return f"{error.full_key}= is required."
    if not isinstance(error, HydraException | OmegaConfBaseException):
        return None
    if options := getattr(error, "options", None):
        return f"{str(error).splitlines()[0].partition(': ')[2]}; choose from {', '.join(options)}."
    if str(error).startswith("Ambiguous value"):
        return f"{str(error).splitlines()[0]}; add -m to run one job for each value."
    return " ".join(str(error).partition("To append")[0].splitlines()[:2])
