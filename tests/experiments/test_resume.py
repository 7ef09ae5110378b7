import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import torch

from fewshot.training.base import ShardedModule


@pytest.fixture
def sweep(files, plm):
    return ["train", "-m", plm, *files.classes, "hydra.sweep.dir=s"]


def test_finished_jobs_are_skipped_and_a_grown_sweep_finds_them(here, sweep, ages, tmp_path):
    table = here(*sweep, "model=pt_snn", "shots=2").stdout
    first = ages("s")
    again = here(*sweep, "model=pt_snn", "shots=2")
    assert (ages("s"), again.stdout) == (first, table)
    assert "not run again" in again.stderr
    here(*sweep, "model=pt_snn", "shots=1,2", "seed=0,1")  # which gives the first job another name
    assert ages("s").items() > first.items()
    assert len(ages("s")) == len(list(tmp_path.glob("s/data_*"))) == 4


def test_one_experiment_never_counts_as_two_seeds(here, sweep):
    assert "±" not in here(*sweep, "model=pt_snn", "copy_encoder=false,true").stdout
    table = here(*sweep, "model=pt_snn", "plm.limit=32").stdout
    assert "±" not in table
    assert "plm.limit=32" in table


def test_nor_does_a_job_with_one_more_of_the_trainers_keys(here, sweep):
    here(*sweep, "model=soe_snn", "trainer.max_epochs=1")
    assert "±" not in here(*sweep, "model=soe_snn", "trainer.max_epochs=1", "trainer.gradient_clip_val=0.1").stdout


def test_a_changed_config_or_file_is_never_reused(here, files, plm, ages, tmp_path):
    job, seen = ["train", "model=pt_snn", plm, *files.classes, "hydra.run.dir=run"], set()

    def runs(*changes):
        here(*job, *changes)
        before = len(seen)
        seen.add(ages("run")["run"])
        return len(seen) > before

    assert runs()
    assert not runs()
    assert runs("model.aggregate=max")
    assert runs("seed=1")
    assert runs()
    for name in ("train.csv", "test.csv"):
        (tmp_path / name).write_bytes((tmp_path / name).read_bytes().replace(b" the ", b" a ", 1))
        assert runs()
        assert not runs()


def test_a_failed_job_costs_no_other_its_result(here, sweep, results):
    done = here(*sweep, "model=pt_snn", "shots=1,50,2", fails=True)
    assert sorted(record["shots"] for record in results("s").values()) == [1, 2]
    assert "FAILED: data_files-model_pt_snn-shots_50" in done.stdout
    assert ["Too few examples" in line for line in done.stderr.splitlines()] == [True, False]
    assert "1 of 3 jobs failed" in done.stderr
    assert "FAILED" not in here(*sweep, "model=pt_snn", "shots=1,2").stdout


def test_a_running_job_reads_as_unfinished(here, sweep, tmp_path, monkeypatch):
    from fewshot.experiments.training_job import TrainingJob
    from fewshot.reporting.report import write_report

    seen, run = [], TrainingJob.run

    def watched(job, notes):
        seen.append(write_report(tmp_path / "s").with_name("summary.csv").read_text(encoding="utf-8"))
        run(job, notes)

    monkeypatch.setattr(TrainingJob, "run", watched)
    table = here(*sweep, "model=pt_snn", "shots=50,1", fails=True).stdout
    (during,) = seen
    assert "unfinished: data_files-model_pt_snn-shots_1" in during
    assert "unfinished" not in table
    assert "FAILED: data_files-model_pt_snn-shots_50" in during
    assert during.count("FAILED") == 1


def test_a_rerun_keeps_the_users_files(here, sweep, tmp_path):
    here(*sweep, "model=pt_snn")
    (job,) = tmp_path.glob("s/data_*")
    hers = [job / "notes.txt", job / "resume-mine.ckpt", tmp_path / "s/mine/failure.json", tmp_path / "s/report/a.txt"]
    for path in hers:
        path.parent.mkdir(exist_ok=True)
        path.write_text("[]")
    (tmp_path / "test.csv").write_bytes((tmp_path / "test.csv").read_bytes().replace(b" the ", b" a ", 1))
    here(*sweep, "model=pt_snn")
    assert [path.read_text() for path in hers] == ["[]"] * 4


@pytest.mark.parametrize("name", ["result.json", "predictions.jsonl", "map.json", "model/mine.txt"])
def test_a_job_refuses_to_replace_what_is_not_a_jobs(name, here, files, plm, tmp_path):
    (hers := tmp_path / "run" / name).parent.mkdir(parents=True)
    hers.write_text("{}")
    here("train", "model=pt_snn", plm, *files.classes, "hydra.run.dir=run", fails=True)
    assert [path for path in tmp_path.glob("run/**/*") if path.is_file()] == [hers]
    assert hers.read_text() == "{}"


@pytest.mark.parametrize("model", ["source_bert", "source_bilstm"])  # the second has dropout
def test_a_stopped_source_stage_goes_on_from_its_last_epoch(model, here, files, plm, weights, tmp_path, monkeypatch):
    job = ["train", f"model={model}", *files.spans, "model.epochs=3", "model.batch_size=8"]
    job += [plm, "model.lr=0.001"] if model == "source_bert" else []
    here(*job, "hydra.run.dir=unbroken")
    epochs, step = [], ShardedModule.training_step

    def stopping(model, batch, index):
        epochs.append(model.current_epoch)
        if epochs.count(1) == 2 and 2 not in epochs:
            os.kill(os.getpid(), signal.SIGTERM)
        return step(model, batch, index)

    monkeypatch.setattr(ShardedModule, "training_step", stopping)
    handler = signal.getsignal(signal.SIGTERM)
    assert here(*job, "hydra.run.dir=broken", fails=True).returncode == 128 + signal.SIGTERM
    signal.signal(signal.SIGTERM, handler)
    assert [path.suffix for path in (tmp_path / "broken").iterdir()] == [".ckpt"]
    here(*job, "hydra.run.dir=broken")
    assert epochs == [0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2]
    torch.testing.assert_close(weights(tmp_path / "broken"), weights(tmp_path / "unbroken"), rtol=0, atol=0)
    assert {path.name for path in tmp_path.glob("broken/[!.]*")} == {"model", "predictions.jsonl", "result.json"}


@pytest.mark.slow
def test_a_killed_sweep_ends_with_the_table_of_an_unbroken_one(here, sweep, ages, tmp_path):
    sweep = [*sweep[:-1], "model=pt_snn,soe_snn", "shots=2", "seed=0,1,2", "trainer.max_epochs=3"]
    line = [Path(sys.executable).with_name("fewshot"), *sweep, "hydra.sweep.dir=killed"]
    with subprocess.Popen(line, cwd=tmp_path) as process:
        while process.poll() is None and not list(tmp_path.glob("killed/*soe_snn*/result.json")):
            time.sleep(0.01)
        process.kill()
    before = ages("killed")
    assert process.returncode == -signal.SIGKILL
    assert 3 < len(before) < 6
    tables = [here(*sweep, f"hydra.sweep.dir={name}").stdout.splitlines()[:-1] for name in ("killed", "unbroken")]
    assert tables[0] == tables[1]
    assert ages("killed").items() > before.items()
