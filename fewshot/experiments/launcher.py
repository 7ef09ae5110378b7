"""A job on several devices runs in fresh processes, which are given that one job and nothing of the sweep.

Lightning would start the other ranks by running its own command again. Were that the sweep's command, they would
replay the whole sweep, and train on different jobs as soon as the first rank skipped a finished one.
"""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import distributed

from fewshot.config.commands import TrainConfig
from fewshot.console import Console, explain
from fewshot.context import JobContext
from fewshot.errors import FewshotError
from fewshot.experiments.inputs import read_inputs
from fewshot.experiments.training_job import TrainingJob
from fewshot.storage import read_json, write_json
from fewshot.training import ranks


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
    with TemporaryDirectory(prefix=".ranks-", dir=context.folder) as scratch:
        write_json(Path(scratch, "job.json"), job)
        command = [sys.executable, "-P", "-m", __name__, scratch]
        processes = [subprocess.Popen(command, env=environment | {"LOCAL_RANK": str(rank)}) for rank in range(count)]
        if not _all_succeed(processes):
            errors = sorted(Path(scratch).glob("error-*.json"))
            raise FewshotError(read_json(errors[0]) if errors else "A rank was killed; the machine may lack memory.")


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


def _join_process_group(scratch: Path, count: int) -> None:
    """On one machine the ranks meet in a file and talk over loopback, so nothing listens on the network."""
    for library in ("GLOO", "NCCL"):
        os.environ.setdefault(f"{library}_SOCKET_IFNAME", socket.if_indextoname(1))
    backend = "cpu:gloo,cuda:nccl" if torch.cuda.is_available() else "gloo"
    store = distributed.FileStore(str(scratch / "store"), count)
    distributed.init_process_group(backend, store=store, rank=int(os.environ["LOCAL_RANK"]), world_size=count)


def _run_rank(scratch: Path) -> None:
    job = read_json(scratch / "job.json")
    config = TrainConfig.parse(job["config"])
    context = JobContext(scratch.parent, job["sweep"] and Path(job["sweep"]), console=Console(job["said"]))
    try:
        if config.trainer_keys.get("num_nodes", 1) == 1:
            _join_process_group(scratch, job["count"])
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
