import json
from itertools import product

import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from fewshot import FewshotError, Span, Tagger, load
from fewshot.documents import Document
from fewshot.models.tagging.probe.decoding import span_marginals
from fewshot.text.sentences import sentences_of
from fewshot.text.tags import chunks

FEW_SHOT = ["probe", "nnshot", "simbert", "structshot", "protonet", "protonet_pd"]
# Dot products on a random encoder tell no words apart, so protonet_pd is held to its definition instead.
BY_DISTANCE = pytest.mark.parametrize("tagger", FEW_SHOT[:-1], indirect=True)
EPISODES = {"epochs": 2, "episodes": 5, "ways": 2, "queries": 2}
SOURCES = {
    "bert": ("source_bert", {"epochs": 2, "lr": 3e-3}, "structshot"),
    "bilstm": ("source_bilstm", {"epochs": 2}, "structshot"),
    "protonet": ("source_protonet", EPISODES, "protonet"),
    "protonet on bilstm": ("source_protonet", EPISODES, "protonet"),
    "protonet_pd": ("source_protonet_pd", EPISODES | {"save_support": True}, "protonet_pd"),
}
EXAMPLES = ["Seen by Quill today", "pain today and pain again", "Quill called again"]
NAMES = [[(8, 13, "NAME")], [], [(0, 5, "NAME")]]


def quoted(text, spans):
    return [text[span.start : span.end] for span in spans]


@pytest.fixture(scope="module", params=FEW_SHOT)
def tagger(request, tiny_bert):
    options = {"save_support": True} if request.param == "protonet_pd" else {}
    return Tagger(request.param, tiny_bert, options=options).fit(EXAMPLES, NAMES)


@BY_DISTANCE
def test_a_name_after_600_words_is_found(tagger):
    text = "pain today " * 300 + "by Quill again"
    assert quoted(text, tagger.predict([text])[0]) == ["Quill"]


@BY_DISTANCE
def test_offsets_hold_through_a_byte_order_mark_crlf_and_emoji(tagger):
    text = "\ufeffpain 😀 today\r\n\r\n  Seen by Quill today"
    assert (text.index("Quill"), text.index("Quill") + 5, "NAME") in [span[:3] for span in tagger.predict([text])[0]]


def test_answers_do_not_depend_on_the_batch_and_empty_texts_keep_their_rows(tagger, notes):
    texts = [notes.test[0].text, "", "Quill", None, "\u200b"]
    together = [[span[:3] for span in spans] for spans in tagger.predict(texts)]
    assert together == [[span[:3] for span in tagger.predict([text])[0]] for text in texts]
    assert together[1] == together[3] == []


def test_a_saved_tagger_is_the_same_and_spells_no_name(tagger, notes, tmp_path):
    tagger.save(tmp_path)
    texts = [notes.test[0].text, *EXAMPLES]
    assert load(tmp_path).explain(texts) == tagger.explain(texts)
    assert not any(b"quill" in path.read_bytes().lower() for path in tmp_path.iterdir())


@pytest.mark.parametrize(("name", "scheme"), list(product(["nnshot", "structshot"], ["io", "bio"])))
def test_a_query_equal_to_a_support_word_matches_it(tiny_bert, name, scheme):
    text, spans = "Ada Quill saw Boston on 3 May", [Span(0, 9, "NAME"), Span(14, 20, "CITY"), Span(24, 29, "DATE")]
    options = {"scheme": scheme} | ({"tau": 0.001} if name == "structshot" else {})
    found = Tagger(name, tiny_bert, options=options).fit([text], [spans]).predict([text])[0]
    assert [span[:3] for span in found] == [span[:3] for span in spans]


def test_emissions_are_minus_the_least_squared_distance(tiny_bert, annotated):
    model = Tagger("nnshot", tiny_bert).fit(*annotated).model_
    sentences = sentences_of(Document("Seen in Boston on Monday"))
    distances = torch.cdist(model.head.unit_vectors(sentences), model.head.support_vectors).square()
    least = torch.stack([distances[:, model.head.support_tags == tag].amin(1) for tag in range(len(model.tags))], dim=1)
    assert torch.allclose(model.emissions(sentences), -least, atol=1e-4)


