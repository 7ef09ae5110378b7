"""What users stored with a release opens, whole, and gives the answers that it gave then. `pin.py` makes an archive."""

import csv
import json
import re
import tarfile
from pathlib import Path

import pytest

from fewshot import load
from fewshot.data.corpora.bundled import load as load_sample
from fewshot.reporting.report import write_report

ARCHIVES = sorted(Path(__file__).parent.glob("format-*.tar.xz"))


def models_in(archive):
    with tarfile.open(archive) as file:
        return list(json.load(file.extractfile("answers.json"))["models"])


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folders = {archive: tmp_path_factory.mktemp("release") for archive in ARCHIVES}
    for archive, folder in folders.items():
        with tarfile.open(archive) as file:
            file.extractall(folder, filter="data")
    return folders


@pytest.fixture
def release(archive, unpacked, monkeypatch):
    """The release's folder. Its encoder is the only one in the Hub's cache."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(unpacked[archive] / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    return unpacked[archive]


def check_answers(model, recorded):
    assert model.classes_.tolist() == recorded["classes"]
    for found, expected in zip(model.explain(recorded["texts"]), recorded["predictions"], strict=True):
        assert found.label == expected["label"]
        assert list(found.labels or []) == (expected["labels"] or [])
        assert [list(span[:3]) for span in found.spans or []] == [span[:3] for span in expected["spans"] or []]
        scores = [span[3] for span in expected["spans"] or []]
        assert [span.score for span in found.spans or []] == pytest.approx(scores, abs=1e-3)
        assert found.probabilities == pytest.approx(expected["probabilities"], abs=1e-3)
        assert found.confidence == pytest.approx(expected["confidence"], abs=1e-3)
        assert any(found.spans_abstained or [found.abstained]) == expected["abstained"]  # format 1 had one flag a note
        assert list(found.evidence) == expected["evidence"]
    if "redacted" in recorded:
        check_redaction(model, recorded)


def check_redaction(model, recorded):
    """Redaction now spares clinical content, but it shows no word of an identifier that it hid then."""
    identifiers = {note.text: note.spans for note in load_sample(sample="notes", test_size=0).train}
    for text, then, now in zip(recorded["texts"], recorded["redacted"], model.redact(recorded["texts"]), strict=True):
        words = {word for span in identifiers[text] for word in re.findall(r"\w{2,}|\d", text[span.start : span.end])}
        assert words.intersection(re.findall(r"\w+", now.text)) <= set(re.findall(r"\w+", then))


@pytest.mark.parametrize(
    ("archive", "name"),
    [pytest.param(archive, name, id=f"{archive.name}-{name}") for archive in ARCHIVES for name in models_in(archive)],
)
def test_a_released_model_gives_its_answers_also_when_saved_again(release, name, tmp_path):
    recorded = json.loads((release / "answers.json").read_text())["models"][name]
    model = load(release / "models" / name, precision="fp32")
    check_answers(model, recorded)
    model.save(tmp_path / "again")
    check_answers(load(tmp_path / "again", precision="fp32"), recorded)


@pytest.mark.parametrize("archive", ARCHIVES[:1], ids=lambda archive: archive.name)
def test_a_format_1_tagger_stays_in_fp32_where_bf16_is_native(release, monkeypatch):
    monkeypatch.setattr("fewshot.encoders.hardware._has_native_bf16", lambda device: True)
    models = [load(folder).model_ for folder in (release / "models").glob("probe*")]
    assert {model.encoder.hardware.precision for model in models if model.task == "spans"} == {"fp32"}


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda archive: archive.name)
def test_a_released_sweep_gives_its_tables(release):
    report = write_report(release / "sweep").parent
    for name, expected in json.loads((release / "answers.json").read_text())["tables"].items():
        (path,) = report.rglob(name)
        with path.open(encoding="utf-8-sig", newline="") as file:
            assert list(csv.reader(file)) == expected


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda archive: archive.name)
def test_every_model_of_a_released_sweep_opens(release):
    folders = list(release.glob("sweep/*/model"))
    assert len(folders) == 10
    assert all(len(load(folder).classes_) > 1 for folder in folders)
