import re
import shutil
import subprocess

import pytest
from safetensors import safe_open

pytestmark = pytest.mark.slow
LAUNCHERS = {
    "joblib": ["hydra.launcher.n_jobs=2"],
    "submitit_local": [],
    "submitit_slurm": ["hydra.launcher.timeout_min=10", "hydra.launcher.array_parallelism=2"],
}


def has_slurm():
    try:
        return bool(shutil.which("sbatch") and subprocess.check_output(["sinfo", "-h"], timeout=5))
    except subprocess.SubprocessError:
        return False


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_workers_give_the_serial_table_and_encode_each_text_once(
    launcher, here, command, files, plm, tmp_path, results
):
    if launcher == "submitit_slurm" and not has_slurm():
        pytest.skip("There is no Slurm cluster.")
    sweep = ["train", "-m", "model=soe_snn", plm, *files.classes, "trainer.max_epochs=2", "shots=2,50,3"]
    serial = here(*sweep, "hydra.sweep.dir=serial", fails=True)
    spread = command(*sweep, "hydra.sweep.dir=s", f"hydra/launcher={launcher}", *LAUNCHERS[launcher], fails=True)
    # Submitit warns of a cluster that keeps no accounts, and keeps what each job says that it read in its logs.
    table, errors = (
        [line for line in told.splitlines() if not re.match("submitit WARNING|Slurm accounting|Read ", line)]
        for told in (spread.stdout, spread.stderr)
    )
    assert table[:-1] == [line for line in serial.stdout.splitlines()[:-1] if not line.startswith("Read ")]
    assert errors == serial.stderr.splitlines()
    assert len(results("s")) == 2
    for name, record in results("serial").items():
        assert results("s")[name]["digests"] == record["digests"]
        assert results("s")[name]["metrics"]["per_class"] == record["metrics"]["per_class"]
    keys = [key for path in tmp_path.glob("s/cache/*/*.safetensors") for key in safe_open(path, "pt").keys()]  # noqa: SIM118
    assert len(keys) == len(set(keys)) == 9 + 9  # the larger support, and the test set
    assert not [path for path in tmp_path.glob("s/**/*") if path.stat().st_mode & 0o077]
