import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import fewshot
from fewshot.errors import FewshotError

NOTE = "Año 🙂\r\n\r\n  Call 937-555-0142\tor write to odessa@example.org.\r\n"
ROW = {"id": "MRN4471902", "name": "Brankovic", "Ward": "7B", "text": NOTE}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "notes/Whitcombe").mkdir(parents=True)
    (tmp_path / "notes/Brankovic.txt").write_bytes(NOTE.encode())
    (tmp_path / "notes/Whitcombe/empty.txt").touch()
    return tmp_path / "notes"


def test_a_folder_becomes_numbered_files_with_the_map_outside(redact, tagger, folder, rows_of, tmp_path):
    (folder / "scan.pdf").write_bytes(b"%PDF- Brankovic")
    files = {path.name: path.read_bytes().decode() for path in redact("notes", "clean/").iterdir()}
    [expected] = fewshot.load(tagger).redact([NOTE])
    assert files == {"000001.txt": expected.text, "000002.txt": ""}
    assert "\r\n\r\n  " in expected.text
    assert "0142" not in expected.text
    id_map = [{"id": "1", "input_id": "Brankovic"}, {"id": "2", "input_id": "Whitcombe/empty"}]
    assert rows_of(tmp_path / "clean.map.csv") == id_map


@pytest.mark.parametrize("name", ["clean.csv", "clean.jsonl"])
def test_a_table_holds_only_what_was_named(redact, tagger, table, rows_of, tmp_path, name):
    [row] = rows_of(redact(table([ROW]), name))
    assert (list(row), str(row["id"])) == (["id", "text"], "1")
    assert row["text"] == fewshot.load(tagger).redact([NOTE])[0].text
    assert rows_of(tmp_path / f"{name}.map.csv") == [{"id": "1", "input_id": "MRN4471902"}]
    [kept] = rows_of(redact("notes.csv", name, keep=["ward", "id"]))
    assert kept == row | {"Ward": "7B", "input_id": "MRN4471902"}


@pytest.mark.parametrize(("output", "keep"), [("clean.csv", ["wart"]), ("clean.csv", "text"), ("clean/", ["ward"])])
def test_what_cannot_be_kept_is_refused(redact, table, listing, output, keep):
    with pytest.raises(FewshotError, match="keep"):
        redact(table([ROW]), output, keep=keep)
    assert list(listing()) == ["notes.csv"]


def test_a_note_that_cannot_be_read_stops_the_run(redact, folder, listing):
    (folder / "scan.txt").write_bytes(b"%PDF- Brankovic")
    before = listing()
    with pytest.raises(FewshotError, match=r"scan\.txt"):
        redact("notes", "clean/")
    assert listing() == before


def test_a_second_run_leaves_no_old_note_and_loses_no_map(redact, folder, tmp_path):
    redact("notes", "clean/")
    first_map = (tmp_path / "clean.map.csv").read_bytes()
    redact("notes", "clean/")
    (folder / "Brankovic.txt").unlink()
    assert [path.name for path in redact("notes", "clean/").iterdir()] == ["000001.txt"]
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["clean.map.1.csv", "clean.map.csv"]
    assert (tmp_path / "clean.map.1.csv").read_bytes() == first_map
    (tmp_path / "clean/remarks.txt").touch()
    with pytest.raises(FewshotError, match="was changed"):
        redact("notes", "clean/")


VISITS = [
    {"mrn": f"88120{n % 3}", "nick": "Sunny", "text": f"Ms. Odessa Brankovic, 94 years old, came on 03/{n + 10}/2021."}
    for n in range(8)
]
SURROGATES = {"checkpoint": None, "replace": "surrogate"}


def test_no_checkpoint_is_needed(command, table, rows_of, tmp_path):
    command("redact", f"input={table(VISITS[:1])}", "output=clean.csv")
    assert rows_of(tmp_path / "clean.csv") == [{"id": "1", "text": "Ms. [NAME], [AGE] years old, came on [DATE]."}]


def test_a_rows_own_identifiers_are_hidden(redact, table, rows_of):
    rows = [{"nick": nick, "text": "The mood is stable."} for nick in ("Stable", "")]
    output = redact(table(rows), "clean.csv", checkpoint=None, identifiers=["nick"])
    assert [row["text"] for row in rows_of(output)] == ["The mood is [NAME].", "The mood is stable."]


def test_the_summary_has_counts_and_settings_but_no_text(redact, table, tmp_path):
    redact(table(VISITS), "clean.csv", checkpoint=None, hide_words=["Brankovic"], caution=0.6)
    written = (tmp_path / "clean.csv.summary.json").read_text()
    summary = json.loads(written)
    assert [summary["hidden"][category] for category in ("dates", "ages over 89", "e-mail addresses")] == [8, 8, 0]
    assert summary["settings"]["caution"] == 0.6
    assert "Brankovic" not in written


def test_the_patient_becomes_a_pseudonym_even_if_it_is_kept(redact, table, rows_of, tmp_path):
    rows = rows_of(redact(table(VISITS), "clean.csv", keep=["mrn"], **SURROGATES))
    redactor = fewshot.Redactor(replace="surrogate", key=tmp_path / "redact.key")
    assert [row["mrn"] for row in rows] == [redactor.pseudonym(visit["mrn"]) for visit in VISITS]
    assert "88120" not in (tmp_path / "clean.csv").read_text()
    expected = redactor.redact([visit["text"] for visit in VISITS], [visit["mrn"] for visit in VISITS])
    assert [row["text"] for row in rows] == [result.text for result in expected]


def test_a_later_batch_agrees_with_the_first(redact, table, rows_of, tmp_path):
    first = rows_of(redact(table(VISITS), "first.csv", **SURROGATES))
    (later,) = rows_of(redact(table(VISITS[5:6]), "later.csv", **SURROGATES))
    assert later == first[5] | {"id": "1"}
    assert (tmp_path / "redact.key").stat().st_mode & 0o777 == 0o600


@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(order=st.integers(2, 3).flatmap(lambda shards: st.permutations(range(shards))), resumed=st.booleans())
def test_a_sharded_or_resumed_run_equals_a_plain_one(redact, table, small_chunks, order, resumed):
    plain = redact(table(VISITS), "plain.csv", **SURROGATES).read_bytes()
    output = redact("notes.csv", "parts.csv", shards=len(order), shard=order[0], **SURROGATES)
    output.unlink(missing_ok=True)
    # The second pass of a shard finds its chunks done, as after a kill.
    for shard in order[0 if resumed else 1 :]:
        redact("notes.csv", "parts.csv", shards=len(order), shard=shard, **SURROGATES)
    assert output.read_bytes() == plain


@pytest.mark.parametrize(
    ("output", "keys", "message"),
    [
        ("clean/", {"key": "clean/key"} | SURROGATES, "cannot lie in the output"),
        ("clean.csv", {"key": "notes.csv"} | SURROGATES, "change the input"),
        ("clean.csv", {"key": "clean.csv.map.csv"} | SURROGATES, "written over"),
        ("clean.csv", {"key": "key"}, "only with replace=surrogate"),
        ("clean.csv", {"identifiers": ["nick"], "keep": ["nick"]}, "cannot be in keep"),
        ("clean.csv", {"identifiers": ["absent"]}, "check identifiers"),
        ("clean.csv", {"checkpoint": None, "model": {"suspicion": 0.1}}, "your own tagger"),
    ],
)
def test_a_key_that_cannot_apply_is_refused(redact, table, listing, output, keys, message):
    with pytest.raises(FewshotError, match=message):
        redact(table(VISITS), output, **keys)
    assert list(listing()) == ["notes.csv"]
