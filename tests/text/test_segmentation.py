import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewshot.text.segmentation import MAX_SENTENCE, split_sentences


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Has COPD.|Takes 5 mg.",
        "HAS COPD.|TAKES 5 MG.|NO FEVER.",
        "has copd.|takes 5 mg.|no fever.",
        "Seen by Dr. Oak today.|Well.",
        "SEEN BY DR. OAK TODAY.|WELL.",
        "seen by dr. oak today.|well.",
        "Takes 5.5 mg b.i.d. with food.|No pain.",
        "TAKES 5.5 MG B.I.D. WITH FOOD.",
        "Avoid NSAIDs, e.g. Advil.",
        "Avoid NSAIDs (e.g. Advil) for now.",
        "Takes it b.i.d.|She has no pain.",
        "Smoker: No.|Drinks wine.",
        "Slide No. 4 is clear.",
        "Has MS.|Denies pain.",
        "Size is 4 mm.|Margins are clear on CT.|Looks ill.|Rest.",
        "Ms. Oak came.",
        "MR. Oak came.",
        "No growth of E. coli or S. aureus.",
        "No hepatitis B.|Has asthma.",
        "Pt. denies pain, neg. for fever.",
        "No evidence of. malignancy.",
        "1. No edema.|2. Small effusion.",
        "• Heart: Denies pain.|Endorses dyspnea.",
        "- Heart: Denies pain.|Endorses dyspnea.",
        "1) Denies pain.|Endorses dyspnea.",
        "a. Denies pain.|Endorses dyspnea.",
        "Gout.|- Asthma.|- Eczema.",
        'A 2" cut.|Bleeding stopped.|A 3" bruise.',
        "No edema (see note.|Cough is dry.|Sleeps well).",
        'She said "no pain."|(Cough is dry.)|Sleeps well.',
        "No fever 😀 é.|Cough is dry.",
        "Is it gout?|Uric acid is high.",
    ],
)
def test_sentences_on_one_line(marked):
    assert sentences(marked.replace("|", " ")) == marked.split("|")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "marked",
    [
        "She denies chest\npain or fever.",
        "There is no evidence of\nPneumocystis.",
        "THE PATIENT WAS SEEN IN CLINIC TODAY AND DENIES CHEST\nPAIN OR FEVER.",
        "the patient was seen in clinic today and denies chest\npain or fever.",
        "The patient was seen in the clinic today and has never had severe\nCrohn disease.",
        "Problems:|- no fever|- cough",
        "1. No fever|2. Cough|3) Gout",
        "no fever|cough|rash",
        "No fever|Cough|COPD",
        "FAMILY HISTORY|gout in two aunts.",
        "Smoker: no|Alcohol: yes|drugs: no",
        "[ ] Asthma|[x] Gout",
        "Lungs are clear on both sides with no wheeze or crackles heard\n|cough at night.",
    ],
)
def test_wrapped_lines_are_joined_and_other_lines_are_not(marked, newline):
    marked = marked.replace("\n", newline)
    assert sentences(marked.replace("|", newline)) == [sentence.strip() for sentence in marked.split("|")]


@pytest.mark.parametrize("unit", ["word ", "x", "a, b "])
def test_text_with_no_stops_comes_in_bounded_parts(unit):
    assert max(map(len, sentences(unit * 5000))) <= MAX_SENTENCE


def test_a_long_run_is_cut_between_words():
    assert {word for sentence in sentences("wheeze " * 500) for word in sentence.split()} == {"wheeze"}


@given(st.lists(st.sampled_from([*'aB1.?:,"()-é😀。\ud800\ufeff\x1c\xa0 \t\r\n\f', "No", "Dr", "She ", "of", "..."])))
def test_every_visible_character_is_in_one_sentence(pieces):
    text = "".join(pieces)
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
