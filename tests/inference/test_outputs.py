import shutil
from functools import partial
from pathlib import Path

import pytest

from fewshot.errors import FewshotError
from fewshot.overwriting import RECEIPT


@pytest.fixture
def files(tmp_path, table, sentences, tagger):
    table(sentences(2))
    table(sentences(2), "labelled.csv")
    table(sentences(2), "clean.map.csv")
    shutil.copytree(tagger, tmp_path / "run/model")
    for name in ("notes/a.txt", "far/b.txt", "thesis/chapter.txt", "numbered/000001.txt"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("Seen today.")
    (tmp_path / "soft.csv").symlink_to("notes.csv")
    (tmp_path / "hard.csv").hardlink_to(tmp_path / "notes.csv")
    (tmp_path / "door").symlink_to("notes")
    (tmp_path / "notes/more").symlink_to("../far")


@pytest.mark.parametrize("name", ["predict", "redact"])
@pytest.mark.parametrize(
    ("source", "output", "keys", "message"),
    [
        ("notes.csv", "./notes.csv", {}, "change the input"),
        ("notes.csv", "soft.csv", {}, "change the input"),
        ("soft.csv", "notes.csv", {}, "change the input"),
        ("notes.csv", "hard.csv", {}, "change the input"),
        ("notes.csv", ".", {}, "change the input"),
        ("notes", "notes/out/", {}, "change the input"),
        ("notes", "door/out.csv", {}, "change the input"),
        ("notes", "far/out.csv", {}, "change the input"),
        ("notes", "out.csv", {"review": "notes/review.html"}, "change the input"),
        ("notes", "run/model/out.csv", {}, "change the checkpoint"),
        ("notes", "out/", {"review": "out/review.html"}, "cannot lie in the output"),
        ("notes", "out.csv", {"review": "labelled.csv"}, "name an HTML file"),
        ("notes", "thesis", {}, "already holds files"),
        ("notes", "numbered", {}, "already holds files"),
        ("notes", "labelled.csv", {}, "would be lost"),
        ("notes", "labelled.csv/", {}, "would be lost"),
        ("notes", "out.xls", {}, "no known format"),
        ("notez", "out.csv", {}, "no file or folder"),
        ("notes", "out.csv", {"checkpoint": "thesis"}, "not a saved model"),
        ("notes", "out.csv", {"shards": 2}, "shard= must be"),
        ("notes", "out.csv", {"shards": 2, "shard": 2}, "shard= must be"),
    ],
)
def test_a_mistake_changes_nothing(request, files, listing, name, source, output, keys, message):
    before = listing()
    with pytest.raises(FewshotError, match=message):
        request.getfixturevalue(name)(source, output, **{"checkpoint": "run"} | keys)
    assert listing() == before


def test_the_map_cannot_be_the_input(redact, files):
    with pytest.raises(FewshotError, match="change the input"):
        redact("clean.map.csv", "clean/")


def test_the_output_may_lie_beside_the_model(predict, files, rows_of):
    assert len(rows_of(predict("notes.csv", "run/out.csv", checkpoint="run"))) == 2


def test_spans_need_a_tagger(predict, redact, classifier, files, listing):
    before = listing()
    for run, output in [(predict, "out/"), (predict, "out.conll"), (redact, "out/")]:
        with pytest.raises(FewshotError, match="classifier"):
            run("notes.csv", output, checkpoint=classifier)
    assert listing() == before


OUTPUTS = [
    ("predict", "out.csv", "out.csv"),
    ("predict", "out.jsonl", "out.jsonl"),
    ("predict", "out.conll", "out.conll"),
    ("predict", "out/", "out/n0.ann"),
    ("predict", "out.csv", "review.html"),
    ("redact", "out.csv", "out.csv"),
    ("redact", "out/", "out/000001.txt"),
    ("redact", "out/", "out.map.csv"),
    ("redact", "out/", "review.html"),
]


@pytest.mark.parametrize(("name", "output", "corrected"), OUTPUTS)
def test_an_output_is_replaced_until_it_is_corrected(
    request, tagger, table, sentences, listing, monkeypatch, tmp_path, name, output, corrected
):
    run = partial(request.getfixturevalue(name), table(sentences(2)), output, checkpoint=tagger, review="review.html")
    run()
    run()
    with (tmp_path / corrected).open("a") as file:
        file.write("[NAME]")
    before = listing()
    monkeypatch.delattr("fewshot.models.saving.load_model")  # the refusal comes before any work
    with pytest.raises(FewshotError, match="was changed"):
        run()
    assert listing() == before


def test_predictions_never_replace_a_redacted_table(predict, redact, table, sentences):
    redact(table(sentences(2)), "clean.csv")
    with pytest.raises(FewshotError, match="would be lost"):
        predict("notes.csv", "clean.csv")


def test_the_users_own_page_is_no_review_page(predict, table, sentences, tmp_path):
    (tmp_path / "mine.html").write_text("<p>Mine</p>")
    with pytest.raises(FewshotError, match="would be lost"):
        predict(table(sentences(2)), "out.csv", review="mine.html")


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_earlier_predictions_are_replaced(predict, table, sentences, rows_of, name):
    predict(table(sentences(3)), name)
    assert len(rows_of(predict(table(sentences(2)), name))) == 2


def test_only_the_owner_can_read_what_is_written(predict, redact, files, listing):
    before = listing()
    predict("notes.csv", "out.csv", review="review.html")
    redact("notes.csv", "new/")
    written = listing().keys() - before.keys()
    outputs = {"out.csv", "review.html", "new", "new.map.csv", "new.summary.json"}
    assert written == outputs | {f".{name}{RECEIPT}" for name in outputs} | {"new/000001.txt", "new/000002.txt"}
    assert not any(Path(name).stat().st_mode & 0o077 for name in written)


@pytest.mark.parametrize(
    "line", ["predict input=notez output=out.csv", "redact input=notes output=thesis", "predict input=notes output=a.b"]
)
def test_the_command_refuses_before_torch_is_imported(command, files, listing, line):
    before = listing()
    done = command(*line.split(), "checkpoint=run", fails=True, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "\nError: " in done.stderr
    assert "fewshot.inference.resumable" in done.stderr
    assert " torch" not in done.stderr
    assert listing() == before
