from hypothesis import given
from hypothesis import strategies as st

from fewshot.documents import Document, Span
from fewshot.text.sentences import sentences_of, split_document
from fewshot.text.tags import spans_from_tags, tags_from_spans

NOTES = st.text(st.sampled_from(list("ab Z9.,\n\r\t\ufeff\u200b\u00a0\u0301😀病")), max_size=80)


@given(NOTES)
def test_every_visible_character_is_in_exactly_one_word(text):
    offsets = [word for sentence in sentences_of(Document(text)) for word in sentence.offsets]
    assert "".join(text[start:end] for start, end in offsets) == "".join(text.split())
    assert offsets == sorted(offsets)


def test_long_lines_split_at_full_stops_but_not_after_titles_or_wrapped_lines():
    text = "Seen by Dr. Okafor for a lasting cough. " * 12 + "\nShe takes\nnothing.\r\nPlan: rest"
    found = [sentence.text for sentence in sentences_of(Document(text))]
    assert found == ["Seen by Dr. Okafor for a lasting cough."] * 12 + ["She takes\nnothing.", "Plan: rest"]


def test_a_conll_sentence_keeps_its_own_words():
    document = Document("New York's", words=((0, 8), (8, 10)))
    assert [sentence.words for sentence in sentences_of(document)] == [document.words]


def test_splitting_a_note_never_cuts_an_entity():
    note = Document("Name: Ada\nQuill\nAge: 40", spans=(Span(6, 15, "NAME"), Span(21, 23, "AGE")))
    parts = [[part.text[span.start : span.end] for span in part.spans] for part in split_document(note)]
    assert parts == [["Ada\nQuill"], ["40"]]


@given(st.lists(st.sampled_from(["O", "B-x", "I-x", "B-y", "I-y"]), max_size=12))
def test_bio_tags_and_spans_agree(tags):
    words = [(3 * n, 3 * n + 2) for n in range(len(tags))]
    spans = spans_from_tags(words, tags)
    assert spans_from_tags(words, tags_from_spans(words, spans, "bio")) == spans


def test_a_span_that_ends_inside_a_word_tags_that_word():
    assert tags_from_spans([(0, 8), (9, 11)], [Span(0, 5, "DATE")], "io") == ["I-DATE", "O"]


def test_text_with_no_stops_comes_in_bounded_sentences():
    sentences = sentences_of(Document("word " * 5000))
    assert sum(len(one.words) for one in sentences) == 5000
    assert max(len(one.words) for one in sentences) < 1000
