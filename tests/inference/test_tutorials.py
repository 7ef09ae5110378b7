"""The tutorials' commands and the manual's programs, run as written. They download the default encoders."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def follow(tutorial, folder):
    script = "".join(re.findall(r"```sh\n(.*?)```", (DOCS / tutorial).read_text(encoding="utf-8"), re.DOTALL))
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.check_output(["bash", "-euc", script], cwd=folder, env=environment, text=True)


def test_a_spreadsheet_becomes_labelled_notes(tmp_path, rows_of):
    assert "95% interval" in follow("tutorial-classify.md", tmp_path)
    rows = rows_of(tmp_path / "labels.csv")
    assert len(rows) == 140
    assert "none" in {row["label"] for row in rows}
    assert sum(row["label"] == row["input_label"] for row in rows) > 70  # chance is 28
    assert {path.name for path in tmp_path.glob("*.html")} == {"errors.html", "unsure.html"}


def test_annotated_notes_lead_to_redacted_ones(tmp_path, rows_of):
    printed = follow("tutorial-redact.md", tmp_path)
    assert "identifiers survive" in printed
    assert re.search(r"\[[A-Z]+\]", printed)
    assert len(list((tmp_path / "clean").iterdir())) == len(rows_of(tmp_path / "clean.map.csv")) == 17
    assert {path.name for path in tmp_path.glob("*.html")} == {"errors.html", "hidden.html"}


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("../README.md", "['lung']"),
        ("library.md", "[NAME] on [DATE]"),
        ("deidentification.md", "[NAME], [AGE] years old"),
        ("training.md", "Validation F1"),
    ],
)
def test_a_pages_program_runs(tmp_path, page, expected):
    program = "".join(re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL))
    assert expected in subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
