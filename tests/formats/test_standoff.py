"""brat and i2b2."""

import pytest

from fewshot.data.formats import read
from fewshot.errors import FewshotError


def entities(document):
    return [(document.text[span.start : span.end], span.label) for span in document.spans]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("\ufeffBy\nAnn.", 4),
        ("\ufeffBy\nAnn.", 3),
        ("By\nAnn.", 4),
        ("By\r\nAnn.", 4),
        ("By\r\nAnn.", 3),
        ("😀\nAnn.", 3),
        ("Be\u0301\nAnn.", 3),
    ],
)
def test_brat_offsets_hold_the_quote_and_the_text_is_untouched(save, text, start):
    save("a.txt", text)
    (document,) = read(save("a.ann", f"T1\tNAME {start} {start + 3}\tAnn\r\nR1\tSaw Arg1:T1 Arg2:T1\r\n#1\tNote T1\tx"))
    assert (document.id, document.text, entities(document)) == ("a", text, [("Ann", "NAME")])


def test_overlapping_and_discontinuous_spans_are_counted_once_for_the_folder(save, tmp_path, caplog):
    for name in "ab":
        save(f"{name}.txt", "left and right arm\npain")
        save(f"{name}.ann", "T1\tSITE 0 4;15 18\tleft arm\nT2\tSIGN 9 18;19 23\tright arm pain\n")
    save("c.txt", "not annotated yet")
    save("annotation.conf", "[entities]")
    first, _, last = read(tmp_path)
    assert (entities(first), last.spans) == ([("left", "SITE"), ("right arm\npain", "SIGN")], None)
    assert [message.split(": ", 1)[1] for message in caplog.messages] == [
        "discontinuous spans split into their pieces: 2.",
        "spans dropped as they overlap a longer or earlier one: 2.",
    ]


def test_bad_brat(save):
    with pytest.raises(FewshotError, match=r"no a\.txt"):
        list(read(save("a.ann", "")))
    note = save("a.txt", "Ann")
    for line, cause in [("T1\tNAME 0\tAnn", "line 1 is not a brat"), ("T1\tNAME 0 3\tBob", "offsets of span 1")]:
        save("a.ann", line)
        with pytest.raises(FewshotError, match=cause):
            list(read(note))


@pytest.mark.parametrize(
    ("text", "start"), [("\n\n By Ann", 6), ("\ufeffBy Ann", 4), ("By\r\nAnn", 3), ("By\r\nAnn", 4)]
)
def test_i2b2_2014(save, text, start):
    tag = f'<NAME start="{start}" end="{start + 3}" text="Ann" TYPE="DOCTOR"/>'
    (document,) = read(save("220-01.xml", f"<deIdi2b2><TEXT><![CDATA[{text}]]></TEXT><TAGS>{tag}</TAGS></deIdi2b2>"))
    assert (document.id, document.group, document.text) == ("220-01", "220", text.replace("\r", ""))
    assert entities(document) == [("Ann", "DOCTOR")]


def test_i2b2_2006_with_its_malformed_tag_loses_no_text(save):
    first, second = read(
        save(
            "a.xml",
            '<ROOT><RECORD ID="12"><TEXT>\nOn <PHI TYPE="DATE">3 May<PHI TYPE="DOCTOR"> she &amp; Dr.'
            '<PHI TYPE="DOCTOR">Oak</PHI>s met.\n</TEXT></RECORD><RECORD ID="13"><TEXT>None</TEXT></RECORD></ROOT>',
        )
    )
    assert (first.id, first.text) == ("12", "\nOn 3 May she & Dr.Oaks met.\n")
    assert entities(first) == [("3 May", "DATE"), ("Oak", "DOCTOR")]
    assert (second.id, second.spans) == ("13", ())


def test_xml_without_tags_is_unlabelled(save):
    assert [item.spans for item in read(save("a.xml", "<note><TEXT>Ann</TEXT></note>"))] == [None]