def test_pair_wise_emissions_follow_their_definition(tiny_bert):
    support, query = ["pain today", "chest pain"], "lung pain"
    model = Tagger("protonet_pd", tiny_bert).fit(support, [[], [(0, 5, "PART")]]).model_
    inputs = AutoTokenizer.from_pretrained(tiny_bert)([query] * 2, support, return_tensors="pt")
    states = AutoModel.from_pretrained(tiny_bert)(**inputs).last_hidden_state
    assert states.shape[1] == 7
    centres = torch.stack([states[[0, 0, 1], [4, 5, 5]].mean(0), states[1, 4]])
    assert torch.allclose(
        model.emissions(sentences_of(Document(query))), states[:, 1:3].mean(0) @ centres.T / 8, atol=1e-4
    )
    assert len(model.emissions(sentences_of(Document("pain " * 601)))) == 601


def test_unlabelled_text_without_entities_teaches_none(tiny_bert):
    tagger = Tagger(plm=tiny_bert).fit(
        EXAMPLES, NAMES, unlabelled=["pain today and pain again"] * 40 + ["Seen today"] * 60
    )
    assert [len(spans) for spans in tagger.predict(["pain again today", "Seen today", EXAMPLES[0]])] == [0, 0, 1]


@pytest.mark.parametrize("source", SOURCES)
def test_a_source_stage_leaves_an_encoder_for_the_taggers(tiny_bert, annotated, tmp_path, source):
    name, options, target = SOURCES[source]
    stage = Tagger(name, "bilstm" if "bilstm" in source else tiny_bert, options=options).fit(*annotated)
    stage.save(tmp_path)
    assert load(tmp_path).predict(annotated[0][:1]) == stage.predict(annotated[0][:1])
    facts = json.loads((tmp_path / "encoder/source.json").read_text())
    tagger = Tagger(target, tmp_path).fit(EXAMPLES, NAMES)
    assert "Quill" in " ".join(quoted(EXAMPLES[0], tagger.predict(EXAMPLES[:1])[0]))
    assert sum(facts["transitions"]) > 200
    if target == "structshot":
        assert (tagger.model_.metadata["transitions"], tagger.model_.metadata["tau"]) == (
            facts["transitions"],
            facts["tau"],
        )
    if target == "protonet_pd":
        assert tagger.model_.head.learned_scores.tolist() == facts["pd_scores"]
        assert any(facts["pd_scores"][:7])


def test_glove_vectors_reach_words_that_the_source_never_had(annotated, tmp_path, caplog):
    glove = tmp_path / "glove.txt"
    glove.write_text("".join(f"{word} {' '.join([value] * 100)}\n" for word, value in (("zzyzx", "1"), ("qat", "2"))))
    Tagger("source_bilstm", options={"epochs": 1}).fit(*annotated)
    assert "not from GloVe" in caplog.text
    encoder = Tagger("source_bilstm", options={"epochs": 1, "glove": str(glove)}).fit(*annotated).model_.encoder
    before = encoder.embed_texts(["Zzyzx", "qat", "other"])
    encoder.network.glove[encoder.network.glove == 1] = 0
    assert torch.isclose(before, encoder.embed_texts(["Zzyzx", "qat", "other"])).all(1).tolist() == [False, True, True]


@pytest.mark.parametrize(("spans", "cause"), [([[]], "no entities"), ([[(0, 99, "X")]], "runs from 0 to 99")])
def test_a_mistake_names_its_cause(tiny_bert, spans, cause):
    with pytest.raises(FewshotError, match=cause):
        Tagger(plm=tiny_bert).fit(["short"], spans)


