import shutil
from collections import Counter

import pytest

from fewshot.errors import FewshotError

LICENSED = ["conll2003", "ontonotes", "i2b2_2006", "i2b2_2014", "mimic_phenotypes"]


def mentions(documents):
    return Counter(label for document in documents for label in document.mentions)


@pytest.mark.parametrize("name", LICENSED)
def test_without_the_files_the_error_says_where_to_apply(preset, name, tmp_path, monkeypatch):
    monkeypatch.delenv("FEWSHOT_DATA", raising=False)
    for path in (None, str(tmp_path), str(tmp_path / "absent")):
        with pytest.raises(FewshotError, match=r"apply at https://.* data\.path"):
            preset(name, path=path)


@pytest.mark.parametrize("name", LICENSED)
def test_a_copy_is_found_at_any_depth_with_the_same_unique_ids(preset, stand_ins, name):
    corpus = preset(name)
    assert preset(name, path=str(stand_ins)) == corpus
    ids = [document.id for document in corpus.train + corpus.dev + corpus.test]
    assert len(set(ids)) == len(ids)


def test_two_copies_are_not_mixed(preset, stand_ins):
    shutil.copytree(stand_ins / "conll2003", stand_ins / "old")
    with pytest.raises(FewshotError, match="one copy"):
        preset("conll2003", path=str(stand_ins))


@pytest.mark.parametrize(("name", "types"), [("conll2003", 4), ("ontonotes", 18), ("i2b2_2014", 8)])
def test_each_split_has_every_type(preset, stand_ins, name, types):
    corpus = preset(name)
    for part in (corpus.train, corpus.dev, corpus.test):
        assert len(mentions(part)) == types
        assert min(mentions(part).values()) >= 5


def test_ontonotes_brackets_become_spans(preset, stand_ins):
    (file,) = stand_ins.glob("ontonotes/v4/data/test/**/nw/**/*gold_conll")
    marks = {"Old": "(FAC*", "Pell": "*", "Tower": "*)", "Halden": "(GPE)", "Drovia": "(GPE)", "#": "*"}
    file.write_text("".join(f"doc 0 0 {word} NN * - - - - {mark} -\n" for word, mark in marks.items()))
    (sentence,) = preset("ontonotes").test  # and nothing from pt/
    assert sentence.text == "Old Pell Tower Halden Drovia #"
    assert [span[:3] for span in sentence.spans] == [(0, 14, "FAC"), (15, 21, "GPE"), (22, 28, "GPE")]

    file.write_text("#begin document\nHalden B-GPE\n")
    with pytest.raises(FewshotError, match="line 2"):
        preset("ontonotes")


def add_v12(stand_ins):
    """A second version beside the first, whose every split holds one sentence."""
    for split in ("train", "development", "test", "conll-2012-test"):
        file = stand_ins / f"ontonotes/v12/data/{split}/data/english/annotations/nw/a.gold_conll"
        file.parent.mkdir(parents=True)
        file.write_text("doc 0 0 Halden NN * - - - - (GPE) -\n")


def test_ontonotes_is_v4_unless_v12_is_asked_for(preset, stand_ins):
    v4 = preset("ontonotes")
    add_v12(stand_ins)
    assert preset("ontonotes") == v4
    assert len(preset("ontonotes", version="v12").train) == 1


def test_ontonotes_v12_is_not_taken_for_v4(preset, stand_ins):
    add_v12(stand_ins)
    shutil.rmtree(stand_ins / "ontonotes/v4")
    with pytest.raises(FewshotError, match=r"data\.version=v12"):
        preset("ontonotes")


def test_i2b2_2006_loses_nothing_to_its_malformed_tag(preset, stand_ins):
    corpus = preset("i2b2_2006")
    assert (len(corpus.train), len(corpus.dev), len(corpus.test)) == (24, 0, 8)
    note = corpus.train[2]
    last = note.spans[-1]
    assert (note.text[last.start : last.end], last.label) == ("25th of July", "DATE")
    assert note.text[last.end :].strip() == "in the clinic ."
    common = dict.fromkeys(["ID", "HOSPITAL", "PATIENT", "LOCATION", "DOCTOR", "PHONE"], 24)
    assert mentions(corpus.train) == common | {"DATE": 25, "AGE": 3}


def test_i2b2_2014_names_the_patient(preset, stand_ins):
    assert [(d.id, d.group) for d in preset("i2b2_2014").dev[1:3]] == [("dev:200-02", "200"), ("dev:201-01", "201")]


def test_mimic_keeps_notes_with_one_agreed_phenotype_and_splits_by_patient(preset, stand_ins, caplog):
    corpus = preset("mimic_phenotypes")
    assert list(mentions(corpus.train + corpus.test).values()) == [36] * 4
    assert min(mentions(corpus.train).values()) >= 17
    assert len(corpus.test) == 48
    assert not {d.group for d in corpus.train} & {d.group for d in corpus.test}
    assert all(("emphysema" in d.text) == (d.label == "advanced lung disease") for d in corpus.train)
    assert caplog.messages == [
        "Left out 1 of 150 annotated notes: their annotators disagree.",
        "Left out 3 of 150 annotated notes: they have none of the phenotypes.",
        "Left out 2 of 150 annotated notes: they have several of the phenotypes.",
    ]


def test_mimic_joins_on_the_note_and_its_patient(preset, stand_ins, tmp_path, caplog):
    notes = tmp_path / "export.csv"
    settings = {"path": str(stand_ins / "mimic_phenotypes/ACTdb102003.csv"), "notes": str(notes)}
    notes.write_text("row_id,subject_id,text\n1000,10,Hers.\n1001,99,Another patient's.\n")
    assert [(d.id, d.group, d.text) for d in preset("mimic_phenotypes", **settings).train] == [("1000", "10", "Hers.")]
    assert "Left out 143 annotated notes" in caplog.text
    notes.write_text("row_id,subject_id,body\n1000,10,Hers.\n")
    with pytest.raises(FewshotError, match="no TEXT column"):
        preset("mimic_phenotypes", **settings)


def test_mimic_takes_the_papers_table(preset, tmp_path):
    table = tmp_path / "paper.csv"
    table.write_text("text,label\n" + "".join(f"Lesion {n}.,ADVANCED.CANCER\n" for n in range(9)))
    corpus = preset("mimic_phenotypes", path=str(table))
    assert (mentions(corpus.train), mentions(corpus.test)) == ({"advanced cancer": 6}, {"advanced cancer": 3})
