import re
from datetime import date, timedelta

import pytest
from dateutil import parser
from hypothesis import given
from hypothesis import strategies as st

from fewshot import FewshotError, Span
from fewshot.deid.dates import shift, usual_order
from fewshot.deid.detection import resolve
from fewshot.deid.key import Key
from fewshot.deid.replacement import with_surrogates
from fewshot.deid.surrogates import Surrogates
from fewshot.documents import Document

KEY = Key(b"k" * 32)
SPELLINGS = ["%m/%d/%Y", "%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%d-%b-%Y", "%d%b%Y"]
keys = st.binary(min_size=32, max_size=32).map(Key)


def surrogate(original, label, patient="p1", key=KEY):
    (result,) = Surrogates(key, patient, "mdy").of_note(original, [Span(0, len(original), label)])
    return result


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("03/14/2021", "04/03/2021"),
        ("3-14-21", "4-3-21"),
        ("14.03.2021", "03.04.2021"),
        ("2021-12-20T08:30", "2022-01-09T08:30"),
        ("March 2nd, 2023", "March 22nd, 2023"),
        ("14MAR2021", "03APR2021"),
        ("sept. 2019", "oct. 2019"),
        ("12th of May", "1st of June"),
        ("Dec 30 '20", "Jan 19 '21"),
        ("11/28", "12/18"),
        ("04/2019", "05/2019"),
        ("3/1/21-3/5/21", "3/21/21-3/25/21"),
        ("02/30/2021", None),
        ("March 3-15", None),
        ("Christmas", None),
    ],
)
def test_a_date_keeps_its_spelling(before, after):
    assert shift(before, 20, "mdy") == after


def test_the_other_dates_say_whether_the_day_comes_first():
    assert shift("03/04/2021", 1, usual_order(["Seen 25/03/2021.", "And 03/04/2021."])) == "04/04/2021"


@given(keys, st.lists(st.tuples(st.dates(date(1930, 1, 1), date(2060, 1, 1)), st.sampled_from(SPELLINGS)), min_size=2))
def test_one_patients_intervals_hold_across_notes_and_spellings(key, visits):
    offsets = set()
    for day, spelling in visits:
        note = Document(day.strftime(spelling), group="p1")
        shifted = with_surrogates(note, resolve(note.text), key, "mdy").text
        offsets.add(parser.parse(shifted).date() - day)
    (offset,) = offsets
    assert offset != timedelta(0)


@given(
    keys,
    st.sampled_from(["NAME", "LOCATION", "ID", "PHONE", "EMAIL", "URL", "DATE", "AGE"]),
    st.sampled_from(["Mary", "J", "7", "OH", "Hospital", "May", "1/2", "90", "192.0.2.1"]) | st.text(min_size=1),
)
def test_a_surrogate_never_equals_its_original(key, label, original):
    assert (surrogate(original, label, key=key) or "").casefold() != original.casefold()


@given(st.lists(st.sampled_from(["Dr. Oak", "3/4/2021", "555-0142", "é", "😀", "\r\n", " ", ", ", "BP", "\u200b"])))
def test_every_character_outside_a_span_stays(parts):
    text = "".join(parts)
    result = with_surrogates(Document(text), resolve(text), KEY, "mdy")
    edges = [0, *(edge for span in result.spans for edge in span[:2]), len(text)]
    outside = [re.escape(text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    assert re.fullmatch(".+".join(outside), result.text, re.DOTALL)


def test_a_name_is_the_same_in_every_form():
    first, last = surrogate("Ada Quill", "NAME").split()
    assert surrogate("QUILL, ada", "NAME") == f"{last.upper()}, {first.lower()}"


def test_a_number_keeps_its_form_and_is_the_same_however_it_is_spaced():
    number = surrogate("(617) 555-0142", "PHONE")
    assert re.fullmatch(r"\(\d{3}\) \d{3}-\d{4}", number)
    assert re.sub(r"\D", "", number) == surrogate("6175550142", "PHONE")


def test_an_address_keeps_only_its_kind():
    assert re.fullmatch(r"\d\d (?!Tanner)[A-Z]\w+ Street, (?!OH)[A-Z]{2}", surrogate("88 Tanner Street, OH", "CITY"))


def test_a_postcode_keeps_its_form():
    assert re.fullmatch(r"[A-Z]{2}\d\d \d[A-Z]{2}", surrogate("LS21 3AB", "LOCATION"))


@pytest.mark.parametrize(("age", "expected"), [("94", "90+"), ("90", "90+"), ("102yo", "90+yo"), ("72", None)])
def test_old_ages_are_pooled(age, expected):
    assert surrogate(age, "AGE") == expected


def test_patients_and_keys_have_their_own_shifts():
    assert len({surrogate("03/14/2021", "DATE", patient=str(number)) for number in range(20)}) > 10
    assert len({surrogate("03/14/2021", "DATE", key=Key(bytes([number]) * 32)) for number in range(20)}) > 10


def test_a_key_that_others_can_open_is_refused(tmp_path):
    Key.from_file(tmp_path / "key")
    (tmp_path / "key").chmod(0o644)
    with pytest.raises(FewshotError, match="chmod 600"):
        Key.from_file(tmp_path / "key")


def test_another_file_is_neither_taken_for_a_key_nor_changed(tmp_path):
    (tmp_path / "key").write_text("mine")
    with pytest.raises(FewshotError, match="is no key"):
        Key.from_file(tmp_path / "key")
    assert (tmp_path / "key").read_text() == "mine"
