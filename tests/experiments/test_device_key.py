"""Every command heeds `device`."""

import pytest
import torch

from fewshot import Tagger

COMMANDS = {
    "train": "model=nnshot data=files data.train=train.jsonl data.test=test.jsonl",
    "evaluate": "checkpoint=model data.test=test.jsonl",
    "predict": "checkpoint=model input=test.jsonl output=out.jsonl",
    "redact": "checkpoint=model input=test.jsonl output=out.jsonl",
}


@pytest.fixture(params=COMMANDS)
def arguments(request, files, plm, tiny_bert, tmp_path):
    Tagger("nnshot", tiny_bert, device="cpu").fit(["Ask Quill"], [[(4, 9, "NAME")]]).save(tmp_path / "model")
    encoder = [plm] if request.param == "train" else []
    return [request.param, *COMMANDS[request.param].split(), *encoder]


def test_a_gpu_that_is_not_there_is_refused(here, arguments):
    (line,) = here(*arguments, "device=cuda:99", fails=True).stderr.splitlines()
    assert "device=cuda:99" in line


def test_the_cpu_is_used_when_asked_for(here, arguments, monkeypatch):
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)  # any real use of it would fail
    assert here(*arguments, "device=cpu").returncode == 0


def test_lightning_does_not_choose_again(here, files, plm, results, monkeypatch):
    monkeypatch.setattr("pytorch_lightning.accelerators.MPSAccelerator.is_available", lambda: True)
    job = ["train", "model=finetune", plm, *files.classes, "model.epochs=1", "hydra.run.dir=run"]
    here(*job, "device=cpu", "trainer.accelerator=auto")
    assert results("run")["run"]["device"] == "cpu"
