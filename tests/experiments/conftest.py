import csv
import json
import os
import struct
import sys
from types import SimpleNamespace

import pytest

from fewshot.cli import main as cli
from fewshot.text.sentences import split_document


@pytest.fixture
def files(tmp_path, phenotypes, notes):
    """Small labelled files in the test's folder, and the arguments that name them."""
    classes = sorted({document.label for document in phenotypes.train})[:3]
    for name, part, size in (("train", phenotypes.train, 7), ("test", phenotypes.test, 3)):
        rows = [[d.text, d.label] for label in classes for d in [d for d in part if d.label == label][:size]]
        with (tmp_path / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["text", "label"], *rows])
    for name, part, size in (("train", notes.train, 23), ("test", notes.test, 7)):
        sentences = [s for d in part for s in split_document(d) if s.spans and len(s.text) < 120][:size]
        spans = [[{"start": s.start, "end": s.end, "label": s.label} for s in d.spans] for d in sentences]
        lines = [json.dumps({"text": d.text, "spans": own}) for d, own in zip(sentences, spans, strict=True)]
        (tmp_path / f"{name}.jsonl").write_text("\n".join(lines) + "\n")
    named = [["data=files", f"data.train=train.{kind}", f"data.test=test.{kind}"] for kind in ("csv", "jsonl")]
    return SimpleNamespace(classes=named[0], spans=named[1])


@pytest.fixture
def plm(tiny_bert):
    return f"plm.name={tiny_bert}"


@pytest.fixture
def here(tmp_path, monkeypatch, capsys):
    """`command`, but in this process, which saves the wait for torch. Reports have no plots."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HYDRA_FULL_ERROR", "1")  # so that the command's own setting of it is undone
    monkeypatch.setattr("fewshot.reporting.plots.curve", lambda study: [])
    monkeypatch.setattr("fewshot.reporting.plots.details", lambda study, **_: [])

    def run(*arguments, fails=False):
        monkeypatch.setattr(sys, "argv", ["fewshot", *map(str, arguments)])
        umask = os.umask(0o022)
        with pytest.raises(SystemExit) as ending:
            cli.main()
        os.umask(umask)
        stdout, stderr = capsys.readouterr()
        assert bool(ending.value.code) == fails, stdout + stderr
        return SimpleNamespace(stdout=stdout, stderr=stderr, returncode=ending.value.code)

    return run


@pytest.fixture
def results(tmp_path):
    """The records under a folder, by the name of their job's folder."""
    return lambda name: {p.parent.name: json.loads(p.read_text()) for p in (tmp_path / name).rglob("result.json")}


@pytest.fixture
def ages(tmp_path):
    """When each record under a folder was written."""
    return lambda name: {p.parent.name: p.stat().st_mtime_ns for p in (tmp_path / name).rglob("result.json")}


@pytest.fixture(scope="session")
def weights():
    """Every tensor that a job saved."""
    from safetensors.torch import load_file

    return lambda job: {key: t for path in job.rglob("*.safetensors") for key, t in load_file(path).items()}


@pytest.fixture
def wandb_home(tmp_path_factory, monkeypatch):
    """No key, no mode, and W&B's own folders out of the real home."""
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "WANDB_DATA_DIR", "WANDB_CACHE_DIR", "WANDB_CONFIG_DIR"):
        monkeypatch.setenv(name, str(home))
    for name in ("WANDB_MODE", "WANDB_API_KEY", "NETRC"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def wandb_records():
    """Reads an offline run: a LevelDB-style log, in blocks of 32 KiB, after a header of 7 bytes."""
    from wandb.proto.wandb_internal_pb2 import Record

    def read(path):
        data, at, payload = path.read_bytes(), 7, b""
        while at + 7 <= len(data):
            if (left := -at % 32768) and left < 7:
                at += left
                continue
            _, size, kind = struct.unpack_from("<IHB", data, at)
            payload, at = payload + data[at + 7 : at + 7 + size], at + 7 + size
            if kind in (1, 4):  # a whole record, or its last part
                yield Record.FromString(payload)
                payload = b""

    return lambda path: list(read(path))
