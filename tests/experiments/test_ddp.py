"""Two CPU ranks. Each job costs the start of two processes."""

import json

import pytest
import torch

DDP = ["trainer=ddp", "trainer.accelerator=cpu"]


@pytest.fixture(autouse=True)
def loopback(monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    monkeypatch.setenv("MASTER_ADDR", "127.0.0.1")


def names_in(folder):
    return {path.name for path in folder.iterdir() if path.suffix != ".fewshot-receipt"}


def test_a_sweep_keeps_its_jobs_apart(here, command, files, plm, tmp_path, results, ages, weights, wandb_home):
    job = ["train", "model=soe_snn", plm, *files.classes, "trainer.max_epochs=3", "model.dropout=0", "model.hidden=16"]
    sweep = [*job, *DDP, "shots=3", "logger=wandb", "hydra.sweep.dir=s"]  # 9 rows, which 2 ranks cannot share evenly
    done = command(*sweep[:1], "-m", *sweep[1:], "seed=0")
    assert done.stderr == ""
    assert [line.split()[0] for line in done.stdout.splitlines()[:2]] == ["Read", "data"]
    finished = ages("s")
    command(*sweep, "seed=0,1", "-m")
    assert ages("s").items() > finished.items()
    assert len(list(tmp_path.glob("s/data_*"))) == 2
    for name, record in results("s").items():
        folder = tmp_path / "s" / name
        assert names_in(folder) == {"model", "predictions.jsonl", "result.json", "wandb"}
        assert len(list(folder.glob("wandb/offline-run-*"))) == 1
        assert len((folder / "predictions.jsonl").read_text().splitlines()) == record["counts"]["test"] == 9
        here(*job, "shots=3", f"seed={record['seed']}", "hydra.run.dir=one")
        torch.testing.assert_close(weights(folder), weights(tmp_path / "one"), rtol=0, atol=2e-4)


# Of 21 rows, batches of 2 include one that leaves a rank nothing, and batches of 7 never divide evenly.
# Adam and clipping would hide a gradient of the wrong scale; plain SGD shows it.
SETTINGS = {
    "finetune": ["model.batch_size=2", "model.lr=0.001"],
    "source_bert": ["model.batch_size=7", "model.lr=0.1", "model.optimizer=sgd", "model.clip=0"],
}


@pytest.mark.parametrize(("model", "task"), [("finetune", "classes"), ("source_bert", "spans")])
def test_two_ranks_give_the_weights_of_one(model, task, here, files, plm, tmp_path, weights, tiny_bert):
    job = ["train", f"model={model}", plm, *getattr(files, task), "model.epochs=2", *SETTINGS[model]]
    here(*job, "hydra.run.dir=one")
    here(*job, "hydra.run.dir=two", *DDP)
    one, two, start = weights(tmp_path / "one"), weights(tmp_path / "two"), weights(tiny_bert)
    moved = "embeddings.word_embeddings.weight"
    assert (one[moved] - start[moved]).abs().max() > 2e-3
    torch.testing.assert_close(two, one, rtol=0, atol=2e-4)


def test_two_ranks_give_the_adapter_of_one(here, files, plm, tmp_path, weights):
    sgd = ["model.optimizer=sgd", "model.lr=0.3", "model.clip=0", "model.batch_tokens=100", "precision=fp32"]
    job = ["train", "model=source_lora", plm, *files.spans, *sgd]
    here(*job, "hydra.run.dir=one")
    here(*job, "hydra.run.dir=two", *DDP)
    one, two = weights(tmp_path / "one"), weights(tmp_path / "two")
    assert one["encoder.layer.0.output.dense.up"].abs().max() > 1e-3  # it starts at zero
    torch.testing.assert_close(two, one, rtol=2e-3, atol=2e-5)  # they are saved in half precision


@pytest.mark.slow
@pytest.mark.parametrize("model", ["source_protonet", "source_protonet_pd", "source_bilstm"])
def test_the_other_source_stages_run(model, here, files, plm, results, tmp_path):
    own = [] if model == "source_bilstm" else [plm, "model.episodes=5", "model.queries=3"]
    here("train", f"model={model}", *files.spans, *own, "model.epochs=2", *DDP, "hydra.run.dir=run")
    assert results("run")["run"]["counts"]["test"] == 7
    assert names_in(tmp_path / "run") == {"model", "predictions.jsonl", "result.json"}


@pytest.mark.slow
def test_a_cross_validated_job_scores_each_row_once(here, files, plm, tmp_path):
    job = ["train", "model=finetune", plm, *files.classes[:2], "model.epochs=1", "protocol.folds=3"]
    here(*job, "hydra.run.dir=one")
    here(*job, "hydra.run.dir=two", *DDP)
    one, two = ((tmp_path / name / "predictions.jsonl").read_text().splitlines() for name in ("one", "two"))
    assert len(two) == 21
    assert [json.loads(row)["label"] for row in two] == [json.loads(row)["label"] for row in one]


@pytest.mark.slow
def test_a_mistake_that_only_the_ranks_meet_is_told_once(command, files, tmp_path):
    done = command("train", "-m", "model=source_bilstm", "model.glove=absent.txt", *files.spans, *DDP, fails=True)
    (line,) = done.stderr.splitlines()
    assert "absent.txt" in line
    assert not (tmp_path / "outputs").exists()
