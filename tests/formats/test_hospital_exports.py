"""Notes that are split over numbered lines, and FHIR."""

import tracemalloc
from base64 import b64encode
from itertools import permutations

import pytest

from fewshot.data.formats import Columns, read
from fewshot.errors import FewshotError

HEADER = "PAT_ID,NOTE_ID,LINE,NOTE_TEXT,label\n"


def notes(path, *args, **keywords):
    return sorted((item.id, item.group, item.text, item.label) for item in read(path, *args, **keywords))


def test_lines_are_joined_in_any_order_of_the_rows(save):
    rows = ["p,n1,1,Cough.,lung\n", "p,n1,2,No fever.,\n", "p,n1,10,Home.,lung\n", "q,n2,1,Murmur.,heart\n"]
    expected = [("n1", "p", "Cough.\nNo fever.\nHome.", "lung"), ("n2", "q", "Murmur.", "heart")]
    for order in permutations(rows):
        assert notes(save("a.csv", HEADER + "".join(order))) == expected


def test_a_note_cut_at_the_width_of_its_field_is_joined_mid_word(save):
    text = "Seen-by-Moira-Vane-" * 8
    rows = [f"p,n1,{number},{text[start : start + 50]},a\n" for number, start in enumerate(range(0, len(text), 50), 1)]
    assert notes(save("a.csv", HEADER + "".join(rows))) == [("n1", "p", text, "a")]


def test_the_notes_id_wins_over_the_rows(save):
    path = save("a.csv", "id,note_id,line_number,text\n1,n1,1,Cough \n2,n1,2,again\n")
    assert notes(path, labelled=False) == [("n1", None, "Cough again", None)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "p,n1,1,a,lung\np,n1,2,b,heart\n", "differ in label"),
        (HEADER + "p,n1,1,a,lung\nq,n1,2,b,lung\n", "differ in PAT_ID"),
        (HEADER + "p,n1,1,a,lung\np,n1,1,b,lung\n", "a second line 1"),
        ("ORDER,LINE,text,label\n5,1,a,x\n5,2,b,x\n6,1,c,y\n", r"data\.id=COLUMN"),
    ],
)
def test_lines_that_make_no_one_note_are_refused_and_can_be_read_as_rows(save, content, cause):
    path = save("a.csv", content)
    with pytest.raises(FewshotError, match=rf"{cause}.*data\.line=false"):
        list(read(path))
    assert len(notes(path, Columns(line=False))) == content.count("\n") - 1


def test_a_label_may_be_spelt_in_two_ways_within_a_note(save):
    assert len(notes(save("a.csv", HEADER + "p,n1,1,a,lung\np,n1,2.0,b,Lung.\n"))) == 1


def test_one_bad_line_number_does_not_leave_the_notes_in_fragments(save):
    with pytest.raises(FewshotError, match="line 3 has no whole number in LINE"):
        list(read(save("a.csv", HEADER + "p,n1,1,a,x\np,n1,#N/A,b,x\np,n1,3,c,x\n")))


def test_a_table_in_order_is_streamed(save):
    rows = (f"p,n{note},{line},{'word ' * 400},a\n" for note in range(1000) for line in (1, 2, 3))
    path = save("a.csv", HEADER + "".join(rows))
    tracemalloc.start()
    count = sum(1 for _ in read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000
    assert peak < path.stat().st_size / 3


def attachment(text, content_type="text/plain", encoding="utf-8"):
    return {"attachment": {"contentType": content_type, "data": b64encode(text.encode(encoding)).decode()}}


def reference(*content, **more):
    subject = {"reference": "https://example.org/fhir/Patient/p7/_history/2"}
    return {"resourceType": "DocumentReference", "id": "d1", "subject": subject, "content": list(content), **more}


@pytest.mark.parametrize(
    "resources",
    [
        [reference(attachment("Ménière’s"))],
        [reference(attachment("Ménière’s", "text/plain; charset=windows-1252", "cp1252"))],
        [reference(attachment("<p>x</p>", "text/html"), attachment("Ménière’s"), text={"div": "<div/>"})],
        [reference(attachment("Ménière’s")), reference(attachment("x"), status="entered-in-error")],
        [
            {
                "resourceType": "Bundle",
                "entry": [{"resource": {"resourceType": "Patient"}}, {"resource": reference(attachment("Ménière’s"))}],
            }
        ],
    ],
)
def test_fhir_notes_come_with_their_patients(save, resources):
    assert notes(save("a.ndjson", resources), labelled=False) == [("d1", "p7", "Ménière’s", None)]


@pytest.mark.parametrize(
    ("resource", "cause"),
    [
        (reference({"attachment": {"contentType": "text/plain", "url": "Binary/1"}}), "only a URL"),
        (reference(attachment("x", "application/pdf")), "PDF"),
        (reference({"attachment": {"data": "not base64!"}}), "not base64"),
        ({"resourceType": "Patient", "id": "p7"}, "give the DocumentReference file"),
    ],
)
def test_fhir_with_no_plain_text_is_refused_with_its_cause(save, resource, cause):
    with pytest.raises(FewshotError, match=cause):
        list(read(save("a.ndjson", [resource]), labelled=False))
