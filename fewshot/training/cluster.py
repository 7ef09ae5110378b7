"""Tells Lightning who has started the ranks, since its own guess is wrong for most ways of using Slurm."""

import os

from pytorch_lightning.plugins.environments import (
    ClusterEnvironment,
    LightningEnvironment,
    SLURMEnvironment,
    TorchElasticEnvironment,
)

from fewshot.training import ranks


class SlurmStep(SLURMEnvironment):
    """The tasks of one `srun`. Lightning describes the whole allocation, of which a step may use only a part."""

    @property
    def main_address(self) -> str:
        """The node of task 0."""
        nodes = os.environ.get("SLURM_STEP_NODELIST")
        if nodes and "MASTER_ADDR" not in os.environ:
            return self.resolve_root_node_address(nodes)
        return super().main_address

    @property
    def main_port(self) -> int:
        """One that differs between neighbouring jobs, and between the steps that a job runs side by side."""
        job, step = int(os.environ.get("SLURM_JOB_ID", 0)), int(os.environ.get("SLURM_STEP_ID", 0))
        default = 15_000 + (job + 101 * step) % 10_000
        return int(os.environ.get("MASTER_PORT", default))

    def world_size(self) -> int:
        """The step's tasks."""
        return ranks.slurm_tasks()

    def global_rank(self) -> int:
        """This task's number in the step."""
        return int(os.environ.get("SLURM_PROCID", 0))

    def local_rank(self) -> int:
        """Its number on its node."""
        return int(os.environ.get("SLURM_LOCALID", self.global_rank()))

    def node_rank(self) -> int:
        """Its node's number."""
        return int(os.environ.get("SLURM_NODEID", 0))

    def validate_settings(self, num_devices: int, num_nodes: int) -> None:
        """`checks.py` has compared them with the step."""

    @staticmethod
    def _validate_srun_variables() -> None:
        """Lightning insists on `--ntasks-per-node`, though `-n` starts the same tasks."""


def cluster_environment() -> ClusterEnvironment:
    """The Trainer's plugin for this process."""
    if ranks.slurm_tasks():
        return SlurmStep()
    return TorchElasticEnvironment() if ranks.scheduled() else LightningEnvironment()
