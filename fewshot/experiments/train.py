"""`fewshot train`: runs one job so that its failure is recorded, and costs no other job its result."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from fewshot.config.commands import TrainConfig
from fewshot.console import explain
from fewshot.context import JobContext
from fewshot.experiments.inputs import read_inputs
from fewshot.experiments.job_folder import check_folder, is_finished
from fewshot.locks import is_locked, locked
from fewshot.records import FAILURE, JOB_LOCK, UNFINISHED, read_record, write_failure
from fewshot.reporting.job_summary import summary
from fewshot.storage import remove_abandoned_drafts
from fewshot.training import ranks


def train(values: dict[str, Any], context: JobContext) -> None:
    """`values` is Hydra's composed config."""
    if context.sweep:
        _run_in_sweep(values, context)
        return
    with _holding_folder(context):
        _run(values, context)
        if ranks.is_first():
            print(summary(read_record(context.folder)))


@contextmanager
def _holding_folder(context: JobContext) -> Iterator[None]:
    """One command at a time runs a job. Another waits, and then finds it finished."""
    if not ranks.is_first():
        yield
        return
    lock = context.folder / JOB_LOCK
    if is_locked(lock):
        print(f"Waiting for another command, which is running {context.folder}", flush=True)
    with locked(lock):
        remove_abandoned_drafts(context.folder)
        yield


def _run_in_sweep(values: dict[str, Any], context: JobContext) -> None:
    with _holding_folder(context):
        try:
            _run(values, context)
        except Exception as error:
            message = explain(error)
            if not (context.in_worker and ranks.is_first()):  # a worker's error is told once, at the sweep's end
                context.console.error(message)
            _note_failure(values, context, message)
            return
        if ranks.is_first():
            (context.folder / FAILURE).unlink(missing_ok=True)
    if ranks.is_first():
        with suppress(OSError):  # it is empty only if its result was found in another folder
            context.folder.rmdir()


def _note_failure(values: dict[str, Any], context: JobContext, message: str) -> None:
    if context.sweep and ranks.is_first():
        names = {group: str(values[group]["name"] or "") for group in ("data", "model", "plm")}
        write_failure(context.folder, names, message, context.command_id)


def _run(values: dict[str, Any], context: JobContext) -> None:
    config = TrainConfig.parse(values)
    with context.console.collecting_notes(show=ranks.is_first()) as notes:
        inputs = read_inputs(config.data, needs_examples=config.named_classes is None)
        if ranks.is_first():
            context.console.inform(inputs.summary)
        # Imported only now, so that a mistyped file is refused without the wait for torch.
        from fewshot.experiments.launcher import run_as_slurm_task, run_ranks
        from fewshot.experiments.training_job import TrainingJob

        job = TrainingJob(config, inputs, context)
        uses_lightning = job.plan.spec.model_class.uses_lightning
        processes = _ranks_to_start(config) if config.trainer_keys or ranks.scheduled() else 0
        # A grown sweep may name the same job otherwise. Ranks that a scheduler started could disagree on finding it.
        look_beside = bool(context.sweep) and not ranks.scheduled()
        if is_finished(context.folder, job.record, look_beside=look_beside):
            context.console.say_once("Finished jobs were found in the output folder, and are not run again.")
            return
        check_folder(context.folder)
        # Only now, since the note hides the job's record from any other sweep's table.
        _note_failure(values, context, UNFINISHED)  # stays only if the process is killed
        if uses_lightning and processes:
            run_ranks(config, context, processes)
        elif uses_lightning and ranks.slurm_tasks():
            run_as_slurm_task(job, notes)
        elif uses_lightning or ranks.is_first():
            job.run(notes)


def _ranks_to_start(config: TrainConfig) -> int:
    from fewshot.training.checks import ranks_to_start  # Lightning takes a second to import, and most jobs need none

    return ranks_to_start(config.trainer_keys, config.device)
