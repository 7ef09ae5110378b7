"""`predict labels=`, which needs no checkpoint."""

import pytest

from fewshot import Classifier
from fewshot.config.labels import parse_labels
from fewshot.errors import FewshotError


@pytest.fixture
def ask(predict, tiny_bert):
    def run(output, labels, source="notes.csv", **keys):
        return predict(source, output, checkpoint=None, labels=labels, plm={"name": str(tiny_bert)}, **keys)

    return run


@pytest.mark.parametrize(
    ("labels", "descriptions", "task", "expected"),
    [
        ("gout", None, "multilabel", {"gout": "gout"}),
        ("[Crohn's (ileal), no]", None, "multilabel", {"Crohn's (ileal)": "Crohn's (ileal)", "no": "no"}),
        ('["pain, chronic",NONE]', None, "classes", {"pain, chronic": "pain, chronic", "NONE": "NONE"}),
        ('{250:diabetes,b:"at 1:2",none}', None, "classes", {"250": "diabetes", "b": "at 1:2", "none": "none"}),
        (["dm", "gout"], {"dm": "diabetes"}, "multilabel", {"dm": "diabetes", "gout": "gout"}),
        (None, {"dm": "diabetes"}, "multilabel", {"dm": "diabetes"}),
    ],
)
def test_spellings(labels, descriptions, task, expected):
    parsed = parse_labels(labels, descriptions)
    assert (parsed.task, list(parsed.descriptions.items())) == (task, list(expected.items()))


@pytest.mark.parametrize(
    ("labels", "descriptions", "message"),
    [
        ("[]", None, "names nothing to look for"),
        ("[None]", None, "names nothing to look for"),
        ("[gout,Gout]", None, "has Gout twice"),
        ("{gout:a,gout:b}", None, "a name twice"),
        ("[gout,2]", None, "Label 2 is a number"),
        (7, None, "Label 1 is a number"),
        ('[gout,""]', None, "has no words"),
        ("[[gout]]", None, "must be a list of names"),
        ("[gout", None, "cannot be read"),
        ("[gout]", {"dm": "diabetes"}, "has dm, which is not in labels"),
        ("{gout:podagra}", {"gout": "urate"}, "keep one"),
        ("[gout]", "podagra", "must be {name:description}"),
    ],
)
def test_mistakes(labels, descriptions, message):
    with pytest.raises(FewshotError, match=message):
        parse_labels(labels, descriptions)


def test_the_answers_are_the_librarys_in_any_file(ask, tiny_bert, table, sentences, rows_of):
    notes, names = sentences(6), ["cancer", "lung disease", "none"]
    model = Classifier(plm=tiny_bert, options={"descriptions": dict(zip(names, names, strict=True))}).fit([], [])
    expected = model.predict_proba([note["text"] for note in notes])
    for count in (6, 1):
        rows = rows_of(ask(f"{count}.jsonl", names, table(notes[:count])))
        assert [list(row["probabilities"].values()) for row in rows] == pytest.approx(expected[:count], abs=1e-3)


@pytest.mark.parametrize("changed", [["cancer", "gout"], ["pain", "cancer"], {"cancer": "tumour", "pain": "pain"}])
def test_changed_labels_reuse_no_answers(ask, table, sentences, small_chunks, changed):
    table(sentences(6))
    ask("out.csv", ["cancer", "pain"], shards=2, shard=0)
    assert not ask("out.csv", changed, shards=2, shard=1).exists()
    assert ask("out.csv", changed, shards=2, shard=0).read_bytes() == ask("whole.csv", changed).read_bytes()


def test_the_probes_settings_are_checked(ask, table, sentences):
    with pytest.raises(FewshotError, match=r"no setting model\.nonsense"):
        ask("out.csv", ["cancer", "pain"], table(sentences(1)), model={"nonsense": 1})


def test_the_command_takes_names_as_people_write_them(command, tiny_bert, table, rows_of, tmp_path):
    keys = [f"input={table([{'text': 'Cough.'}])}", "output=out.xlsx", f"plm.name={tiny_bert}"]
    command("predict", *keys, "labels=[Crohn's disease, neumonía]", "model.cutoff={neumonía:0,Crohn's disease:1}")
    (row,) = rows_of(tmp_path / "out.xlsx")
    assert (row["predicted: Crohn's disease"], row["predicted: neumonía"]) == ("no", "yes")
