import runpy
from pathlib import Path

import pytest

from fewshot.config.presets import presets
from fewshot.data.corpora import load_corpus

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def preset():
    """Load a preset as the command line does."""

    def load(name, **overrides):
        settings = presets("data")[name]
        assert settings["name"] == name
        assert settings.keys() >= {"shots", "unlabelled"}
        return load_corpus(settings | overrides)

    return load


@pytest.fixture
def stand_ins(tmp_path, monkeypatch):
    folder = runpy.run_path(str(HERE / "synthetic.py"))["write"](tmp_path / "licensed")
    monkeypatch.setenv("FEWSHOT_DATA", str(folder))
    return folder
