import os
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fewshot.data.corpora.download import checksum
from fewshot.data.corpora.holdout import hold_out
from fewshot.documents import Document, classes_of
from fewshot.errors import FewshotError

rows = st.builds(Document, st.text("abA ", max_size=3), st.sampled_from("xy"), group=st.sampled_from([None, *"pqr"]))


@settings(derandomize=True, deadline=None)
@given(st.lists(rows, max_size=20), st.integers(0, 20))
def test_a_held_out_set_keeps_groups_whole_in_any_row_order(documents, size):
    corpus = hold_out(documents, size)
    assert len(corpus.test) <= size
    assert Counter(corpus.train + corpus.test) == Counter(documents)
    assert not {d.group or d.text for d in corpus.train} & {d.group or d.text for d in corpus.test}
    assert hold_out(documents[::-1], size).test == corpus.test[::-1]


def test_a_text_under_two_labels_is_never_tested():
    documents = [Document("A cough.", "lung"), Document("a  cough.", "heart"), Document("A rash.", "skin")]
    assert hold_out(documents, 3).test == documents[2:]


def test_held_out_sets_never_change():
    documents = [Document(f"Note {number}", id=str(number)) for number in range(20)]
    assert [document.id for document in hold_out(documents, 4).test] == ["1", "5", "11", "12"]


@pytest.mark.parametrize(("name", "train", "test", "classes"), [("sample", 200, 100, 5), ("sample_notes", 24, 12, 8)])
def test_samples_leave_sixteen_a_class(preset, name, train, test, classes):
    corpus = preset(name)
    assert (len(corpus.train), len(corpus.test), len(classes_of(corpus.test))) == (train, test, classes)
    assert min(Counter(label for d in corpus.train for label in d.mentions).values()) >= 16


def test_files(preset, tmp_path):
    table = tmp_path / "notes.csv"
    table.write_text("key,body,2024,who\nn7,A cough.,lung,p1\n")
    columns = {"text": "body", "label": 2024, "id": "key", "group": "who"}
    expected = [Document("A cough.", "lung", id="n7", group="p1")]
    assert preset("files", train=str(table), **columns).train == expected
    assert preset("files", test=str(table), **columns).test == expected
    with pytest.raises(FewshotError, match=r"data\.train=FILE"):
        preset("files")


def local(folder, monkeypatch, files):
    """Settings that put `files` in a public corpus's place."""
    monkeypatch.setenv("FEWSHOT_DATA", str(folder.parent))
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return {"corpus": folder.name, "sha256": {name: checksum(folder, name) for name in files}, "test_size": 0}


def test_hallmarks_are_top_level(preset, tmp_path, monkeypatch):
    labels = "< NULL<Growth--Signals AND Growth--<  Death--Apoptosis ANDGrowth--Cycle"
    files = {"text/1.txt": "A.\nB.\nC.\n", "labels/1.txt": labels, "text/2.txt": "D.\n", "labels/2.txt": "< "}
    source = local(tmp_path, monkeypatch, files)
    abstracts = preset("hallmarks_of_cancer", **source).train
    assert [(d.text, d.labels) for d in abstracts] == [("A. B. C.", ("death", "growth")), ("D.", ())]
    assert preset("hallmarks_sentences", **source).train == [Document("B.", "growth", id="1:2", group="1")]


def test_asq_values_are_located(preset, tmp_path, monkeypatch):
    values = {"GMC": "PLACE", "GMC-12": "RECORD", "St. Ode's": "PLACE"}
    tags = "".join(f'{{"identifier_type": "{kind}", "value": "{value}"}}\n' for value, kind in values.items())
    text = f"===QUERY===\nGMC-12, from GMC to St. Ode’s?\n===PHI_TAGS===\n{tags}\n===QUERY===\nDose?\n===PHI_TAGS===\n"
    first, second = preset("asq_phi", **local(tmp_path, monkeypatch, {"queries.txt": text})).train
    assert [span[:3] for span in first.spans] == [(0, 6, "RECORD"), (13, 16, "PLACE"), (20, 29, "PLACE")]
    assert second.spans == ()


def test_chia_keeps_only_the_criteria_that_were_annotated(preset, tmp_path, monkeypatch, caplog):
    files = {
        "trials/NCT1_inc.txt": "Known gout\nAble to sign\n",
        "trials/NCT1_inc.ann": "T1\tCondition 6 10\tgout\nT2\tInformed_consent 11 23\tAble to sign\n",
        "trials/NCT2_exc.txt": "Takes lithium\n",
        "trials/NCT2_exc.ann": "T1\tDrug 0 5\twarfarin\n",
    }
    (criterion,) = preset("chia", **local(tmp_path, monkeypatch, files)).train
    assert (criterion.text, criterion.mentions, criterion.group) == ("Known gout\n", ("Condition",), "NCT1")
    assert "Left out 1 of Chia's files" in caplog.text


def test_a_mixture_names_each_type_by_its_corpus_and_takes_no_more_than_asked(preset):
    corpus = preset("open_sources", corpora={"chia": 0, "sample_notes": 40}, test_size=5)
    assert (len(corpus.train), len(corpus.test)) == (35, 5)
    assert "sample_notes/DATE" in classes_of(corpus.train)


