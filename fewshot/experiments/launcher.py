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
from typing import Any

import torch
from torch import distributed

from fewshot.errors import FewshotError
from fewshot.experiments import console
from fewshot.experiments.inputs import read_inputs
from fewshot.experiments.training_job import TrainingJob
from fewshot.storage import read_json, write_json


def run_ranks(config: dict[str, Any], folder: Path, count: int) -> None:
    """Start this machine's ranks and wait for them. The first to fail stops the others, and its error is raised."""
    shared = {"OMP_NUM_THREADS": str(max(1, torch.get_num_threads() // count))} | os.environ
    shared["PYTHONPATH"] = os.pathsep.join(sys.path)  # with -P, a rank imports just what this process does
    with TemporaryDirectory(prefix=".ranks-", dir=folder) as scratch:
        write_json(Path(scratch, "job.json"), {"config": config, "count": count, "said": sorted(console.said)})
        command = [sys.executable, "-P", "-m", __name__, scratch]
        ranks = [subprocess.Popen(command, env=shared | {"LOCAL_RANK": str(rank)}) for rank in range(count)]
        try:
            while None in (statuses := [rank.poll() for rank in ranks]) and not any(statuses):
                time.sleep(0.1)
        finally:
            for rank in ranks:
                rank.kill()
                rank.wait()
        if any(statuses):
            errors = sorted(Path(scratch).glob("error-*.json"))
            raise FewshotError(read_json(errors[0]) if errors else "A rank was killed; the machine may lack memory.")


def _meet(scratch: Path, count: int) -> None:
    """On one machine the ranks meet in a file and talk over loopback, so nothing listens on the network."""
    for library in ("GLOO", "NCCL"):
        os.environ.setdefault(f"{library}_SOCKET_IFNAME", socket.if_indextoname(1))
    backend = "cpu:gloo,cuda:nccl" if torch.cuda.is_available() else "gloo"
    store = distributed.FileStore(str(scratch / "store"), count)
    distributed.init_process_group(backend, store=store, rank=int(os.environ["LOCAL_RANK"]), world_size=count)


def _run_rank(scratch: Path) -> None:
    job = read_json(scratch / "job.json")
    config = job["config"]
    console.said.update(job["said"])
    try:
        if (config["trainer"].get("num_nodes") or 1) == 1:
            _meet(scratch, job["count"])
        with console.noting() as notes:
            TrainingJob(config, read_inputs(config["data"]), scratch.parent).run(notes)
        distributed.destroy_process_group()
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        # Named by the time, since the earliest error is the cause of the others.
        write_json(scratch / f"error-{time.time_ns()}.json", console.explain(error))
        sys.exit(1)


if __name__ == "__main__":
    _run_rank(Path(sys.argv[1]))
