"""Patterns, guards, repeats and overlaps, with no model."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewshot import Span
from fewshot.deid.categories import OTHER, category_of
from fewshot.deid.detection import resolve
from fewshot.deid.replacement import mask

IDENTIFIERS = {
    "DATE": "03/14/2021|3-14-21|14.03.2021|2021-03-14|March 3rd, 2023|3 Mar 2023|14-Mar-21|Sept. 2019|Feb 21|11/28"
    "|12 de marzo de 2010|04/2019|the 5th of May|14MAR2021",
    "PHONE": "(617) 555-0142|617.555.0142|+44 20 7946 0958|555-0142|1-800-555-0199|617 555 0142 x12|91 555 01 42",
    "EMAIL": "a.quill+x@example.org|o'neil@mail.example.co.uk",
    "URL": "https://portal.example.org/p?id=7|www.example.com/ada|example.org|192.0.2.17|fe80::1c2a",
    "ID": "4471902|123-45-6789|MRN-88213|AB1234|H12345678X|2021-004-17",
}
ORDINARY = (
    "BP 120/80, pain 7/10, strength 5/5, 2/6 murmur, Hb 9.8, B12 low, 500 mg, may 10 mg help? 1/2 tab, 25000 units"
)


def hide(text, tagged):
    return mask(text, resolve(text, tagged=tagged))


def found(text, quote, label, score=1.0):
    return Span(text.index(quote), text.index(quote) + len(quote), label, score)


@pytest.mark.parametrize(("label", "value"), [(k, v) for k, values in IDENTIFIERS.items() for v in values.split("|")])
def test_structured_identifiers_are_hidden_without_any_example(label, value):
    assert hide(f"Noted ({value}).", []).text.replace("the ", "") == f"Noted ([{label}])."


@pytest.mark.parametrize(
    "text",
    "MRN: 482|seen on 5/5|617–555–1234|3‑14‑2021|617\u00a0555\u00a01234|seen.3/14/2021|scan_1234567.pdf"
    "|MRN:\t4821|MRN=4821|MRN is 4821|MRN 12.345.678|DOB 03 14 1962|dob14Mar1962|1EG4-TE5-MK73|617 - 555 - 1234"
    "|J 4456721 Unit B|123 45 6789|MRN 123 4567|(617)5551234|March 3-5, 2021".split("|"),
)
def test_no_digit_of_an_oddly_typed_identifier_is_left(text):
    assert not any(map(str.isdigit, hide(text, []).text))


def test_the_words_of_a_date_are_not_names():
    assert hide("May 5, 2020: she may go.", [Span(0, 11, "DATE")]).text == "[DATE]: she may go."


def test_ordinary_clinical_numbers_stay():
    assert hide(ORDINARY, []).text == ORDINARY


@pytest.mark.parametrize(
    ("text", "end", "expected"),
    [
        (
            "Ada Quill came.\r\nQUILL's son and ada left; tranquillity.",
            9,
            "[N] came.\r\n[N]'s son and [N] left; tranquillity.",
        ),
        ("An Do came. Do not tell an aunt. DO", 5, "[N] came. [N] not tell an aunt. [N]"),
        ("ada quill came; quill left", 9, "[N] came; [N] left"),
        ("mary o'neil came; mary left", 11, "[N] came; [N] left"),
        ("Dr. smith came; smith left", 9, "[N] came; [N] left"),
        ("José Núñez came; Nunez left", 10, "[N] came; [N] left"),
        ("王伟来了,王伟走了", 2, "[N]来了,[N]走了"),
        ("Anna S. came. Anna S. left.", 7, "[N]. came. [N]. left."),
        ("Quill came. See Quill_notes and Quill2", 5, "[N] came. See [N]_notes and [N]"),
    ],
)
def test_every_repeat_of_a_name_is_hidden(text, end, expected):
    assert hide(text, [Span(0, end, "N")]).text == expected


@given(st.text(st.sampled_from(list("Ab 1/-@.\r\n😀")), min_size=6, max_size=60))
def test_every_other_character_stays_as_it_was(text):
    result = hide(text, [Span(1, 3, "A"), Span(2, 5, "B")])
    hidden = {at for span in result.spans for at in range(span.start, span.end)}
    assert {at for at in range(1, 5) if text[at].isalnum()} <= hidden
    for span in reversed(result.spans):
        text = f"{text[: span.start]}[{span.label}]{text[span.end :]}"
    assert result.text == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A 94-year-old, and her son, 67 years old.", "A [AGE]-year-old, and her son, 67 years old."),
        ("Age: 101. Sat was 95%.", "Age: [AGE]. Sat was 95%."),
        ("Her aunt, 96, lives alone; Ms Pell (91) too.", "Her aunt, [AGE], lives alone; Ms [NAME] ([AGE]) too."),
        ("The patient is 97. Pulse (96), weight 98, fine.", "The patient is [AGE]. Pulse (96), weight 98, fine."),
        ("a ninety-two year old", "a [AGE] year old"),
        ("Creatinine 3/14 was 1.2", "Creatinine [DATE] was 1.2"),
        ("T: 08/20/2020 cc: file", "T: [DATE] cc: file"),
        ("Platelets 245000, viral load of 48000", "Platelets 245000, viral load of 48000"),
        ("Signed.\nTO/abk\n", "Signed.\n[NAME]\n"),
        ("5 mg@night, or ask aquill@clinic", "5 mg@night, or ask [EMAIL]"),
        ("Seen at the Old Mill campus.", "Seen at the [ORGANIZATION] campus."),
        ("K 4471902", "K [ID]"),
        ("Mr. Wilson's disease is no Wilson's disease.", "Mr. [NAME]'s disease is no Wilson's disease."),
        ("CPT 99213, taper 40-20-10 mg", "CPT 99213, taper 40-20-10 mg"),
    ],
)
def test_a_pattern_minds_the_words_around_it(text, expected):
    assert hide(text, []).text == expected


@pytest.mark.parametrize(
    "quote", ["BP 138/76", "76", "She", "lisinopril", "20 mg", "Allergies:", "Crohn", "72", "was", "9.8", ","]
)
def test_a_tagger_cannot_hide_clinical_content_as_an_identifier(quote):
    text = "Allergies: none. She is 72 years old, has Crohn's disease, was on lisinopril 20 mg. BP 138/76, Hb 9.8."
    assert hide(text, [found(text, quote, "PATIENT")]).text == text


@pytest.mark.parametrize(("quote", "label"), [("72", "AGE"), ("lisinopril", "DRUG"), ("She", "SEX")])
def test_a_tagger_hides_what_its_user_annotated(quote, label):
    text = "She is 72 years old, on lisinopril."
    assert hide(text, [found(text, quote, label)]).text == text.replace(quote, f"[{label}]")


def test_an_annotated_age_is_hidden_even_inside_a_find_of_another_type():
    assert resolve("Ada 72 yo", tagged=[Span(0, 6, "NAME")], annotated=["AGE", "NAME"]) == [Span(0, 6, "NAME")]


def test_an_eponym_does_not_shield_a_name():
    text = "Mary Allen's sign was by the door."
    assert hide(text, [found(text, "Mary Allen", "NAME")]).text == "[NAME]'s sign was by the door."


@pytest.mark.parametrize(
    ("word", "part"), [("Quillon", "Quil"), ("O'Neil", "Neil"), ("Ash-Oak", "Ash"), ("4.75", "75")]
)
def test_a_word_or_number_is_hidden_whole(word, part):
    text = f"See {word}."
    assert hide(text, [found(text, part, "NAME")]).text == "See [NAME]."


def test_a_weak_find_does_not_spread():
    text = "Stone left. Stone passed."
    assert hide(text, [Span(0, 5, "NAME", 0.2)]).text == "[NAME] left. Stone passed."


@pytest.mark.parametrize(("score", "hidden"), [(0.2, 0), (0.9, 1)])
def test_the_detector_overrules_only_a_weak_find(score, hidden):
    assert len(resolve("Keflex", tagged=[Span(0, 6, "DOCTOR", score)], ordinary=set(range(6)))) == hidden


@pytest.mark.parametrize(("annotated", "hidden"), [([], 0), (["NAME"], 0), (["DATE"], 1)])
def test_a_relative_date_goes_only_if_dates_were_annotated(annotated, hidden):
    assert len(resolve("Seen last week.", annotated=annotated)) == hidden


def test_a_date_is_cut_out_of_a_name():
    text = "Ada Quill 03/14/2021"
    assert hide(text, [Span(0, len(text), "NAME")]).text == "[NAME] [DATE]"


@pytest.mark.parametrize(
    "labels", ["PATIENT PER first_name", "CITY HOSPITAL CALLE", "MEDICALRECORD NHSNumber ID_SUJETO", "dob FECHAS"]
)
def test_labels_of_one_kind_share_a_category(labels):
    (category,) = set(map(category_of, labels.split()))
    assert category != OTHER


@pytest.mark.parametrize("unit", ["1", "a", "1-", "1 ", "a.", "Aa ", "1/", "bp ", "a@"])
def test_the_time_is_linear_in_a_degenerate_text(unit):
    def seconds(size):
        start = time.process_time()
        resolve(unit * size)
        return time.process_time() - start

    assert seconds(16_000) < 20 * seconds(2000) + 0.2
