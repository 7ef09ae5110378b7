"""The probe's passage reader, on a tiny random BERT: so only stems, statuses and labels can carry these answers."""

import json
import pickle
import random
import shutil

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import fewshot
from fewshot import Classifier, FewshotError
from fewshot.documents import Document
from fewshot.encoders.checkpoint import find_checkpoint
from fewshot.encoders.entailment import entailment_probabilities
from fewshot.encoders.hardware import choose_hardware
from fewshot.encoders.huggingface import limit_relative_positions
from fewshot.models.base import TrainingData
from fewshot.models.classification.probe.passages.term_learning import held_out_hits, learn_terms
from fewshot.models.classification.probe.whole_text.calibration import estimate_priors
from fewshot.models.spec import build_model

FILLER = [
    "Vitals were taken on arrival.",
    "Lives alone in a flat.",
    "Bloods are due next week.",
    "Walks to the shops most days.",
    "Sleep is adequate.",
    "The wound dressing was changed.",
    "Appetite is fair.",
    "Will return for review.",
    "Tablets were counted.",
    "Transport has been booked.",
]


def note(sentence="", seed=0, length=30):
    generator = random.Random(seed)
    sentences = generator.choices(FILLER, k=length)
    sentences.insert(generator.randrange(length), sentence)
    return " ".join(sentences)


def from_names(encoder, *names, **options):
    return Classifier(plm=encoder, options={"descriptions": dict(zip(names, names, strict=True)), **options}).fit(
        [], []
    )


def examples(yes, no, count=8, first_seed=0, length=30):
    sentences = [yes] * count + [no, ""] * (count // 2)
    return [note(sentence, first_seed + seed, length) for seed, sentence in enumerate(sentences)]


@pytest.fixture(scope="module")
def gout(tiny_bert):
    return from_names(tiny_bert, "gout", "none")


@pytest.fixture(scope="module")
def tiny_nli(tiny_bert, tmp_path_factory):
    """An NLI checkpoint that finds a contradiction in every pair."""
    from transformers import BertForSequenceClassification

    folder = shutil.copytree(tiny_bert, tmp_path_factory.mktemp("nli") / "checkpoint")
    labels = dict(enumerate(["NEUTRAL", "CONTRADICTION", "ENTAILMENT"]))
    torch.manual_seed(0)
    network = BertForSequenceClassification.from_pretrained(tiny_bert, id2label=labels)
    network.classifier.bias.data = torch.tensor([0.0, 5.0, 0.0])
    network.save_pretrained(folder)
    return folder


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        ("Gout flared in the left toe.", "gout"),
        ("GOUTY ARTHRITIS OF THE TOE.", "gout"),
        ("Probable gout.", "gout"),
        ("History of gout.", "gout"),
        ("No rash, but gout is active.", "gout"),
        ("There is no sign of gout.", "none"),
        ("Her uncle has gout.", "none"),
        ("Gout: no.", "none"),
        ("Ring us if gout develops.", "none"),
        ("Cannot exclude gout.", "none"),
        ("The toe is fine.", "none"),
    ],
)
def test_one_sentence_decides_alone_and_in_a_long_note(gout, sentence, label):
    assert gout.predict([sentence, note(sentence, length=200)]) == [label, label]


def test_the_deciding_sentence_is_quoted(gout):
    text = note("Her uncle has gout. Gout flared in the left toe.")
    (answer,) = gout.explain([text])
    assert [text[span.start : span.end] for span in answer.passages] == ["Gout flared in the left toe."]


def test_passages_come_strongest_first(gout):
    text = "Probable gout. Rest advised. Gout was confirmed by aspiration."
    assert [text[span.start] for span in gout.explain([text])[0].passages] == ["G", "P"]


def test_a_note_that_has_no_class_quotes_nothing(gout):
    assert gout.explain([note("No gout.")])[0].passages == ()


def test_text_with_no_word_abstains(gout):
    assert [answer.abstained for answer in gout.explain(["12 34 56", "?!", "Feels well."])] == [True, True, False]


@given(st.lists(st.text(st.characters(), max_size=40) | st.sampled_from(["gout", "no gout", "Gout: 0/3"]), max_size=4))
def test_any_texts_get_probabilities_and_passages_inside_them(gout, texts):
    for text, answer in zip(texts, gout.explain(texts), strict=True):
        assert sum(answer.probabilities) == pytest.approx(1 if text.strip() else 0)
        assert all(0 <= span.start < span.end <= len(text) for span in answer.passages)


