import json
import time

import pytest
import torch

from fewshot.training.base import ShardedModule

CALLBACKS = "pytorch_lightning.callbacks"


@pytest.fixture
def epochs(monkeypatch):
    """The epoch of each training step."""
    seen, step = [], ShardedModule.training_step
    monkeypatch.setattr(
        ShardedModule, "training_step", lambda m, *batch: seen.append(m.current_epoch) or step(m, *batch)
    )
    return seen


@pytest.fixture
def job(plm, files):
    return ["train", "model=finetune", plm, *files.classes, "hydra.run.dir=run"]


def test_max_time_stops_fine_tuning(here, job, epochs, monkeypatch):
    monkeypatch.setattr(ShardedModule, "on_train_batch_end", lambda *_: time.sleep(0.6))
    here(*job, "trainer.max_time=00:00:00:01")
    assert set(epochs) == {0}  # an epoch has three steps


@pytest.mark.parametrize(
    "callbacks",
    [
        [f"trainer.callbacks=[{{_target_: {CALLBACKS}.EarlyStopping, monitor: loss_epoch, min_delta: 9}}]"],
        [
            f"trainer.callbacks.stop.{key}"
            for key in (f"_target_={CALLBACKS}.EarlyStopping", "monitor=loss_epoch", "min_delta=9")
        ],
    ],
)
def test_callbacks_come_as_a_list_or_by_name(here, job, epochs, callbacks):
    here(*job, *callbacks)
    assert max(epochs) == 3  # its patience


def test_a_monitored_development_set_is_held_out_and_its_best_epoch_written(here, job, tmp_path, phenotypes):
    labels = sorted({row.label for row in phenotypes.train})[:3]
    rows = [{"text": row.text, "label": row.label} for row in phenotypes.train if row.label in labels][-6:]
    (tmp_path / "dev.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    checkpoint = f"trainer.callbacks=[{{_target_: {CALLBACKS}.ModelCheckpoint, monitor: val_loss}}]"
    assert "data.dev=" in here(*job, checkpoint, fails=True).stderr

    def support(*keys):
        here(*job, "model.epochs=2", "data.dev=dev.jsonl", *keys)
        return json.loads((tmp_path / "run/result.json").read_text())["counts"]["support"]

    assert support() == 21 + 6
    assert support(checkpoint) == 21
    (path,) = tmp_path.glob("run/checkpoints/*.ckpt")
    assert "model.head.weight" in torch.load(path, weights_only=False)["state_dict"]


def test_only_the_saved_model_writes_a_checkpoint(here, job, tmp_path):
    cross_validated = [key for key in job if not key.startswith("data.test")]
    here(
        *cross_validated,
        "model.epochs=1",
        "protocol.folds=2",
        f"trainer.callbacks=[{{_target_: {CALLBACKS}.ModelCheckpoint}}]",
    )
    assert len(list(tmp_path.glob("run/checkpoints/*"))) == 1


def test_a_callback_that_cannot_be_made_is_refused_before_any_work(here, job, epochs):
    assert (
        "NoSuchCallback"
        in here(*job, f"trainer.callbacks=[{{_target_: {CALLBACKS}.NoSuchCallback}}]", fails=True).stderr
    )
    assert epochs == []


@pytest.mark.parametrize(
    ("model", "task", "key"),
    [
        ("pt_snn", "classes", "trainer.max_epochs=3"),
        ("pt_snn", "classes", "data.unlabelled=test.csv"),
        ("pt_snn", "classes", "protocol.folds=3"),
        ("finetune", "classes", "cache=vectors"),
        ("source_bert", "spans", "shots=1"),
    ],
)
def test_a_key_that_would_change_nothing_is_refused(here, plm, files, model, task, key):
    told = here("train", f"model={model}", plm, *getattr(files, task), key, fails=True).stderr
    assert f"{key.partition('=')[0]} does not apply" in told


def test_in_a_sweep_such_a_key_may_be_meant_for_other_jobs(here, plm, files):
    told = here("train", "-m", "model=pt_snn,soe_snn", "trainer.max_epochs=1", plm, *files.classes).stderr
    assert told == "Note: trainer.max_epochs does not apply where pt_snn trains no network.\n"
