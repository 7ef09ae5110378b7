import json

import pytest
from scipy.stats import binomtest

from fewshot import Span
from fewshot.documents import Document
from fewshot.metrics.leaks import leak_scores


def test_recall_by_type_has_its_interval():
    documents = [Document("Ada 12", spans=(Span(0, 3, "NAME"), Span(4, 6, "ID")))] * 10
    hidden = [[Span(0, 3, "X"), Span(4, 5, "X")]] * 3 + [[Span(0, 6, "X")]] * 7
    per_type = leak_scores(documents, hidden)["per_type"]
    assert (per_type["NAME"]["covered"], per_type["ID"]["covered"]) == (1, 0.7)
    assert per_type["ID"]["interval"] == pytest.approx(list(binomtest(7, 10).proportion_ci()))


def test_the_built_in_redaction_is_scored_and_its_page_shows_what_survived(command, browser, tmp_path):
    rows = [
        {"text": "Seen by Dr. Okafor.", "spans": [[12, 18, "NAME"]]},
        {"text": "She is a retired nurse.", "spans": [[17, 22, "PROFESSION"]]},
    ]
    (tmp_path / "test.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    printed = command("evaluate", "data.test=test.jsonl", "review=page.html", "hydra.run.dir=check").stdout
    assert "1 of 2 identifiers survive" in printed
    assert json.loads((tmp_path / "check/redaction.json").read_text())["per_type"]["PROFESSION"]["survived"] == 1
    page = browser.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    assert page.locator("article").first.locator("mark.survived").all_inner_texts() == ["nurse"]
