"""A job on several devices runs in fresh processes, which are given that one job and nothing of the sweep.

Lightning would start the other ranks by running its own command again. Were that the sweep's command, they would
replay the whole sweep, and train on different jobs as soon as the first rank skipped a finished one.
"""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import distributed

from fewshot.config.commands import TrainConfig
from fewshot.console import Console, explain
from fewshot.context import JobContext
from fewshot.encoders.devices import job_device
from fewshot.errors import FewshotError
from fewshot.experiments.inputs import read_inputs
from fewshot.experiments.training_job import TrainingJob
from fewshot.storage import read_json, scratch_folder, write_json
from fewshot.training import ranks

_LOOPBACK = "127.0.0.1"


def run_ranks(config: TrainConfig, context: JobContext, count: int) -> None:
    """Start this machine's ranks and wait for them. The first to fail stops the others, and its error is raised."""
    environment = {"OMP_NUM_THREADS": str(max(1, torch.get_num_threads() // count))} | os.environ
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)  # with -P, a rank imports just what this process does
    job = {
        "config": config.model_dump(),
        "count": count,
        "sweep": context.sweep and str(context.sweep),
        "said": sorted(context.console.said),
    }
    with scratch_folder(context.folder) as scratch:
        write_json(scratch / "job.json", job)
        command = [sys.executable, "-P", "-m", __name__, str(scratch)]
        processes = [subprocess.Popen(command, env=environment | {"LOCAL_RANK": str(rank)}) for rank in range(count)]
        if not _all_succeed(processes):
            errors = sorted(scratch.glob("error-*.json"))
            raise FewshotError(read_json(errors[0]) if errors else "A rank was killed; the machine may lack memory.")


def run_as_slurm_task(job: TrainingJob, notes: Sequence[str]) -> None:
    """Run as one of the ranks that `srun` has started. Over several nodes, Lightning brings them together."""
    from fewshot.training.cluster import SlurmStep  # Lightning takes a second to import, and most jobs need none

    if job.config.trainer_keys.get("num_nodes", 1) == 1:
        step = SlurmStep()
        # The tasks may share no folder to meet in. Left to itself, the store would listen on every interface.
        listener = socket.create_server((_LOOPBACK, step.main_port)).detach() if ranks.is_first() else None
        store = distributed.TCPStore(
            _LOOPBACK, step.main_port, step.world_size(), is_master=ranks.is_first(), master_listen_fd=listener
        )
        _join_over_loopback(job.config, store, step.global_rank(), step.world_size())
    job.run(notes)
    if distributed.is_initialized():
        distributed.destroy_process_group()


def _all_succeed(processes: list[subprocess.Popen[bytes]]) -> bool:
    try:
        while True:
            statuses = [process.poll() for process in processes]
            if any(statuses) or None not in statuses:
                return not any(statuses)
            time.sleep(0.1)
    finally:
        for process in processes:
            process.kill()
            process.wait()


def _join_over_loopback(config: TrainConfig, store: distributed.Store, rank: int, count: int) -> None:
    """The ranks of one machine talk over loopback, so nothing listens on the network."""
    for library in ("GLOO", "NCCL"):
        os.environ.setdefault(f"{library}_SOCKET_IFNAME", socket.if_indextoname(1))
    on_cuda = job_device(config.device, config.trainer_keys) == "cuda"
    backend = "cpu:gloo,cuda:nccl" if on_cuda else "gloo"
    distributed.init_process_group(backend, store=store, rank=rank, world_size=count)


def _run_rank(scratch: Path) -> None:
    job = read_json(scratch / "job.json")
    config = TrainConfig.parse(job["config"])
    context = JobContext(scratch.parent, job["sweep"] and Path(job["sweep"]), console=Console(job["said"]))
    try:
        if config.trainer_keys.get("num_nodes", 1) == 1:
            store = distributed.FileStore(str(scratch / "store"), job["count"])
            _join_over_loopback(config, store, int(os.environ["LOCAL_RANK"]), job["count"])
        with context.console.collecting_notes(show=ranks.is_first()) as notes:
            TrainingJob(config, read_inputs(config.data), context).run(notes)
        distributed.destroy_process_group()
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        # Named by the time, since the earliest error is the cause of the others.
        write_json(scratch / f"error-{time.time_ns()}.json", explain(error))
        sys.exit(1)


if __name__ == "__main__":
    _run_rank(Path(sys.argv[1]))
