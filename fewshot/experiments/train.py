"""`fewshot train`: runs one job so that its failure is recorded, and costs no other job its result."""

from typing import Any

from fewshot.config.commands import TrainConfig
from fewshot.console import explain
from fewshot.context import JobContext
from fewshot.experiments.inputs import read_inputs
from fewshot.records import FAILURE, check_folder, finished_in, read_record
from fewshot.reporting.job_summary import summary
from fewshot.reporting.sweep_summary import UNFINISHED
from fewshot.storage import write_json
from fewshot.training import ranks


def train(values: dict[str, Any], context: JobContext) -> None:
    """`values` is Hydra's composed config."""
    if context.sweep:
        _run_in_sweep(values, context)
        return
    _run(values, context)
    if ranks.is_first():
        print(summary(read_record(context.folder)))


def _run_in_sweep(values: dict[str, Any], context: JobContext) -> None:
    folder = context.folder

    def note_failure(message: str) -> None:
        if ranks.is_first():
            names = {group: str(values[group]["name"] or "") for group in ("data", "model", "plm")}
            write_json(folder / FAILURE, names | {"error": message})

    note_failure(UNFINISHED)  # stays only if the process is killed
    try:
        _run(values, context)
    except Exception as error:
        message = explain(error)
        note_failure(message)
        if not (context.in_worker and ranks.is_first()):  # a worker's error is told once, at the sweep's end
            context.console.error(message)
        return
    if ranks.is_first():
        (folder / FAILURE).unlink(missing_ok=True)
        if not any(folder.iterdir()):  # its result was found in another folder
            folder.rmdir()


def _run(values: dict[str, Any], context: JobContext) -> None:
    config = TrainConfig.parse(values)
    with context.console.collecting_notes(show=ranks.is_first()) as notes:
        check_folder(context.folder)
        inputs = read_inputs(config.data)
        if ranks.is_first():
            context.console.inform(inputs.summary)
        # Imported only now, so that a mistyped file is refused without the wait for torch.
        from fewshot.experiments.launcher import run_as_slurm_task, run_ranks
        from fewshot.experiments.training_job import TrainingJob

        job = TrainingJob(config, inputs, context)
        uses_lightning = job.plan.spec.model_class.uses_lightning
        processes = _ranks_to_start(config) if config.trainer_keys or ranks.scheduled() else 0
        # A grown sweep may name the same job otherwise. Ranks that a scheduler started could disagree on finding it.
        look_elsewhere = bool(context.sweep) and not ranks.scheduled()
        if finished_in(context.folder, job.record, siblings=look_elsewhere):
            context.console.say_once("Finished jobs were found in the output folder, and are not run again.")
        elif uses_lightning and processes:
            run_ranks(config, context, processes)
        elif uses_lightning and ranks.slurm_tasks():
            run_as_slurm_task(job, notes)
        elif uses_lightning or ranks.is_first():
            job.run(notes)


def _ranks_to_start(config: TrainConfig) -> int:
    from fewshot.training.checks import ranks_to_start  # Lightning takes a second to import, and most jobs need none

    return ranks_to_start(config.trainer_keys, config.device)
