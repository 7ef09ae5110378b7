import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewshot import Span, Tagger
from fewshot.deid.redaction import hide

IDENTIFIERS = {
    "DATE": "03/14/2021|3-14-21|14.03.2021|2021-03-14|March 3rd, 2023|3 Mar 2023|14-Mar-21|Sept. 2019|Feb 21|11/28"
    "|12 de marzo de 2010|04/2019|the 5th of May|14MAR2021",
    "PHONE": "(617) 555-0142|617.555.0142|+44 20 7946 0958|555-0142|1-800-555-0199|617 555 0142 x12|91 555 01 42",
    "EMAIL": "a.quill+x@example.org|o'neil@mail.example.co.uk",
    "URL": "https://portal.example.org/p?id=7|www.example.com/ada|example.org|192.0.2.17",
    "ID": "4471902|123-45-6789|MRN-88213|AB1234|H12345678X|2021-004-17",
}
ORDINARY = (
    "BP 120/80, pain 7/10, strength 5/5, 2/6 murmur, Hb 9.8, B12 low, 500 mg, may 10 mg help? 1/2 tab, 25000 units"
)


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
        ("Anna S. came. Anna S. left.", 7, "[N] came. [N] left."),
        ("Quill came. See Quill_notes and Quill2", 5, "[N] came. See [N]_notes and [N]2"),
    ],
)
def test_every_repeat_of_a_name_is_hidden(text, end, expected):
    assert hide(text, [Span(0, end, "N")]).text == expected


@given(st.text(st.sampled_from(list("Ab 1/-@.\r\n😀")), min_size=6, max_size=60))
def test_every_other_character_stays_as_it_was(text):
    result = hide(text, [Span(1, 3, "A"), Span(2, 5, "B")])
    assert any(span.start <= 1 and span.end >= 5 for span in result.spans)
    for span in reversed(result.spans):
        text = f"{text[: span.start]}[{span.label}]{text[span.end :]}"
    assert result.text == text


def test_redaction_hides_all_that_prediction_finds_and_more(tiny_bert, annotated, notes):
    tagger, texts = Tagger(plm=tiny_bert).fit(*annotated), [note.text for note in notes.test]

    def covered(found):
        return {(row, at) for row, spans in enumerate(found) for span in spans for at in range(*span[:2])}

    assert covered(tagger.predict(texts)) < covered(result.spans for result in tagger.redact(texts))
    assert [result.text for result in tagger.redact(["", " \n"])] == ["", " \n"]
