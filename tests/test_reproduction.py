"""The Makefile's reproduction targets on synthetic files, and the published check figures on the real ones."""

import json
import multiprocessing
import os
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import mean

import pytest

from fewshot.cli import main as cli

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.slow


def make(*arguments, **keywords):
    """In this environment, which make is told is ready."""
    line = ["make", "--no-print-directory", f"PYTHON={sys.executable}", "ENV=", *arguments]
    return subprocess.run(line, cwd=ROOT, capture_output=True, text=True, **keywords)


def train(arguments):
    sys.argv = ["train.py", *arguments]
    cli.main("train")


@pytest.fixture
def run_targets(tmp_path, monkeypatch):
    """Runs each line that make would. Jobs are forked from this process, which spares forty imports of torch."""
    import fewshot.experiments.training_job
    import fewshot.reporting.report  # noqa: F401

    subprocess.run([sys.executable, ROOT / "tests/corpora/synthetic.py", tmp_path / "data"], check=True)
    monkeypatch.setenv("FEWSHOT_DATA", str(tmp_path / "data"))

    def run(*arguments):
        for line in make("--dry-run", f"OUT={tmp_path}", *arguments, check=True).stdout.splitlines():
            if (words := shlex.split(line))[1] != "train.py":
                subprocess.run(words, check=True)
                continue
            job = multiprocessing.get_context("fork").Process(target=train, args=[words[2:]])
            job.start()
            job.join()
            assert job.exitcode == 0, line

    return run


def records(folder):
    return [json.loads(path.read_text()) for path in folder.rglob("result.json")]


def test_the_siamese_papers_table(run_targets, tiny_bert, tmp_path):
    run_targets("siamese-table", f"EXTRA=plm=bert plm.name={tiny_bert} shots=4 seed=0 trainer.max_epochs=1")
    jobs = records(tmp_path / "siamese")
    assert len(jobs) == 6
    assert {job["counts"]["classes"] for job in jobs} == {4, 8}
    assert all(("binary" in job["metrics"]) == (job["data"] == "i2b2_2006") for job in jobs)
    assert "t-test" in (tmp_path / "siamese/report/report.md").read_text()


def test_the_structshot_papers_tables_ablations_and_figure(run_targets, tiny_bert, tmp_path):
    expected = {"tables": 24, "episodes": 24, "schemes": 48, "objectives": 6, "figure": 4}
    run_targets(
        *(f"structshot-{name}" for name in expected),
        f"BERT={tiny_bert}",
        "GROUPS=A",
        "NER_CORPORA=ontonotes conll2003 i2b2_2014",
        "TARGETS=data=conll2003,i2b2_2014",
        "EPISODES=model.episodes=5",
        "EVALUATION_EPISODES=2",
        "FEW_SHOT=shots=1",
        "EXTRA=seed=0 trainer.max_epochs=1",
    )
    assert {name: len(records(tmp_path / "structshot" / name)) for name in expected} == expected
    assert len(list((tmp_path / "structshot/figure").glob("*/map.json"))) == 4


@pytest.mark.parametrize("target", ["siamese-table", "structshot-tables"])
def test_a_target_stops_at_once_without_its_corpus(tmp_path, target):
    done = make(target, f"OUT={tmp_path / 'out'}", env=os.environ | {"FEWSHOT_DATA": str(tmp_path)})
    assert done.returncode
    assert "https://" in done.stderr
    assert not (tmp_path / "out").exists()


def test_the_check_figures_on_the_released_wnut_files(command, tmp_path):
    folder = Path(os.environ.get("FEWSHOT_DATA", tmp_path)).resolve() / "structshot/data"
    if not folder.is_dir():
        pytest.skip("FEWSHOT_DATA has no structshot folder")
    supports = [str(folder / f"support-wnut-5shot/{number}.txt") for number in range(5)]
    shared = ["data=files", f"data.test={folder / 'test-wnut.txt'}", "plm.name=dslim/bert-base-NER", "cache=cache"]
    for model, expected in ((["model=nnshot"], (23.2, 20.8)), (["model=structshot", "model.tau=0.05"], (28.8, 23.5))):
        own = tmp_path / model[0].partition("=")[2]
        command("train", *model, *shared, f"data.train={supports[0]}", f"hydra.run.dir={own / 'first'}")
        command(
            "train", "-m", *model, *shared, f"data.train={','.join(supports[1:])}", f"hydra.sweep.dir={own / 'rest'}"
        )
        first, every = ([100 * job["metrics"]["f1"] for job in records(part)] for part in (own / "first", own))
        print(model, first, mean(every))
        assert len(every) == 5
        assert (*first, mean(every)) == pytest.approx(expected, abs=1)
