"""This process's place among the ranks of a job."""

import os
from pathlib import Path


def scheduled() -> int:
    """How many ranks Slurm or torchrun has started for this job; 0 if that is left to us."""
    if "TORCHELASTIC_RUN_ID" in os.environ:
        return int(os.environ["WORLD_SIZE"])
    return slurm_tasks()


def slurm_tasks() -> int:
    """How many tasks `srun` has started on this command; 0 if it runs once, or if torchrun stands in between."""
    # SLURM_NTASKS will not do: sbatch and salloc set it too, and run their script or shell just once.
    tasks = int(os.environ.get("SLURM_STEP_NUM_TASKS", 1))
    if tasks == 1 or "TORCHELASTIC_RUN_ID" in os.environ or _typed_in_slurm_shell():
        return 0
    return tasks


def is_first() -> bool:
    """Whether this is global rank 0, which alone predicts, writes and speaks."""
    if slurm_tasks():
        variables = ["SLURM_PROCID"]
    elif scheduled():
        variables = ["RANK"]
    else:
        variables = ["LOCAL_RANK", "NODE_RANK"]
    return not any(int(os.environ.get(variable, 0)) for variable in variables)


def _typed_in_slurm_shell() -> bool:
    """Under `srun -n 4 --pty bash` only task 0 has a terminal; the other shells end at once, and run nothing.

    The job's name cannot tell, though Lightning goes by it: the tasks of an `srun` inside `salloc` have the same.
    """
    if "SLURM_PTY_PORT" not in os.environ or int(os.environ.get("SLURM_PROCID", 0)) > 0:
        return False
    # An `srun` that is typed in such a shell hands the variable on. Its task is this very process, or a script whose
    # input is a pipe from Slurm and not the terminal.
    task_pid = os.environ.get("SLURM_TASK_PID")
    return task_pid != str(os.getpid()) and not Path(f"/proc/{task_pid}/fd/0").is_fifo()