def test_a_mixture_refuses_a_corpus_without_spans(preset):
    with pytest.raises(FewshotError, match="sample, which has no spans"):
        preset("open_sources", corpora={"sample": None})


CHEST_REPORTS = """\
uid,Problems,indication,findings,impression
1,"Nodule;Fractures, Bone",Fall.,A broken rib.,A nodule too.
2,normal,Nodule?,,Clear lungs.
3,normal,Cough.,,Clear lungs.
4,No Indexing,Cough.,Not read.,
5,normal,Cough.,,
"""


def test_openi_is_one_finding_against_none_or_all_at_once(preset, tmp_path, monkeypatch):
    source = local(tmp_path, monkeypatch, {"reports.csv": CHEST_REPORTS})
    assert preset("openi", finding="fracture", **source).train == [
        Document("FINDINGS: A broken rib.\nIMPRESSION: A nodule too.", "fracture", id="1", group="1"),
        Document("IMPRESSION: Clear lungs.", "none", id="2", group="2"),
    ]
    assert [d.labels for d in preset("openi", finding="all", **source).train] == [("nodule", "fracture"), ()]
    with pytest.raises(FewshotError, match="must be all, or one of pleural effusion"):
        preset("openi", finding="gout", **source)


def test_tcga_joins_each_report_to_its_patients_stages(preset, tmp_path, monkeypatch):
    reports = "patient_filename,label,text\nTCGA-AA-0001.a,0,One.\nTCGA-AA-0001.b,0,Two.\n"
    reports += "TCGA-AA-0002.a,3,Three.\nTCGA-AA-0003.a,1,No N stage.\n"
    stages = "ajcc_pathologic_n,case_submitter_id\nN0 (i-),TCGA-AA-0001\nN2a,TCGA-AA-0002\n"
    files = {"Demo/T14_test.csv": reports, "TCGA_Metadata/TCGA_N03_patients.csv": stages}
    source = local(tmp_path, monkeypatch, files)
    assert [d.label for d in preset("tcga", **source).train] == ["none", "none", "lymph node metastasis"]
    assert [d.label for d in preset("tcga", question="stage", **source).train] == ["pT1", "pT1", "pT4"]
    assert [d.text for d in preset("tcga", **source | {"test_size": 1}).test] == ["Three."]
    with pytest.raises(FewshotError, match="nodes or stage"):
        preset("tcga", question="grade", **source)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "keys", "expected"),
    [
        ("openi", {}, {"pleural effusion": 70}),
        ("openi", {"finding": "all"}, {"pleural effusion": 70, "cardiomegaly": 149, "pneumonia": 14}),
        ("tcga", {}, {"lymph node metastasis": 181}),
        ("tcga", {"question": "stage"}, {"pT1": 81, "pT4": 47}),
    ],
)
def test_clinical_questions(preset, name, keys, expected):
    if not os.environ.get("FEWSHOT_DATA"):
        pytest.skip("needs the public corpora in $FEWSHOT_DATA")
    corpus = preset(name, **keys)
    assert (len(corpus.train), len(corpus.test)) == {"openi": (1833, 1200), "tcga": (426, 400)}[name]
    assert Counter(label for document in corpus.test for label in document.mentions).items() >= expected.items()
    assert not {document.group for document in corpus.train} & {document.group for document in corpus.test}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "sizes", "classes", "test_mentions"),
    [
        ("medical_abstracts", (2388, 0, 500), 5, 500),
        ("mts_dialog", (1207, 0, 364), 10, 364),
        ("hallmarks_of_cancer", (1552, 0, 300), 10, 386),
        ("hallmarks_sentences", (3034, 0, 700), 10, 700),
        ("wnut17", (3394, 1009, 1287), 6, 1079),
        ("ncbi_disease", (5432, 923, 940), 1, 960),
        ("bc5cdr", (4560, 4581, 4797), 2, 9809),
        ("meddocan", (500, 250, 250), 22, 5661),
        ("crossner", (700, 2121, 2506), 39, 14709),
        ("asq_phi", (651, 0, 400), 13, 1117),
        ("maccrobat", (140, 0, 60), 41, 7394),
        ("chia", (7967, 0, 1000), 15, 3682),
        ("craft", (10875, 3730, 7425), 6, 18881),
    ],
)
def test_public_corpora(preset, name, sizes, classes, test_mentions):
    if not os.environ.get("FEWSHOT_DATA"):
        pytest.skip("needs the public corpora in $FEWSHOT_DATA")
    corpus = preset(name)
    assert (len(corpus.train), len(corpus.dev), len(corpus.test)) == sizes
    assert len(classes_of(corpus.train + corpus.dev + corpus.test)) == classes
    assert sum(len(document.mentions) for document in corpus.test) == test_mentions
    released = [document for seeds in corpus.supports.values() for support in seeds for document in support]
    assert len(released) == (137 if name == "wnut17" else 0)
    ids = [document.id for document in corpus.train + corpus.dev + corpus.test + released]
    assert len(set(ids)) == len(ids)
