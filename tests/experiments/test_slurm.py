"""Slurm's variables are set by hand, as srun(1) and salloc(1) list them. The tasks are real, and meet on loopback."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from fewshot.training import ranks
from fewshot.training.cluster import SlurmStep

DDP = ["trainer=ddp", "device=cpu"]


def allocation(tasks, name="interactive"):
    """What salloc gives its shell."""
    return {
        "SLURM_JOB_ID": "4711",
        "SLURM_JOB_NAME": name,
        "SLURM_NTASKS": str(tasks),
        "SLURM_NNODES": "1",
        "SLURM_NODELIST": "127.0.0.1",
    }


def task(rank, tasks, name="fewshot"):
    """What srun gives a task. Inside an allocation, the job keeps its name."""
    return allocation(tasks, name) | {
        "SLURM_STEP_ID": "0",
        "SLURM_STEP_NUM_TASKS": str(tasks),
        "SLURM_STEP_NUM_NODES": "1",
        "SLURM_STEP_TASKS_PER_NODE": str(tasks),
        "SLURM_STEP_NODELIST": "127.0.0.1",
        "SLURM_PROCID": str(rank),
        "SLURM_LOCALID": str(rank),
        "SLURM_NODEID": "0",
    }


PTY_SHELL = task(0, 4, "bash") | {"SLURM_PTY_PORT": "40000"}


@pytest.fixture
def slurm(monkeypatch):
    def set_variables(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return set_variables


@pytest.fixture
def job(files, plm):
    return ["train", "model=soe_snn", plm, *files.classes, "model.epochs=2", "model.dropout=0", "model.hidden=8"]


@pytest.fixture
def srun(tmp_path):
    """Starts the command once for each task's variables, and gives what each printed."""

    def run(arguments, tasks):
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = {"MASTER_PORT": str(unused.getsockname()[1])}
        # Each task learns its own process id, as it does from Slurm.
        line = ["sh", "-c", 'SLURM_TASK_PID=$$ exec "$@"', "sh", Path(sys.executable).with_name("fewshot"), *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "cwd": tmp_path}
        processes = [subprocess.Popen(line, env=os.environ | port | variables, **pipes) for variables in tasks]
        try:
            printed = [process.communicate(timeout=240)[0] for process in processes]
        finally:
            for process in processes:
                process.kill()
        assert [process.returncode for process in processes] == [0] * len(tasks), printed
        return printed

    return run


@pytest.mark.parametrize(
    "inherited",
    [{}, {"SLURM_JOB_NAME": "interactive", "SLURM_PTY_PORT": "40000", "SLURM_NNODES": "3"}],
    ids=["srun -n 2", "salloc then srun"],
)
def test_two_tasks_train_one_model(inherited, srun, here, job, tmp_path, weights):
    first, second = srun([*job, *DDP], [task(rank, 2) | inherited for rank in range(2)])
    here(*job, "hydra.run.dir=one")
    (folder,) = (tmp_path / "outputs").iterdir()
    torch.testing.assert_close(weights(folder), weights(tmp_path / "one"), rtol=0, atol=2e-4)
    assert "F1" in first
    assert second == ""


@pytest.mark.parametrize("shell", [PTY_SHELL, allocation(4)], ids=["srun --pty bash", "salloc"])
@pytest.mark.parametrize("arguments", [["hydra.run.dir=run"], ["-m", "seed=0", "hydra.sweep.dir=run"]])
def test_a_shell_runs_jobs_and_sweeps(shell, arguments, slurm, here, job, results):
    slurm(shell)
    here(*job, *arguments)
    assert len(results("run")) == 1


@pytest.mark.slow
def test_a_shell_starts_its_own_ranks(command, job, results):
    command(*job, *DDP, "hydra.run.dir=run", env=PTY_SHELL)
    assert len(results("run")) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Slurm runs on Linux")
@pytest.mark.parametrize(("on_terminal", "expected"), [(True, 0), (False, 4)], ids=["the shell", "a nested srun"])
def test_a_script_is_told_from_a_shell_by_its_input(on_terminal, expected, slurm):
    ends = os.openpty() if on_terminal else os.pipe()
    with subprocess.Popen(["sleep", "60"], stdin=ends[on_terminal]) as task_zero:
        slurm(PTY_SHELL | {"SLURM_TASK_PID": str(task_zero.pid)})
        found = ranks.scheduled()
        task_zero.kill()
    for end in ends:
        os.close(end)
    assert found == expected


@pytest.mark.parametrize(
    ("variables", "arguments", "remedy"),
    [
        (task(0, 4), [], "--ntasks=1"),
        (task(0, 4), ["-m"], "--ntasks=1"),
        (task(0, 4), DDP, "trainer.devices=4"),
        (task(0, 2) | {"SLURM_STEP_NUM_NODES": "2", "SLURM_STEP_TASKS_PER_NODE": "1(x2)"}, DDP, "trainer.num_nodes=2"),
        (
            task(0, 4) | {"SLURM_STEP_NUM_NODES": "2", "SLURM_STEP_TASKS_PER_NODE": "3,1"},
            [*DDP, "trainer.num_nodes=2"],
            "--ntasks-per-node=2",
        ),
    ],
)
def test_tasks_that_do_not_fit_the_job_are_told_the_flag(variables, arguments, remedy, slurm, here, job):
    slurm(variables)
    (line,) = here(*job, *arguments, fails=True).stderr.splitlines()
    assert remedy in line


def test_tasks_on_several_nodes_meet_at_the_first_of_their_step(slurm, monkeypatch):
    monkeypatch.delenv("MASTER_ADDR", raising=False)
    slurm(task(0, 2) | {"SLURM_NODELIST": "node[1-4]", "SLURM_STEP_NODELIST": "node[3-4]"})
    assert SlurmStep().main_address == "node3"
