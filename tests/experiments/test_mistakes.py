import shutil
import subprocess
import sys

import pytest
from hydra.core.override_parser.overrides_parser import OverridesParser

from fewshot.cli.arguments import for_hydra

MISTAKES = {
    "data.train=absent.csv": "absent.csv",
    "data.train=no,such(file).csv": "no,such(file).csv",
    "data.label=diagnosis": "diagnosis",
    "data.unlabelled=-3": "data.unlabelled",
    "shots=50": "Too few examples",
    "shots=-1": "shots must be",
    "shots=many": "shots must be",
    "shots=0": "needs examples",
    "shots=1,2": "add -m",
    "seed=1.5": "seed must be",
    f"seed={2**64}": "seed must be",
    "model=nnshot": "cannot learn from",
    "model=nope": "soe_snn",
    "plm=nope": "minilm",
    "data=nope": "mts_dialog",
    "nope=1": "nope",
    "data.nope=1": "data.nope",
    "model.epoch=1": "try epochs",
    "model.epochs=x": "epochs must be",
    "plm.nope=1": "no setting plm.nope",
    "plm.name=nobody/nothing": "plm.name=FOLDER",
    "trainer.nope=1": "trainer.nope",
    "trainer.max_epochs=x": "trainer.max_epochs",
    "trainer.precision=7": "trainer.precision=7",
    "trainer.devices=0": "trainer.devices=0",
    "trainer.devices=two": "trainer.devices=two",
    "trainer.devices=[0,1] trainer.accelerator=cpu": "trainer.devices",
    "trainer=ddp trainer.accelerator=tpu": "trainer.accelerator=tpu",
    "trainer.accelerator=abacus": "abacus",
    "trainer=ddp trainer.num_nodes=2": "MASTER_ADDR",
    "trainer.num_nodes=0": "trainer.num_nodes",
    "trainer.strategy=ddp_spawn": "auto or ddp",
    "logger=wandb logger.mode=nope": "logger.mode",
    "hydra.run.dir=train.csv": "train.csv",
    "-m seed=0,1 data.train=absent.csv": "absent.csv",
    "-m model=pt_snn,nope": "nope",
}
# Runs a command, and says whether that imported torch.
WATCHED = "import atexit, sys, fewshot.cli.main as c; atexit.register(lambda: print('torch' in sys.modules)); c.main()"


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_one_line_and_leaves_nothing(mistake, here, files, plm, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    before = set(tmp_path.rglob("*"))
    arguments = {word.partition("=")[0]: word for word in ["model=soe_snn", plm, *files.classes, *mistake.split()]}
    done = here("train", *arguments.values(), fails=True)
    (line,) = done.stderr.splitlines()
    assert line.startswith("Error: ")
    assert MISTAKES[mistake] in line
    assert all(told.startswith("Read ") for told in done.stdout.splitlines())
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("evaluate data.test=test.csv", "checkpoint= is required"),
        ("evaluate checkpoint=007 data.test=test.csv", "007 is not a saved model"),
        ("predict input=test.csv output=out.csv", "checkpoint= is required"),
        ("report absent", "absent is not a folder"),
        ("fit", "fewshot --help"),
    ],
)
def test_other_commands_mistakes(arguments, expected, here, files, tmp_path):
    (line,) = here(*arguments.split(), fails=True).stderr.splitlines()
    assert expected in line
    assert not (tmp_path / "outputs").exists()


def test_ranks_that_a_scheduler_started_must_fit_the_job(here, files, plm, monkeypatch):
    monkeypatch.setenv("SLURM_STEP_NUM_TASKS", "3")
    job = ["train", "model=soe_snn", plm, *files.classes, "trainer=ddp"]
    assert "3 tasks were started" in here(*job, fails=True).stderr
    assert "A sweep cannot run under" in here(*job, "-m", fails=True).stderr


def test_an_unforeseen_error_does_not_quote_its_input(here, files, plm, monkeypatch):
    monkeypatch.setattr("fewshot.experiments.scoring.scored_rows", lambda documents, _: float(documents[0].text[::-1]))
    told = here("train", "model=pt_snn", plm, *files.classes, fails=True).stderr
    assert "Unexpected ValueError" in told
    assert "could not convert" not in told


@pytest.mark.parametrize("arguments", ["--help", "train --help", "train data=files data.train=absent.csv"])
def test_help_and_a_missing_file_do_not_wait_for_torch(arguments, tmp_path):
    done = subprocess.run([sys.executable, "-c", WATCHED, *arguments.split()], cwd=tmp_path, capture_output=True)
    assert done.stdout.splitlines()[-1] == b"False"
    assert not list(tmp_path.iterdir())
    assert (done.returncode == 0) == ("--help" in arguments)


@pytest.mark.parametrize("key", ["data.notes", "data.tokens", "data.tags"])
def test_every_presets_paths_and_columns_need_no_quotes(key):
    (override,) = OverridesParser.create().parse_overrides(for_hydra([f"{key}=Zoë's (v2), new"]))
    assert override.value() == "Zoë's (v2), new"


def test_paths_need_no_quotes(here, files, tiny_bert, tmp_path, results):
    odd = "Zoë's notes (v2), [new] = 1"
    shutil.copytree(tiny_bert, tmp_path / odd / "bert")
    for name in ("a é.csv", "b (1).csv"):
        shutil.copy("train.csv", name)
    shutil.copy("train.csv", f"{odd}/train.csv")
    job = ["train", "model=pt_snn", "data=files", "data.test=test.csv", f"plm.name={odd}/bert"]
    here(*job, f"data.train={odd}/train.csv", f"hydra.run.dir={odd}/run, 1", f"cache={odd}/cache, 1")
    assert list(results(odd)) == ["run, 1"]
    assert (tmp_path / odd / "cache, 1").is_dir()
    here("predict", f"checkpoint={odd}/run, 1/model", "input=a é.csv", f"output={odd}/out, 1.csv")
    assert (tmp_path / odd / "out, 1.csv").is_file()
    here(*job, "-m", "data.train=a é.csv,b (1).csv", f"hydra.sweep.dir={odd}/sweep, 1")
    assert (tmp_path / odd / "sweep, 1/report").is_dir()
