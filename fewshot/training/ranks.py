"""This process's place among the ranks of a job."""

import os


def scheduled() -> int:
    """How many ranks Slurm or torchrun has started for this job; 0 if that is left to us."""
    if "TORCHELASTIC_RUN_ID" in os.environ:
        return int(os.environ["WORLD_SIZE"])
    tasks = int(os.environ.get("SLURM_STEP_NUM_TASKS", 1))
    return tasks if tasks > 1 else 0


def is_first() -> bool:
    keys = ("RANK", "SLURM_PROCID") if scheduled() else ("LOCAL_RANK", "NODE_RANK")
    return not any(int(os.environ.get(key, 0)) for key in keys)