@pytest.mark.parametrize("unlabelled", [None, ["Quill"], ["pain", "Quill today"]])
def test_the_probe_learns_from_a_text_that_is_all_entity(tiny_bert, unlabelled):
    found = Tagger(plm=tiny_bert).fit(["Quill"], [[(0, 5, "NAME")]], unlabelled).predict(["Quill"])[0]
    assert [span[:3] for span in found] == [(0, 5, "NAME")]
    assert 0 < found[0].score <= 1


def test_the_probe_generalises_and_gives_evidence_of_the_right_note(tiny_bert, notes):
    train, others = notes.train[:12], [note.text for note in notes.train[12:]]
    tagger = Tagger(plm=tiny_bert).fit([n.text for n in train], [n.spans for n in train], others, [n.id for n in train])
    pairs = list(zip(notes.test, tagger.explain([note.text for note in notes.test]), strict=True))
    found = [(span.score, span._replace(score=1.0) in note.spans) for note, one in pairs for span in one.spans]
    right, wrong = (torch.tensor([score for score, exact in found if exact == side]) for side in (True, False))
    assert len(right) > 15
    assert right.mean() > wrong.mean()
    assert all(len(one.evidence) == len(one.spans) for _, one in pairs)
    assert max(set(own := tagger.explain([train[3].text])[0].evidence), key=own.count) == train[3].id


def test_a_spans_chance_is_the_share_of_the_paths_that_hold_it(tiny_bert):
    model = Tagger(plm=tiny_bert).fit(["Ada saw May"], [[(0, 3, "NAME"), (8, 11, "DATE")]]).model_
    torch.manual_seed(0)
    emissions, chain = torch.randn(4, 5), model.crf()
    paths = torch.tensor(list(product(range(5), repeat=4)))
    scores = (
        chain.start[paths[:, 0]]
        + chain.transitions[paths[:, :-1], paths[:, 1:]].sum(1)
        + emissions[range(4), paths].sum(1)
    )
    entities = [set(chunks([model.tags[tag] for tag in path])) for path in paths.tolist()]
    expected = [scores.softmax(0)[[span in own for own in entities]].sum() for span in ((0, 1, "DATE"), (3, 3, "NAME"))]
    found = span_marginals(
        chain, emissions, [4], torch.tensor([3, 1, 0, 4]), torch.tensor([0, 3]), torch.tensor([1, 3])
    )
    assert torch.allclose(found.float(), torch.stack(expected), atol=1e-5)


def test_reading_in_blocks_changes_no_answer(tiny_bert, annotated, notes, monkeypatch):
    def found():
        tagger = Tagger(plm=tiny_bert).fit([*annotated[0], None], [*annotated[1], None])
        return [span[:3] for span in tagger.predict([notes.test[0].text])[0]]

    expected = found()
    monkeypatch.setattr("fewshot.models.tagging.base._BLOCK_WORDS", 20)
    assert found() == expected != []


def test_each_span_abstains_on_its_own_and_not_the_note_on_its_worst(tiny_bert, annotated):
    scores = sorted(span.score for span in Tagger(plm=tiny_bert).fit(*annotated).predict(annotated[0][:1])[0])
    threshold = (scores[0] + scores[-1]) / 2
    (answer,) = Tagger(plm=tiny_bert, options={"threshold": threshold}).fit(*annotated).explain(annotated[0][:1])
    assert list(answer.spans_abstained) == [span.score < threshold for span in answer.spans]
    assert set(answer.spans_abstained) == {True, False}
    assert not answer.abstained
    assert [span["abstained"] for span in answer.row()["spans"]] == list(answer.spans_abstained)


@pytest.mark.parametrize(("options", "expected"), [({}, "bf16"), ({"bf16": False}, "fp32")])
def test_the_probe_takes_bf16_where_it_is_native(tiny_bert, monkeypatch, options, expected):
    monkeypatch.setattr("fewshot.encoders.hardware._has_native_bf16", lambda device: True)
    assert Tagger(plm=tiny_bert, options=options).fit(EXAMPLES, NAMES).model_.encoder.hardware.precision == expected
