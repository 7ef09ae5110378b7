import re
import tracemalloc

import pytest

from fewshot.documents import Document, Prediction, Span
from fewshot.reporting.review import MOST_CHARACTERS, MOST_NOTES, write_review

HOSTILE = "<script>document.title = 'ran'</script><img src=x onerror=\"document.title = 'ran'\">"


@pytest.fixture
def show(browser):
    """Opens a page, and checks that it ran nothing and asked for nothing else."""

    def load(path):
        page, requests = browser.new_page(bypass_csp=True, offline=True), []  # so that escaping alone must do
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert (page.title(), requests) == ("Review", [path.as_uri()])
        assert not page.locator("script, img").count()
        return page

    return load


def test_errors_come_first_then_the_least_confident(show, tmp_path):
    answers = {"sure": ("a", 0.9), "empty": (None, None), "unsure": ("a", 0.4), HOSTILE: (HOSTILE, 0.99)}
    pairs = [
        (Document(name, label=label and "a", id=name), Prediction(label, confidence=confidence, evidence=(HOSTILE,)))
        for name, (label, confidence) in answers.items()
    ]
    write_review(tmp_path / "review.html", iter(pairs))
    page = show(tmp_path / "review.html")
    order = [HOSTILE, "unsure", "sure", "empty"]
    assert page.locator(".id").all_inner_texts() == page.locator(".text").all_inner_texts() == order
    assert "Notes with errors: 1." in page.inner_text("#summary")


def test_spans_are_highlighted_in_the_unchanged_text(show, tmp_path):
    text = f"🙂 Ann Lee saw Bo\n  on 3 May. {HOSTILE}"
    gold = (Span(2, 9, "NAME"), Span(22, 27, "DATE"))
    found = (Span(2, 5, "NAME"), Span(22, 27, "DATE"), Span(29, 37, f'">{HOSTILE}'))
    write_review(tmp_path / "review.html", [(Document(text, spans=gold, id="1"), Prediction(spans=found))])
    note = show(tmp_path / "review.html").locator(".text")
    assert note.inner_text() == text
    marked = {kind: note.locator(f"mark.{kind}").all_inner_texts() for kind in ("found", "wrong", "missed")}
    assert marked == {"found": ["3 May"], "wrong": ["Ann", "<script>"], "missed": ["Ann", " Lee"]}
    colours = note.locator("mark").evaluate_all("marks => marks.map(mark => getComputedStyle(mark).backgroundColor)")
    assert len(set(colours)) == 3


def test_a_span_that_abstained_is_marked(show, tmp_path):
    prediction = Prediction(spans=(Span(0, 3, "NAME", 0.9), Span(8, 10, "NAME", 0.2)), spans_abstained=(False, True))
    write_review(tmp_path / "review.html", [(Document("Ann saw Bo", id="1"), prediction)])
    page = show(tmp_path / "review.html")
    assert page.locator("mark.unsure").all_inner_texts() == ["Bo"]
    assert "Such spans: 1." in page.inner_text("#unsure")


def test_abstentions_come_first_however_confident(show, tmp_path):
    span = (Span(0, 1, "NAME"),)
    answers = {
        "weak": Prediction("a", confidence=0.55),
        "abstained": Prediction("a", confidence=0.9, abstained=True),
        "one span": Prediction(spans=span * 2, confidence=0.8, spans_abstained=(False, True)),
        "unchanged by redact": Prediction(spans=(), confidence=0.0),
    }
    write_review(tmp_path / "review.html", [(Document("x", id=name), answer) for name, answer in answers.items()])
    order = ["unchanged by redact", "one span", "abstained", "weak"]
    assert show(tmp_path / "review.html").locator(".id").all_inner_texts() == order


def test_passages_are_highlighted_and_in_view_in_a_long_note(show, tmp_path):
    text = "Has asthma. " + "Doing well.\n" * 2000 + f"Gout {HOSTILE}"
    passages = (Span(text.index("Gout"), len(text), "gout", 0.9), Span(0, 11, "asthma", 0.6))
    prediction = Prediction(labels=("asthma", "gout"), confidence=0.6, passages=passages)
    write_review(tmp_path / "review.html", [(Document(text, id="1"), prediction)])
    page = show(tmp_path / "review.html")
    assert page.locator("mark.passage").all_inner_texts() == [f"Gout {HOSTILE}"]
    assert page.locator("blockquote").all_inner_texts() == ["asthma Has asthma.", f"gout Gout {HOSTILE}"]
    assert page.locator("blockquote").last.bounding_box()["y"] < page.viewport_size["height"]
    assert not page.locator("article.error").count()


@pytest.mark.parametrize("name", ["predict", "redact"])
def test_the_commands_write_it_when_asked(request, show, table, tmp_path, name):
    texts = [f"Call 937-555-0142. {HOSTILE}", "Seen today."]
    request.getfixturevalue(name)(table([{"text": text} for text in texts]), "out.csv", review="review.html")
    page = show(tmp_path / "review.html")
    assert sorted(page.locator(".text").all_inner_texts()) == texts
    assert ("0142" in "".join(page.locator("mark").all_inner_texts())) == (name == "redact")


def test_the_page_and_the_memory_are_bounded(tmp_path):
    def pairs():  # 200 MB of text
        for n in range(2000):
            span = Span(90_000, 90_003, "NAME")
            yield Document("x" * 90_000 + "Ann".ljust(10_000), id=str(n)), Prediction(spans=(span,), confidence=-n)

    tracemalloc.start()
    write_review(tmp_path / "review.html", pairs())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    page = (tmp_path / "review.html").read_text()
    assert max(peak / 2, len(page)) < 1.1 * MOST_NOTES * MOST_CHARACTERS
    assert f"Showing {MOST_NOTES} of 2,000 notes" in page
    assert re.findall(r'"id">(\d+)', page) == [str(1999 - n) for n in range(MOST_NOTES)]
    assert page.count(">Ann</mark>") == page.count("characters 89,001 to 99,000 of 100,000") == MOST_NOTES
