"""The real commands, on large inputs."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
RECEIPTS = {".whole.csv.fewshot-receipt", ".out.csv.fewshot-receipt"}
FEWSHOT = Path(sys.executable).with_name("fewshot")


def test_memory_does_not_grow_with_the_input(classifier, table, sentences, rows_of, tmp_path):
    # A child's peak starts from its parent's, so a small process stands between.
    measure = "import os, subprocess, sys; print(os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)[2].ru_maxrss)"
    line = [sys.executable, "-c", measure, FEWSHOT, "predict", "input=notes.csv"]
    peaks = []
    for count in (10_000, 100_000):
        table(sentences(count))
        printed = subprocess.check_output([*line, f"checkpoint={classifier}", "output=out.csv"], cwd=tmp_path)
        peaks.append(int(printed.split()[-1]))
        assert len(rows_of(tmp_path / "out.csv")) == count
    print("Peak memory:", *peaks)
    assert peaks[1] <= 1.2 * peaks[0]


def test_a_long_note_is_read_to_its_end(predict, redact, tagger, notes, table, rows_of):
    known = notes.train[0]
    name = next(known.text[s.start : s.end] for s in known.spans if s.label == "PATIENT")
    filler = "The patient was seen today and she is doing well.\n" * 5000
    [row] = rows_of(predict(table([{"text": filler + known.text}], "long.jsonl"), "out.jsonl", checkpoint=tagger))
    assert name in [row["text"][span["start"] : span["end"]] for span in row["spans"]]
    [clean] = rows_of(redact("long.jsonl", "clean.jsonl"))
    assert clean["text"].count("\n") == row["text"].count("\n")
    assert name not in clean["text"]


def test_a_killed_run_resumes(predict, command, classifier, table, sentences, listing, tmp_path):
    whole = predict(table(sentences(12_000)), "whole.csv").read_bytes()
    line = ["predict", f"checkpoint={classifier}", "input=notes.csv", "output=out.csv"]
    process = subprocess.Popen([FEWSHOT, *line], cwd=tmp_path)
    while len(list(tmp_path.glob(".out.csv.unfinished/*.json"))) < 3:
        assert process.poll() is None
        time.sleep(0.01)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert not (tmp_path / "out.csv").exists()
    assert "Resuming: " in command(*line).stdout
    assert listing().keys() == {"notes.csv", "whole.csv", "out.csv", *RECEIPTS}
    assert listing()["out.csv"] == whole


@pytest.mark.parametrize("launcher", ["joblib", "submitit_local"])
def test_shards_under_a_launcher(predict, command, classifier, table, sentences, tmp_path, launcher):
    whole = predict(table(sentences(4500)), "whole.csv").read_bytes()
    sweep = ["-m", "shards=4", "shard=0,1,2,3", f"hydra/launcher={launcher}"]
    command("predict", *sweep, f"checkpoint={classifier}", "input=notes.csv", "output=out.csv")
    assert (tmp_path / "out.csv").read_bytes() == whole
    assert {path.name for path in tmp_path.glob(".*")} == RECEIPTS