def test_an_answer_does_not_depend_on_the_other_notes(gout):
    texts = ["Chronic tophaceous gout", note("Gout flared."), "Possible gout", "Fine."]
    alone = np.concatenate([gout.predict_proba([text]) for text in texts])
    assert np.allclose(gout.predict_proba(texts), alone, atol=0.02)


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        ("He drinks every evening.", "current drinker"),
        ("He used to drink.", "former drinker"),
        ("Drinking was heavy for years. Quit in 2011.", "former drinker"),
        ("PAST MEDICAL HISTORY:\nAsthma.\nHe drinks every evening.", "current drinker"),
        ("Denies drinking.", "never drinker"),
        ("Her brother drinks.", "none"),
    ],
)
def test_a_name_says_which_status_it_asks_for(tiny_bert, sentence, label):
    model = from_names(tiny_bert, "current drinker", "former drinker", "never drinker", "none")
    assert model.predict([sentence]) == [label]


def test_a_class_named_as_a_denial_takes_the_notes_that_say_nothing(tiny_bert):
    model = from_names(tiny_bert, "gout", "no gout")
    assert model.predict([note("Gout flared."), note("No gout."), note()]) == ["gout", "no gout", "no gout"]


def test_codes_that_differ_in_a_digit_are_told_apart(tiny_bert):
    model = from_names(tiny_bert, "CKD3", "CKD4")
    assert model.predict([note("Known ckd3b."), note("Now CKD4, biopsies clear (0/2).")]) == ["CKD3", "CKD4"]


def test_each_name_is_a_question_of_its_own(tiny_bert):
    model = build_model("probe", "multilabel", tiny_bert)
    model.fit(TrainingData([], ["gout", "deep vein thrombosis"]))
    texts = ["Gout and a DVT.", "Thrombosis of a deep vein, without gout.", "A deep cut."]
    labels = [answer.labels for answer in model.predict(list(map(Document, texts)))]
    assert labels == [("gout", "deep vein thrombosis"), ("deep vein thrombosis",), ()]


def test_a_description_lists_alternatives_and_is_not_saved(tiny_bert, tmp_path):
    model = Classifier(plm=tiny_bert, options={"descriptions": {1: "podagra or tophus", 0: "none"}}).fit([], [])
    model.save(tmp_path)
    assert fewshot.load(tmp_path).predict(["A tophus is seen.", "Podagra again.", "No podagra."]) == [1, 1, 0]
    assert not any(b"podagra" in path.read_bytes() for path in tmp_path.iterdir())


def test_yes_alone_is_no_question(tiny_bert):
    with pytest.raises(FewshotError, match="name in words"):
        from_names(tiny_bert, "yes", "no")


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), (1, 0), (True, False)])
def test_the_examples_show_what_yes_means(tiny_bert, tmp_path, yes, no):
    model = Classifier(plm=tiny_bert).fit(examples("Pruritus noted.", "Pruritus not noted."), [yes] * 8 + [no] * 8)
    model.save(tmp_path)
    texts = [note("Bad pruritus at night.", 50), note("Denies pruritus.", 51), note("", 52)]
    assert fewshot.load(tmp_path).predict(texts) == [yes, no, no]
    assert not any(b"prurit" in path.read_bytes() for path in tmp_path.iterdir())


def test_examples_add_a_term_that_the_name_lacks(tiny_bert):
    model = Classifier(plm=tiny_bert).fit(
        examples("Pruritus noted.", "No pruritus noted."), ["itch"] * 8 + ["none"] * 8
    )
    assert model.predict([note("Bad pruritus.", 50), note("Bad itching.", 51), note("", 52)]) == [
        "itch",
        "itch",
        "none",
    ]


def test_labels_teach_whether_a_doubt_counts(tiny_bert):
    def model_taught(label):
        texts = examples("Gout flared.", "No gout.") + [note("Possible gout.", seed) for seed in range(30, 42)]
        return Classifier(plm=tiny_bert).fit(texts, ["gout"] * 8 + ["none"] * 8 + [label] * 12)

    answers = [model_taught(label).predict([note("Possible gout.", 99)])[0] for label in ("gout", "none")]
    assert answers == ["gout", "none"]


def test_labels_on_sentences_serve_for_long_notes(tiny_bert):
    texts = ["Pruritus at night.", "Severe pruritus.", "Pruritus of both arms.", "Has pruritus.", *FILLER[:4]]
    model = Classifier(plm=tiny_bert).fit(texts, ["itch"] * 4 + ["none"] * 4)
    assert model.predict([note("Pruritus is worse.", length=100), note(length=100)]) == ["itch", "none"]


