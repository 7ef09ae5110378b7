"""Every key of `predict` and `redact` is applied or refused."""

import pytest

from fewshot import Tagger
from fewshot.errors import FewshotError

SPANISH = "El paciente acude con la enfermera y el hijo."  # in English, the built-in detector would drop weak finds


@pytest.mark.parametrize(("threshold", "abstained"), [(0, False), (1, True)])
def test_the_threshold_decides_what_abstains(predict, table, sentences, rows_of, threshold, abstained):
    rows = rows_of(predict(table(sentences(3)), "out.jsonl", model={"threshold": threshold}))
    assert {row["abstained"] for row in rows} == {abstained}


@pytest.fixture(scope="module")
def probe(tiny_bert, notes, tmp_path_factory):
    support, folder = notes.train[:2], tmp_path_factory.mktemp("probe")
    Tagger(plm=tiny_bert).fit([note.text for note in support], [note.spans for note in support]).save(folder)
    return folder


@pytest.mark.parametrize(("suspicion", "survives"), [(0, False), (1, True)])
def test_suspicion_decides_what_is_hidden(redact, probe, table, rows_of, suspicion, survives):
    notes = table([{"text": SPANISH}])
    (row,) = rows_of(redact(notes, "clean.csv", checkpoint=probe, model={"suspicion": suspicion}))
    assert ("con" in row["text"]) == survives


@pytest.mark.parametrize(("threshold", "flagged"), [(0, False), (1, True)])
def test_the_threshold_flags_finds_on_redacts_page(redact, probe, table, tmp_path, threshold, flagged):
    keys = {"checkpoint": probe, "review": "review.html", "model": {"threshold": threshold, "suspicion": 0}}
    redact(table([{"text": SPANISH}]), "clean.csv", **keys)
    assert ("abstained" in (tmp_path / "review.html").read_text().partition("<article")[2]) == flagged


@pytest.mark.parametrize("key", ["text", "id", "line"])
def test_a_column_is_refused_for_a_folder_of_notes(predict, tmp_path, key):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/a.txt").write_text("Cough.")
    with pytest.raises(FewshotError, match=f"{key}= names a column"):
        predict("notes", "out.csv", **{key: "body"})


def test_a_tagger_with_no_suspicion_refuses_it(redact, table, sentences):
    with pytest.raises(FewshotError, match=r"model\.suspicion cannot be set"):
        redact(table(sentences(1)), "clean.csv", model={"suspicion": 0.05})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("predict output=out.csv model.nonsense=1", "no setting model.nonsense"),
        ("predict output=out.csv model.suspicion=0.05", "no setting model.suspicion"),
        ("predict output=out.csv model.threshold=7", "model.threshold must be"),
        ("predict output=out.conll model.threshold=0.9", "would change nothing"),
        ("predict output=out.csv trainer.x=1", "no setting trainer"),
        ("predict output=out.csv plm.name=bert", "plm= and checkpoint= exclude"),
        ("predict output=out.csv labels=[gout]", "labels= and checkpoint= exclude"),
        ("redact output=out.csv model.cutoff=0.1", "no setting model.cutoff"),
        ("redact output=out.csv +foo=1", "no setting foo"),
        ("redact output=out.csv model.threshold=0.9", "only the review page"),
        ("redact output=out.csv precision=fp8", "precision must be"),
    ],
)
def test_any_other_key_is_refused_before_the_input_is_read(command, line, message):
    (error,) = command(*line.split(), "checkpoint=absent", "input=absent.csv", fails=True).stderr.splitlines()
    assert message in error


@pytest.mark.parametrize(("name", "key"), [("predict", "threshold"), ("redact", "threshold"), ("redact", "suspicion")])
def test_help_shows_the_models_keys(command, name, key):
    assert f"model.{key}=null" in command(name, "--help").stdout
