"""The built-in detector, and what a user adds to it. These download MiniLM.

notes.txt holds model-written development notes, with their identifiers between ⟦ and ⟧.
"""

import re
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from faker import Faker
from transformers import AutoTokenizer, BertForTokenClassification

from fewshot import FewshotError, Redactor, Span, Tagger
from fewshot.deid import detection
from fewshot.deid.language import is_english
from fewshot.documents import Document
from fewshot.metrics.leaks import leak_scores

SPANISH = "El paciente acude a urgencias por dolor en el pecho, con fiebre y tos de una semana."


@pytest.fixture(scope="module")
def redactor():
    return Redactor()


@pytest.fixture(scope="module")
def hard_notes():
    def parse(marked):
        text, spans = "", []
        for position, part in enumerate(re.split("[⟦⟧]", marked)):
            spans += [Span(len(text), len(text) + len(part), "PHI")] if position % 2 else []
            text += part
        return Document(text, spans=tuple(spans))

    return list(map(parse, Path(__file__).with_name("notes.txt").read_text("utf-8").split("====\n")))


@pytest.fixture(scope="module")
def tagger(tiny_bert, notes):
    support = notes.train[:4]
    return Tagger(plm=tiny_bert).fit([note.text for note in support], [note.spans for note in support])


def scores(redactor, documents):
    return leak_scores(documents, [result.spans for result in redactor.redact([note.text for note in documents])])


def redacted(redactor, text, **arguments):
    return redactor.redact([text], **arguments)[0].text


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_hard_notes_are_redacted_in_any_case(redactor, hard_notes, case):
    found = scores(redactor, [replace(note, text=case(note.text)) for note in hard_notes])
    assert found["covered"] > 0.95
    assert found["overreach"] < 0.08  # much of it is "Street", "Hospital" and the like, which the notes leave unmarked


def test_clinical_content_stays(redactor):
    text = "ALLERGIES: Keflex.\nShe is a 64-year-old with Graves' disease. BP 132/80, TSH 0.02. Start Tapazole 10 mg."
    assert redacted(redactor, text) == text


def test_caution_trades_other_text_for_identifiers(hard_notes):
    low, high = (scores(Redactor(caution=caution), hard_notes) for caution in (0, 1))
    assert low["covered"] < high["covered"]
    assert low["overreach"] < high["overreach"]


def test_a_note_is_redacted_alike_alone_and_among_others(redactor, hard_notes):
    texts = [note.text for note in hard_notes]
    assert [result.text for result in redactor.redact(texts)] == [redacted(redactor, text) for text in texts]


def test_empty_texts_keep_their_places(redactor):
    assert [result.text for result in redactor.redact(["", None, " \n"])] == ["", "", " \n"]


def test_known_identifiers_go_wherever_they_stand(redactor):
    known = {"name": "Summer Pain", "mrn": 4821, "address": "3 Liver Street"}
    text = "Less pain in summer; liver 48-21, 3 cm."
    assert redacted(redactor, text, identifiers=[known]) == "Less [NAME] in [NAME]; [LOCATION] [ID], 3 cm."


def test_word_lists_are_obeyed(tmp_path):
    (tmp_path / "hide.txt").write_text("blue  TEAM\n")
    redactor = Redactor(keep_words=["Boston"], hide_words=tmp_path / "hide.txt")
    text = "She moved to Boston with the blue team, and saw Dr. Ada Boston."
    assert redacted(redactor, text) == "She moved to Boston with the [REDACTED], and saw Dr. [NAME]."


def test_a_token_classifier_adds_its_finds_to_the_end_of_a_long_note(tiny_bert, tmp_path):
    network = BertForTokenClassification.from_pretrained(tiny_bert, id2label={0: "O", 1: "B-WARD"})
    network.classifier.bias.data = torch.tensor([0.0, 20.0])  # so it finds every word
    network.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(tiny_bert).save_pretrained(tmp_path)
    assert redacted(Redactor(detector=tmp_path), "cough " * 200 + "fever, 20 mg") == "[WARD], 20 mg"


def test_a_checkpoint_with_no_head_is_refused(tiny_bert):
    with pytest.raises(FewshotError, match="no token-classification head"):
        Redactor(detector=tiny_bert)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"caution": 2}, "caution"), ({"key": "k"}, "only with"), ({"hide_words": "Quill"}, "^(?!.*Quill)hide_words")],
)
def test_a_wrong_argument_is_refused(arguments, message):
    with pytest.raises(FewshotError, match=message):
        Redactor(**arguments)


def test_a_taggers_finds_add_to_the_built_in_ones(redactor, tagger, hard_notes):
    def hidden(model):
        results = model.redact([note.text for note in hard_notes])
        return {(row, at) for row, result in enumerate(results) for span in result.spans for at in range(*span[:2])}

    assert {place for place in hidden(redactor) if hard_notes[place[0]].text[place[1]].isalnum()} < hidden(tagger)


def test_a_tagger_in_a_local_folder_asks_for_no_download(tagger, monkeypatch, caplog):
    monkeypatch.setattr(detection, "needs_download", lambda adapter: True)
    monkeypatch.setattr(detection, "find_checkpoint", lambda name: pytest.fail("The Hub would be asked."))
    assert "0142" not in redacted(tagger, "Call 937-555-0142.")
    assert "only your tagger and the patterns" in caplog.text


@pytest.mark.parametrize(("text", "expected"), [(SPANISH, False), ("Maria de la Cruz", True), ("BP 120/80", True)])
def test_only_evidence_makes_a_note_foreign(text, expected):
    assert is_english(text) == expected


def test_names_from_locales_that_it_never_saw_are_hidden(redactor):
    frames = ["Wound rechecked while {} waited.", "Forms left for {} to sign", "Bed 9 / {} / fasting", "thanks to {}!"]
    documents = []
    for locale in ("da_DK", "et_EE", "lt_LT", "hr_HR", "sl_SI", "az_AZ", "tw_GH", "en_TH", "is_IS", "ga_IE"):
        faker = Faker(locale)
        faker.seed_instance(0)
        for frame in frames * 5:
            name, start = f"{faker.first_name()} {faker.last_name()}", frame.index("{")
            documents.append(Document(frame.format(name), spans=(Span(start, start + len(name), "NAME"),)))
    assert scores(redactor, documents)["covered"] > 0.95