def test_a_balanced_support_does_not_make_a_rare_class_common(tiny_bert):
    notes = [note("Gout flared." if seed < 3 else "", 100 + seed, 8) for seed in range(100)]
    support = examples("Gout flared.", "No gout.", length=8)
    model = Classifier(plm=tiny_bert).fit(support, ["gout"] * 8 + ["none"] * 8, notes)
    assert model.predict(notes) == ["gout"] * 3 + ["none"] * 97


def test_the_evidence_names_examples_of_the_answers_class(tiny_bert):
    labels = ["gout"] * 8 + ["none"] * 8
    ids = [f"{label}-{row}" for row, label in enumerate(labels)]
    model = Classifier(plm=tiny_bert).fit(examples("Gout flared.", "No gout."), labels, ids=ids)
    answers = model.explain([note("Gout again.", 50), note("", 51)])
    assert [{name[:4] for name in answer.evidence} for answer in answers] == [{"gout"}, {"none"}]


def test_topics_are_read_as_a_whole_and_quote_their_most_typical_sentence(tiny_bert):
    texts = [
        "wheezing and sputum",
        "sputum again",
        "wheezing again",
        "ankle oedema",
        "oedema and orthopnea",
        "orthopnea",
    ]
    model = Classifier(plm=tiny_bert).fit(texts, ["lung"] * 3 + ["heart"] * 3)
    text = "Came by bus. Wheezing and sputum for a week. Lives alone."
    (passage,) = model.explain([text])[0].passages
    assert model.model_.metadata["reading"] == "text"
    assert text[passage.start : passage.end] == "Wheezing and sputum for a week."


def test_reading_only_passages_needs_a_class_for_notes_without_one(tiny_bert):
    with pytest.raises(FewshotError, match="needs a class called none"):
        from_names(tiny_bert, "gout", "asthma", reading="passages")


def test_a_users_cues_apply_and_stay_with_the_model(tiny_bert, gout, tmp_path):
    cues = tmp_path / "ward.yaml"
    cues.write_text("cues:\n  - {name: ward slang, status: absent, phrases: [zilch]}\n")
    from_names(tiny_bert, "gout", "none", cues=str(cues)).save(tmp_path / "model")
    cues.unlink()
    assert gout.predict(["Zilch gout."]) == ["gout"]
    assert fewshot.load(tmp_path / "model").predict(["Zilch gout."]) == ["none"]
    assert "ward.yaml" not in (tmp_path / "model/model.json").read_text()


def test_a_pickled_model_answers_alike(gout):
    texts = [note("Gout flared."), note()]
    assert np.allclose(pickle.loads(pickle.dumps(gout)).predict_proba(texts), gout.predict_proba(texts))


def test_label_shift_is_recovered():
    generator = np.random.default_rng(0)
    is_rare = generator.random(5000) < 0.1
    log_odds = 3 * generator.normal(np.where(is_rare, 1.5, -1.5))
    rare = 1 / (1 + np.exp(-log_odds))
    assert estimate_priors(np.column_stack([rare, 1 - rare]))[0] == pytest.approx(0.1, abs=0.02)


def test_an_encoder_in_a_folder_fetches_no_entailment_model(gout):
    assert gout.model_.entailment is None


def test_entailment_is_read_by_its_labels_names_and_whatever_the_batch(tiny_nli):
    pairs = [("Short.", "There is gout."), (note(), "There is gout."), ("A lone \ud800 [SEP].", "There is gout.")]
    arguments = (find_checkpoint(tiny_nli), choose_hardware("fp32"))
    together = entailment_probabilities(pairs, *arguments)
    assert together[:, 1].min() > 0.9
    assert torch.allclose(together, torch.cat([entailment_probabilities([pair], *arguments) for pair in pairs]))


def test_a_contradiction_lowers_a_near_match(tiny_bert, gout, tiny_nli):
    plain, checked = (from_names(tiny_bert, "neuropathy", "none", entailment=name) for name in (None, str(tiny_nli)))
    text = ["Polyneuropathy."]
    assert checked.predict_proba(text)[0, 0] < plain.predict_proba(text)[0, 0] - 0.05


def test_a_copied_model_holds_its_entailment_model(tiny_bert, tiny_nli, tmp_path):
    original = shutil.copytree(tiny_nli, tmp_path / "nli")
    model = from_names(tiny_bert, "neuropathy", "none", entailment=str(original))
    expected = model.predict_proba(["Polyneuropathy."])
    model.save(tmp_path / "model", copy_encoder=True)
    shutil.rmtree(original)
    fewshot.load(tmp_path / "model").save(tmp_path / "model")
    assert json.loads((tmp_path / "model/model.json").read_text())["entailment"]["name"] == "entailment"
    assert np.allclose(fewshot.load(tmp_path / "model").predict_proba(["Polyneuropathy."]), expected)


