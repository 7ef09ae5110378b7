"""What a job replaces in its folder, and how commands share one."""

import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from fewshot import FewshotError, load
from fewshot.locks import locked
from fewshot.records import JOB_LOCK, UNFINISHED, read_failure, read_sweep, write_failure

NAMES = {"data": "files", "model": "probe", "plm": ""}


@pytest.fixture
def job(files, plm):
    return ["train", "model=pt_snn", plm, *files.classes, "hydra.run.dir=run"]


@pytest.fixture
def sweep(files, plm):
    return ["train", "-m", "model=pt_snn", plm, *files.classes, "hydra.sweep.dir=s"]


def test_a_job_whose_model_was_removed_trains_again(here, job, tmp_path):
    here(*job)
    shutil.rmtree(tmp_path / "run/model")
    here(*job)
    assert len(load(tmp_path / "run").classes_) == 3


@pytest.mark.parametrize("name", ["weights.safetensors", "model.json"])
def test_a_job_whose_model_is_damaged_trains_again(here, job, tmp_path, name):
    here(*job)
    (tmp_path / "run/model" / name).write_bytes(b"cut")
    here(*job)
    assert len(load(tmp_path / "run").classes_) == 3
    assert (tmp_path / "run/model.1" / name).read_bytes() == b"cut"


def test_a_job_that_saves_no_model_is_finished_and_leaves_no_earlier_one(here, files, plm, tmp_path):
    job = ["train", plm, *files.spans, "hydra.run.dir=run"]
    here(*job, "model=nnshot")
    here(*job, "model=protonet_pd")
    assert not list(tmp_path.glob("run/model*"))
    assert "not run again" in here(*job, "model=protonet_pd").stderr


@pytest.mark.parametrize("name", ["result.json", "predictions.jsonl", "map.json", "model/model.json", "model/card.md"])
def test_an_edited_job_is_not_replaced(here, files, plm, tmp_path, name):
    job = ["train", "model=nnshot", plm, *files.spans, "map=true" if name == "map.json" else "map=false"]
    here(*job, "hydra.run.dir=run")
    with (tmp_path / "run" / name).open("a") as file:
        file.write("\n")
    assert "was changed" in here(*job, "seed=1", "hydra.run.dir=run", fails=True).stderr


def test_a_killed_jobs_vectors_are_removed(here, job, tmp_path):
    here(*job)
    (tmp_path / "run/.unfinished-abcd1234/vectors").mkdir(parents=True)
    here(*job)
    assert not list(tmp_path.glob("run/.unfinished-*"))


def test_the_lock_tells_a_running_job_from_a_killed_one(tmp_path):
    write_failure(tmp_path, NAMES, UNFINISHED, "other")
    with locked(tmp_path / JOB_LOCK):
        assert "still running" in read_failure(tmp_path)["error"]
    (tmp_path / JOB_LOCK).touch()  # as a kill leaves it
    assert "was stopped before" in read_failure(tmp_path)["error"]


@pytest.mark.parametrize("error", [UNFINISHED, "Too few examples."])
def test_a_live_sweeps_note_is_neither_removed_nor_our_failure(here, sweep, tmp_path, error):
    write_failure(tmp_path / "s/theirs", NAMES, error, "other")
    with locked(tmp_path / "s/.sweep-other"):
        here(*sweep)
    assert read_failure(tmp_path / "s/theirs")
    here(*sweep)
    assert not read_failure(tmp_path / "s/theirs")


@pytest.mark.slow
def test_two_sweeps_that_share_jobs_both_finish(sweep, tmp_path):
    lines = [[Path(sys.executable).with_name("fewshot"), *sweep, seeds] for seeds in ("seed=0,1,2", "seed=0,2,3")]
    processes = [subprocess.Popen(line, cwd=tmp_path) for line in lines]
    assert [process.wait() for process in processes] == [0, 0]
    assert "Finished jobs: 4. Failed jobs: 0. Unfinished jobs: 0." in (tmp_path / "s/report/report.md").read_text()
    assert not list(tmp_path.glob("s/.*"))


@pytest.fixture
def release(tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).parents[1] / "releases/format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    return ["train", "-m", "plm.name=pinned/tiny-bert", "hydra.sweep.dir=sweep", "precision=fp32"]


def test_a_released_sweep_grows_and_loses_nothing(here, release, tmp_path):
    before = {path.read_bytes() for path in tmp_path.glob("sweep/**/*") if path.is_file()}
    told = here(*release, "model=pt_snn", "protocol.max_test=20", "shots=2", "seed=0,2").stdout
    assert before <= {path.read_bytes() for path in tmp_path.glob("sweep/**/*") if path.is_file()}
    assert "Report: sweep/report/report.html" in told
    assert len(read_sweep(tmp_path / "sweep")[0]) == 11 + 1
    (rerun,) = tmp_path.glob("sweep/model_pt_snn-seed_0-shots_2-*")
    assert json.loads((rerun / "model/model.json").read_text())["format"] > 1


@pytest.mark.parametrize(("keys", "added"), [([], 0), (["model.aggregate=max"], 1)])
def test_a_released_job_and_its_rerun_in_another_folder_are_one_experiment(here, release, tmp_path, keys, added):
    here(*release, "model=pt_snn", "protocol.max_test=20", "shots=2", *keys)  # seed=0 is not in the folder's name
    assert len(list(tmp_path.glob("sweep/*/result.json"))) == 11 + 1
    assert len(read_sweep(tmp_path / "sweep")[0]) == 11 + added


@pytest.mark.usefixtures("release")
@pytest.mark.parametrize("name", ["pt_snn", "finetune", "source_bilstm"])
def test_a_released_model_is_saved_over_itself(tmp_path, name):
    folder = tmp_path / "models" / name
    load(folder).save(folder)
    assert len(load(folder).classes_) > 1


@pytest.mark.usefixtures("release")
def test_but_not_over_a_file_that_was_added_to_it(tmp_path):
    folder = tmp_path / "models/finetune"
    (folder / "encoder/README.md").write_text("mine")
    with pytest.raises(FewshotError, match="would be lost"):
        load(folder).save(folder)
