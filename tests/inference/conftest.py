import csv
import json

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf
from openpyxl import load_workbook

from fewshot.config.presets import CONF
from fewshot.context import JobContext
from fewshot.inference import chunks
from fewshot.inference import predict as predicting
from fewshot.inference import redact as redacting


@pytest.fixture(scope="session")
def classifier(tiny_bert, phenotypes, tmp_path_factory):
    """The folder of a saved classifier."""
    from fewshot import Classifier

    support, folder = phenotypes.train[:20], tmp_path_factory.mktemp("classifier")
    Classifier(model="pt_snn", plm=tiny_bert).fit([d.text for d in support], [d.label for d in support]).save(folder)
    return folder


@pytest.fixture(scope="session")
def tagger(tiny_bert, notes, tmp_path_factory):
    """The folder of a saved tagger."""
    from fewshot import Tagger

    support, folder = notes.train[:4], tmp_path_factory.mktemp("tagger")
    Tagger(model="nnshot", plm=tiny_bert).fit([d.text for d in support], [d.spans for d in support]).save(folder)
    return folder


@pytest.fixture(scope="session")
def defaults():
    with initialize_config_dir(str(CONF), version_base="1.3"):
        return {name: OmegaConf.to_container(compose(name)) for name in ("predict", "redact")}


def _in_process(function, settings, folder):
    def run(source, output, sweep=None, **keys):
        values = settings | {"input": source, "output": output} | keys
        values |= {key: str(values[key]) for key in ("checkpoint", "input", "output") if values[key]}
        values["model"] = settings["model"] | values["model"]
        function(values, JobContext(folder, sweep and folder / sweep))
        return folder / output

    return run


@pytest.fixture
def predict(defaults, classifier, tmp_path, monkeypatch):
    """`fewshot predict` in this process and in the test's folder; returns the output's path."""
    monkeypatch.chdir(tmp_path)
    return _in_process(predicting.predict, defaults["predict"] | {"checkpoint": classifier}, tmp_path)


@pytest.fixture
def redact(defaults, tagger, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return _in_process(redacting.redact, defaults["redact"] | {"checkpoint": tagger}, tmp_path)


@pytest.fixture
def table(tmp_path):
    """Writes rows as CSV or JSON Lines, and returns the file's name."""

    def write(rows, name="notes.csv"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            if name.endswith(".jsonl"):
                file.writelines(json.dumps(row) + "\n" for row in rows)
            else:
                csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        return name

    return write


@pytest.fixture
def rows_of():
    def read(path):
        if path.suffix == ".xlsx":
            header, *rows = load_workbook(path).active.values
            return [dict(zip(header, row, strict=True)) for row in rows]
        with path.open(encoding="utf-8-sig", newline="") as file:
            if path.suffix == ".jsonl":
                return [json.loads(line) for line in file]
            return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))

    return read


@pytest.fixture
def sentences(phenotypes):
    """That many rows, each with a text of its own."""
    texts = [document.text for document in phenotypes.test]
    return lambda count: [{"id": f"n{n}", "text": f"{texts[n % len(texts)]} Day {n}."} for n in range(count)]


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_NOTES", 3)


@pytest.fixture
def listing(tmp_path):
    """Every file and folder under the test's folder, with each file's bytes."""
    return lambda: {p.relative_to(tmp_path).as_posix(): p.is_file() and p.read_bytes() for p in tmp_path.rglob("*")}
