"""`rows=mentions`."""

import re

import pytest

from fewshot.documents import Prediction, Span
from fewshot.errors import FewshotError

NOTES = [
    {"id": "a", "mrn": "007", "text": "Denies fever. Has gout.\n\nFAMILY HISTORY:\nAsthma."},
    {"id": "b", "mrn": "008", "text": "Well."},
    {"id": "c", "mrn": "008", "text": "Zilch gout."},
]


@pytest.fixture
def mentions(predict, tagger, table, rows_of, monkeypatch):
    def find(document):
        found = re.finditer(r"(?i)fever|gout|asthma", document.text)
        spans = tuple(Span(*match.span(), "PATIENT", 0.3 if match[0] == "fever" else 0.9) for match in found)
        return Prediction(spans=spans, spans_abstained=tuple(span.score < 0.5 for span in spans))

    monkeypatch.setattr("fewshot.models.base.Model.predict", lambda _, documents: list(map(find, documents)))
    return lambda **keys: rows_of(predict(table(NOTES), "out.xlsx", checkpoint=tagger, rows="mentions", **keys))


def test_each_mention_has_its_sentence_section_and_status(mentions, capsys):
    assert [tuple(row.values()) for row in mentions()] == [
        ("a", "007", "fever", "PATIENT", "absent", "Denies fever.", None, 0.3, True, 7, 12),
        ("a", "007", "gout", "PATIENT", "present", "Has gout.", None, 0.9, False, 18, 22),
        ("a", "007", "Asthma", "PATIENT", "family", "Asthma.", "family history", 0.9, False, 41, 47),
        ("c", "008", "gout", "PATIENT", "present", "Zilch gout.", None, 0.9, False, 6, 10),
    ]
    printed = capsys.readouterr().out
    assert re.search(r"PATIENT +4 +2 +2\n", printed)
    assert "Wrote 4 mentions" in printed


def test_the_users_cues_are_applied(mentions, tmp_path):
    (tmp_path / "cues.yaml").write_text("cues: [{name: slang, status: absent, phrases: [zilch]}]")
    assert mentions(cues="cues.yaml")[-1]["status"] == "absent"


def test_a_real_taggers_mentions_are_its_spans(predict, tagger, notes, table, rows_of):
    table([{"text": note.text} for note in notes.test[:2]])
    whole = rows_of(predict("notes.csv", "notes.jsonl", checkpoint=tagger))
    rows = rows_of(predict("notes.csv", "mentions.jsonl", checkpoint=tagger, rows="mentions"))
    assert rows
    assert [row["mention"] for row in rows] == [n["text"][s["start"] : s["end"]] for n in whole for s in n["spans"]]
    assert all(row["mention"] in row["sentence"] for row in rows)


@pytest.mark.parametrize(
    ("output", "keys", "message"),
    [
        ("out.csv", {"rows": "patients"}, "needs a classifier"),
        ("out.conll", {"rows": "mentions"}, "needs a table"),
        ("out.csv", {"rows": "mentions", "cues": "absent.yaml"}, "absent.yaml"),
        ("out.csv", {"model": {"cutoff": 0.2}}, "cutoff cannot be set"),
    ],
)
def test_mistakes(predict, tagger, table, output, keys, message):
    with pytest.raises(FewshotError, match=message):
        predict(table(NOTES), output, checkpoint=tagger, **keys)
