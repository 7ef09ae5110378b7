"""Runs one training job so that its failure is recorded, and costs no other job its result."""

from pathlib import Path
from typing import Any

from fewshot.cli.sweeps import Sweep
from fewshot.experiments.console import complain, explain, noting, say_once
from fewshot.experiments.inputs import read_inputs
from fewshot.records import FAILURE, check_folder, finished_in, read_record
from fewshot.reporting.job_summary import summary
from fewshot.reporting.sweep_summary import UNFINISHED
from fewshot.storage import write_json
from fewshot.training import ranks


def train(config: dict[str, Any], folder: Path) -> None:
    if config["sweep"]:
        _run_in_sweep(config, folder)
    else:
        _run(config, folder)
        if ranks.is_first():
            print(summary(read_record(folder)))


def _run_in_sweep(config: dict[str, Any], folder: Path) -> None:
    def note_failure(message: str) -> None:
        if ranks.is_first():
            about = {key: str(config[key]["name"] or "") for key in ("data", "model", "plm")}
            write_json(folder / FAILURE, about | {"error": message})

    note_failure(UNFINISHED)  # stays only if the process is killed
    try:
        _run(config, folder)
    except Exception as error:
        note_failure(message := explain(error))
        if Sweep.folder or not ranks.is_first():  # a worker's error is told once, at the sweep's end
            complain(message)
    else:
        if ranks.is_first():
            (folder / FAILURE).unlink(missing_ok=True)
            if not any(folder.iterdir()):  # its result was found in another folder
                folder.rmdir()


def _run(config: dict[str, Any], folder: Path) -> None:
    with noting() as notes:
        check_folder(folder)
        inputs = read_inputs(config["data"])
        # Imported only now, so that a mistyped file is refused without the wait for torch.
        from fewshot.experiments.launcher import run_ranks
        from fewshot.experiments.training_job import TrainingJob
        from fewshot.training.modules import Trained
        from fewshot.training.trainer import ranks_to_start

        job = TrainingJob(config, inputs, folder)
        count, trained = ranks_to_start(config), issubclass(job.recipe.kind, Trained)
        # A grown sweep may name the same job otherwise. Ranks that a scheduler started could disagree on finding it.
        elsewhere = config["sweep"] and not ranks.scheduled()
        if finished_in(folder, job.record, siblings=bool(elsewhere)):
            say_once("Finished jobs were found in the output folder, and are not run again.")
        elif trained and count:
            run_ranks(config, folder, count)
        elif trained or ranks.is_first():
            job.run(notes)