def test_a_checkpoint_that_is_no_entailment_model_is_refused(tiny_bert):
    with pytest.raises(FewshotError, match="choose an NLI checkpoint"):
        from_names(tiny_bert, "gout", "none", entailment=str(tiny_bert))


def test_dropping_far_relative_positions_changes_no_output():
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    sizes = {
        "vocab_size": 50,
        "hidden_size": 16,
        "intermediate_size": 16,
        "num_hidden_layers": 2,
        "pooler_hidden_size": 16,
    }
    attention = {
        "relative_attention": True,
        "position_buckets": 64,
        "pos_att_type": ["p2c", "c2p"],
        "share_att_key": True,
    }
    torch.manual_seed(0)
    config = DebertaV2Config(num_attention_heads=2, initializer_range=0.5, **sizes, **attention)
    network, ids = DebertaV2ForSequenceClassification(config).eval(), torch.randint(50, (3, 20))
    expected = network(ids).logits
    limit_relative_positions(network, 20)
    assert network.deberta.encoder.rel_embeddings.num_embeddings == 40
    assert torch.allclose(network(ids).logits, expected, atol=1e-5)


def test_a_label_that_every_example_has_gives_no_nan(tiny_bert):
    model = Classifier(plm=tiny_bert).fit(["pruritus", "pruritus, wheeze", "bad pruritus"], [[1], [1, 2], [1]])
    assert np.isfinite(model.predict_proba(["pruritus", "wheeze"])).all()


@pytest.mark.parametrize(
    ("name", "yes", "no"),
    [
        ("migraine without aura", "Migraine without aura.", "Migraine with aura."),
        ("C. difficile", "Stool has C. difficile.", "Temp 37 C."),
        ("anaemia, chronic", "Chronic anemia.", "Chronic cough."),
        ("anaemia, low haemoglobin", "Hemoglobin is low.", "Low mood."),
        ("diabetes (type 2)", "Type II diabetes.", "Type 1 diabetes for 2 years."),
        ("heart failure (CHF)", "Known CHF.", "Heart sounds normal."),
        ("pain in the hip or wrist", "Wrist pain.", "Wrist is supple."),
        ("HER2 positive", "ER-/PR-/HER-2+ tumour.", "ER positive, HER2-."),
        ("Does the patient have a rash?", "Itchy rash.", "No rash."),
        ("peripheral artery disease", "Known PAD with claudication.", "Uses a heating pad."),
        ("loss of consciousness", "Brief LOC.", "Loss of appetite."),
        ("vitamin A deficiency", "Vitamin A deficiency.", "She has a vitamin D deficiency."),
        ("small cell carcinoma", "Small cell carcinoma.", "Non-small cell carcinoma."),
        ("COVID-19", "Has COVID19.", "Aged 19."),
        ("stage III", "Stage 3b.", "Stage II for 3 years."),
        ("AS", "Severe AS.", "Seen as planned."),
    ],
)
def test_names_as_people_write_them(tiny_bert, name, yes, no):
    assert from_names(tiny_bert, name, "none").predict([yes, no]) == [name, "none"]


def test_a_long_text_keeps_a_topic_that_no_passage_names(tiny_bert):
    texts = ["wheezing", "wheezing, sputum", "sputum", "oedema", "oedema, murmur", "murmur", *FILLER[:3]]
    model = Classifier(plm=tiny_bert, options={"max_learned_terms": 0})
    model.fit(texts, ["pulmonology"] * 3 + ["cardiology"] * 3 + ["none"] * 3)
    assert model.predict(["wheezing, sputum. " * 60]) == ["pulmonology"]


@pytest.mark.parametrize(
    ("descriptions", "none"),
    [
        ({"positive": "pleased with the care", "negative": "cross about the care"}, None),
        ({"yes": "drinker", "no": "never drinker", "unknown": "unknown"}, 2),
        ({"yes": "gout", "no": "The patient does not have gout."}, 1),
    ],
)
def test_a_description_outranks_a_name_in_saying_which_class_is_none(tiny_bert, descriptions, none):
    assert Classifier(plm=tiny_bert, options={"descriptions": descriptions}).fit([], []).model_.metadata["none"] == none


def test_none_alone_is_refused(tiny_bert):
    with pytest.raises(FewshotError, match="nothing to look for"):
        from_names(tiny_bert, "none")


def test_terms_that_only_fit_their_own_examples_are_not_credited(gout):
    incidence = sparse.csc_array(np.repeat(np.eye(6), 2, axis=0))  # each term stands in two examples
    arguments = (incidence, np.arange(12) < 4, np.zeros(12, dtype=bool), gout.model_.settings)
    assert learn_terms(*arguments)
    assert not held_out_hits(*arguments).any()
