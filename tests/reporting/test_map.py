import numpy as np
import pytest

from fewshot.documents import Document, Span
from fewshot.encoders.checkpoint import find_checkpoint
from fewshot.encoders.factory import open_encoder
from fewshot.encoders.hardware import choose_hardware
from fewshot.experiments.embedding_map import write_map
from fewshot.storage import read_json


@pytest.fixture
def encoder(tiny_bert):
    return open_encoder(find_checkpoint(tiny_bert), choose_hardware("fp32", "cpu"))


def test_like_words_lie_together_and_no_text_is_kept(encoder, tmp_path, monkeypatch):
    monkeypatch.setattr("fewshot.experiments.embedding_map._WORDS", 60)
    monkeypatch.setattr("fewshot.experiments.embedding_map._ENTITY_WORDS", 40)
    notes = [
        Document("the " * n + "Q and 7", spans=(Span(4 * n, 4 * n + 1, "NAME"), Span(4 * n + 6, 4 * n + 7, "AGE")))
        for n in range(25)
    ]
    write_map(encoder, notes, tmp_path)
    found = read_json(tmp_path / "map.json")
    assert list(found) == ["x", "y", "type"]
    assert set(found["type"]) == {"NAME", "AGE", None}
    assert (len(found["type"]), found["type"].count(None)) == (60, 20)
    points = np.array([found["x"], found["y"]]).T
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(1)[:, 1]
    assert [found["type"][n] for n in nearest] == found["type"]


def test_texts_without_spans_have_no_map(encoder, tmp_path, caplog):
    write_map(encoder, [Document("a text of five words", label="a")], tmp_path)
    assert not list(tmp_path.iterdir())
    assert "no map was made" in caplog.text


@pytest.mark.slow
def test_a_sweep_draws_its_jobs_maps(command, tiny_bert, tmp_path):
    keys = ["data=sample_notes", f"plm.name={tiny_bert}", "protocol.max_test=2", "hydra.sweep.dir=sweep"]
    command("train", "-m", "model=simbert,source_bert", "map=true", *keys)
    first, second = map(read_json, tmp_path.glob("sweep/*/map.json"))
    assert first["type"] == second["type"]
    assert first["x"] != second["x"]
    assert len(list(tmp_path.glob("sweep/report/plots/*-map.png"))) == 2