def test_xml_entities_are_never_expanded(save):
    for value in ('"inner"', f'SYSTEM "{save("other.txt", "inner").as_uri()}"'):
        with pytest.raises(FewshotError, match="never expanded"):
            list(read(save("a.xml", f"<!DOCTYPE r [<!ENTITY e {value}>]><r><TEXT>&e;</TEXT></r>")))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<r>\n<TEXT><Smith></TEXT></r>", r"line 2 is not well-formed XML \(tag name mismatch"),
        ("<r/>", "no TEXT"),
        ("", "is empty"),
    ],
)
def test_bad_xml(save, content, cause):
    with pytest.raises(FewshotError, match=cause) as caught:
        list(read(save("a.xml", content)))
    assert "Smith" not in str(caught.value).partition("a.xml")[2]


def test_a_brat_entity_wrapped_in_a_windows_note_is_one_span(save):
    save("a.txt", "Met Moira\r\nVane.\r\n")
    (document,) = read(save("a.ann", "T1\tNAME 4 10;11 15\tMoira\r Vane\n"))
    assert entities(document) == [("Moira\r\nVane", "NAME")]


def i2b2_2014(text, *tags):
    lines = [f'<PHI start="{start}" end="{end}" text="{quote}" TYPE="X"/>' for start, end, quote in tags]
    return f"<deIdi2b2><TEXT><![CDATA[{text}]]></TEXT><TAGS>{''.join(lines)}</TAGS></deIdi2b2>"


@pytest.mark.parametrize(
    ("text", "tags", "expected"),
    [
        ("At Vane & Sons in May", [(3, 14, "Vane and Sons"), (18, 21, "May")], ["Vane & Sons", "May"]),
        ("At Vane & Sons in May", [(3, 16, "Vane and Sons"), (20, 23, "May")], ["Vane & Sons", "May"]),
        ("Ann’s son’s at Leith", [(0, 3, "Ann"), (19, 24, "Leith")], ["Ann", "Leith"]),
        ("38° Ann’s son’s at Leith", [(4, 7, "Ann"), (23, 28, "Leith")], ["Ann", "Leith"]),
    ],
)
def test_the_slips_of_the_official_2014_files_are_mended_and_counted(save, caplog, text, tags, expected):
    (document,) = read(save("100-01.xml", i2b2_2014(text, *tags)))
    assert [entity for entity, _ in entities(document)] == expected
    assert len(caplog.messages) == 1


def test_a_quote_far_from_its_offsets_is_refused(save):
    with pytest.raises(FewshotError, match="offsets of span 1"):
        list(read(save("a.xml", i2b2_2014("Seen this morning by Ann", (0, 3, "Ann")))))


PUBTATOR = "71|t|Gout.\n71|a|It flared.\n71\t0\t4\tGout\tDisease\n"


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize(
    ("name", "content", "standard"),
    [
        ("a.xml", "<collection><document><passage><text>Gout</text></passage></document></collection>", "BioC"),
        ("a.json", '{"documents": [{"passages": [{"text": "Gout"}]}]}', "BioC"),
        ("a.xml", '<ClinicalDocument xmlns="urn:hl7-org:v3"><text>Gout</text></ClinicalDocument>', "CDA"),
        ("a.xml", '<DocumentReference xmlns="http://hl7.org/fhir"><text/></DocumentReference>', "FHIR XML"),
        ("a.txt", PUBTATOR, "PubTator"),
        ("a.pubtator", PUBTATOR, "PubTator"),
    ],
)
def test_other_standards_are_refused_by_name(save, name, content, standard, labelled):
    with pytest.raises(FewshotError, match=standard):
        list(read(save(name, content), labelled=labelled))


def test_pubtator_in_a_folder_is_not_one_note(save, tmp_path):
    save("a.txt", PUBTATOR)
    with pytest.raises(FewshotError, match="PubTator"):
        list(read(tmp_path, labelled=False))
