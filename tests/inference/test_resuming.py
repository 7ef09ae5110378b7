"""Resuming and shards."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from fewshot.config.commands import PredictConfig
from fewshot.context import JobContext
from fewshot.errors import FewshotError
from fewshot.inference.predictors import choose_predictor
from fewshot.inference.resumable import ResumableRun
from fewshot.models.base import Model
from fewshot.models.tagging.base import SequenceTagger
from fewshot.overwriting import RECEIPT, Output
from fewshot.storage import read_json, write_json

pytestmark = pytest.mark.usefixtures("small_chunks")


@pytest.fixture
def chunks(monkeypatch):
    """Counts the chunks that a model is given, and calls `chunks.hook` with the count before each."""

    class Spy:
        count = 0

        def hook(self, count):
            pass

    def spying(real):
        def method(model, documents):
            spy.count += 1
            spy.hook(spy.count)
            return real(model, documents)

        return method

    spy = Spy()
    for owner, name in ((Model, "predict"), (SequenceTagger, "redaction_candidates")):
        monkeypatch.setattr(owner, name, spying(getattr(owner, name)))
    return spy


@pytest.fixture
def interrupt(chunks):
    """Runs a command, and stops it in its third chunk."""

    def stop(count):
        if count == 3:
            raise KeyboardInterrupt

    def run(command, *arguments, **keys):
        chunks.count, chunks.hook = 0, stop
        with pytest.raises(KeyboardInterrupt):
            command(*arguments, **keys)
        chunks.count, chunks.hook = 0, lambda count: None

    return run


@pytest.mark.parametrize("name", ["predict", "redact"])
def test_a_stopped_run_resumes(request, name, table, sentences, interrupt, chunks, listing, tmp_path):
    run = request.getfixturevalue(name)
    whole = run(table(sentences(11)), "whole.csv").read_bytes()
    interrupt(run, "notes.csv", "out.csv")
    assert [path.name for path in tmp_path.glob("*out*")] == [".out.csv.unfinished"]
    assert not any(path.stat().st_mode & 0o077 for path in tmp_path.glob(".out*/**/*"))
    (tmp_path / ".out.csv.unfinished/.unfinished-abcd1234/draft").mkdir(
        parents=True
    )  # as a kill during a write leaves it
    assert run("notes.csv", "out.csv").read_bytes() == whole
    assert chunks.count == 2
    assert all(name.endswith(RECEIPT) for name in listing() if name.startswith("."))


@pytest.mark.parametrize(("change", "redone"), [("input", 3), ("model", 4), ("settings", 4), ("threshold", 4)])
def test_nothing_changed_is_resumed(predict, classifier, table, sentences, interrupt, chunks, tmp_path, change, redone):
    rows, keys = sentences(11), {"checkpoint": shutil.copytree(classifier, tmp_path / "model")}
    interrupt(predict, table(rows), "out.csv", **keys)
    if change == "input":
        table([rows[0] | {"text": "Cough."}, *rows[1:]])
    elif change == "model":
        saved = read_json(tmp_path / "model/model.json")
        saved["settings"]["threshold"] = 0.999
        write_json(tmp_path / "model/model.json", saved)
    elif change == "threshold":
        keys["model"] = {"threshold": 0.999}
    else:
        keys["precision"] = "fp32"
    resumed = predict("notes.csv", "out.csv", **keys).read_bytes()
    assert chunks.count == redone
    assert resumed == predict("notes.csv", "whole.csv", **keys).read_bytes()


@pytest.mark.parametrize("count", [3, 5, 9])
def test_an_input_that_changes_meanwhile_gives_no_output(predict, table, sentences, chunks, tmp_path, count):
    chunks.hook = lambda _: table(sentences(count))
    with pytest.raises(FewshotError, match="changed while"):
        predict(table(sentences(6)), "out.csv")
    assert not (tmp_path / "out.csv").exists()


def test_a_file_that_appears_meanwhile_is_not_replaced(predict, table, sentences, chunks, tmp_path):
    chunks.hook = lambda _: (tmp_path / "out.csv").write_text("mine")
    with pytest.raises(FewshotError, match="would be lost"):
        predict(table(sentences(2)), "out.csv")
    assert (tmp_path / "out.csv").read_text() == "mine"


@pytest.mark.parametrize("name", ["predict", "redact"])
def test_the_last_shard_assembles(request, name, table, sentences, chunks, listing):
    run = request.getfixturevalue(name)
    whole = run(table(sentences(11)), "whole.csv").read_bytes()
    written = [run("notes.csv", "out.csv", shards=3, shard=shard).exists() for shard in (2, 0, 1)]
    assert written == [False, False, True]
    assert listing()["out.csv"] == whole
    assert chunks.count == 4 + 4


def test_a_shard_that_comes_after_the_end_leaves_nothing(predict, tagger, table, sentences, chunks, listing):
    keys = {"checkpoint": tagger, "shards": 3}
    predict(table(sentences(5)), "brat/", shard=1, sweep="killed", **keys)
    for shard in range(3):  # 0 finishes the work, 1 had done its own, and 2 has none
        predict("notes.csv", "brat/", shard=shard, sweep="again", **keys)
    assert chunks.count == 2
    assert {name.split("/")[0] for name in listing()} == {"notes.csv", "brat", f".brat{RECEIPT}", "again"}


def test_shards_at_the_same_moment_assemble_once(defaults, classifier, table, sentences, tmp_path, monkeypatch):
    def quickly(run, waiting, answer):  # no model, so that the shards meet at the lock
        for name in waiting:
            with run.taking_turn():
                write_json(run.answer_files[name], [name] * run.input.sizes[name])

    def shard(number):
        config = PredictConfig.parse(values | {"shard": number})
        outputs, predictor = [Output(tmp_path / "out.csv", "predict")], choose_predictor(config, [])
        run = ResumableRun(config, outputs, JobContext(tmp_path, sweep), predictor)
        run.complete(None, lambda: (assembled.append(len(list(run.results()))), run.output_path.touch()))

    monkeypatch.setattr(ResumableRun, "_answer", quickly)
    paths = {"checkpoint": str(classifier), "input": str(tmp_path / table(sentences(24))), "output": "out.csv"}
    values = defaults["predict"] | paths | {"shards": 8}
    for attempt in range(5):
        assembled, sweep = [], tmp_path / f"sweep{attempt}"
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(shard, range(8)))
        assert assembled == [24]
        assert not list(tmp_path.glob(".*"))
