"""The `fewshot` command, and the only user of hydra.main."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path

import hydra
from omegaconf import DictConfig, OmegaConf

from fewshot.cli.arguments import for_hydra, with_default_data
from fewshot.cli.help import USAGE, command_help
from fewshot.cli.invocation import COMMANDS, Invocation
from fewshot.cli.sweeps import SweepOutput, job_folder, watching
from fewshot.config.presets import CONF
from fewshot.errors import FewshotError
from fewshot.training import ranks


def main(command: str | None = None) -> None:
    """Run `command`, or else the one that the first argument names, and exit with its status."""
    arguments = sys.argv[1:]
    command = command or (arguments.pop(0) if arguments else "--help")
    os.umask(0o077)  # also for what Hydra, Lightning and W&B write
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a class's name may lie outside the console's code page
    os.environ["HYDRA_FULL_ERROR"] = "1"  # errors reach us unprinted
    # Importing torch and transformers makes millions of lasting objects, which the collector would sweep for a second.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)

    invocation = Invocation()
    output = SweepOutput(invocation.id)
    try:
        _dispatch(command, arguments, invocation, output)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        invocation.report(error)
    finally:
        output.tidy_up(failed=invocation.console.failed)
    sys.exit(int(invocation.console.failed))


def _dispatch(command: str, arguments: list[str], invocation: Invocation, output: SweepOutput) -> None:
    if command in ("-h", "--help") or (command == "report" and arguments in (["-h"], ["--help"])):
        print(USAGE)
    elif command == "report" and len(arguments) == 1:
        from fewshot.reporting.report import write_report

        with invocation.console.collecting_notes():
            print(f"Report: {write_report(Path(arguments[0]))}")
    elif command in COMMANDS:
        _run_hydra(command, arguments, invocation, output)
    else:
        raise FewshotError(f"Expected {', '.join(COMMANDS)} or `report SWEEP`; see fewshot --help.")


def _run_hydra(command: str, arguments: list[str], invocation: Invocation, output: SweepOutput) -> None:
    def run_job(config: DictConfig) -> None:
        invocation.run_job(config)

    OmegaConf.register_new_resolver("job_folder", job_folder, replace=True)
    OmegaConf.register_new_resolver("command_help", command_help, replace=True)
    sys.argv[1:] = for_hydra(with_default_data(arguments) if command == "train" else arguments)
    with watching(output):
        hydra.main(str(CONF), command, version_base="1.3")(run_job)()
    if command == "train" and ranks.is_first():
        output.finish(invocation.console)
