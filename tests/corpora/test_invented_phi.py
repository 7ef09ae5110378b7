import re

import pytest

from fewshot.data.corpora.invented_phi import Generator
from fewshot.documents import Document, Span, classes_of

SOURCE = Document(
    "The patient took aspirin for gout after surgery, today. She saw Dr. Quillon.",
    spans=(Span(17, 24, "Drug"), Span(29, 33, "Condition"), Span(40, 47, "Procedure")),
)


def draw(seed, count):
    generator = Generator([SOURCE], ["vi_VN", "ja_JP"], seed)
    return [generator.line() for _ in range(count)]


@pytest.fixture(scope="module")
def lines():
    return draw(0, 2000)


def test_a_seed_gives_the_same_lines(lines):
    assert draw(0, 50) == lines[:50] != draw(1, 50)


def test_no_markup_of_the_grammar_is_left(lines):
    assert [line.text for line in lines if re.search("[{}<>\x01-\x03]", line.text)] == []


def test_every_kind_of_identifier_is_drawn(lines):
    assert classes_of(lines) == ["DATE", "EMAIL", "ID", "LOCATION", "NAME", "ORGANIZATION", "PHONE"]


def test_a_span_holds_its_identifier(lines):
    phones = [line.text[span.start : span.end] for line in lines for span in line.spans if span.label == "PHONE"]
    assert all(re.fullmatch(r"[(+x\d][\d ().-]+\d", phone) for phone in phones)


def test_a_sentence_with_an_identifier_of_its_own_is_left_out(lines):
    assert not any("Quillon" in line.text for line in lines)
