import re
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from fewshot.reporting.report import write_report
from fewshot.storage import read_json, write_json

ODD = ("=1+1", "<img src=x onerror=alert(1)>", r"$\broken{$", "a|b_ & 5% #1", "[x](y) *z*", "_肺癌")


@pytest.fixture(scope="module")
def sweep(tmp_path_factory, add_job):
    """Every kind of record at once, with odd class names."""
    folder = tmp_path_factory.mktemp("sweep")
    for model, shots in (("pt_snn", 4), ("pt_snn", "all"), ("finetune", "all")):
        add_job(folder, model, shots=shots, classes=ODD)
    add_job(folder, "probe", 0, size=0, data="tiny", evaluation="cross-validation")
    for model in ("simbert", "nnshot"):
        job = add_job(folder, model, task="spans", classes=ODD, plm=model, protocol={"episodes": 3})
        write_json(job / "map.json", {"x": [0, 1, 2], "y": [2, 0, 1], "type": [None, ODD[2], ODD[5]]})
    evaluation = add_job(folder, "probe", task="multilabel", data="files", shots="all", seed=None) / "result.json"
    record = read_json(evaluation)
    del record["source"], record["digests"]["support"]
    write_json(evaluation, record)
    script = """
import pathlib, sys
from fewshot.reporting.report import write_report
write_report(pathlib.Path(sys.argv[1]))
print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script, folder], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    (folder / "modules").write_text(done.stdout)
    return folder


def test_it_imports_nothing_heavy(sweep):
    heavy = {"torch", "pytorch_lightning", "sklearn", "scipy.stats", "wandb"}
    assert not heavy & set((sweep / "modules").read_text().split())


def test_the_page_stands_alone_and_names_stay_text(sweep, browser):
    page, requests, address = (
        browser.new_page(bypass_csp=True, offline=True),
        [],
        (sweep / "report/report.html").as_uri(),
    )
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert page.locator('[id="2-per-class"] td:first-child').all_inner_texts() == sorted(ODD)
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) == len(list(sweep.glob("report/plots/*.png"))) == 10
    assert min(widths) > 300
    assert "Jobs with too few rows for a score: 1." in page.inner_text("body")
    page.locator("summary").first.click()
    assert page.locator('[id="2-per-class-all"]').is_visible()
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_names_stay_text_in_markdown(sweep):
    tokens = MarkdownIt("commonmark").enable("table").parse((sweep / "report/report.md").read_text(encoding="utf-8"))
    plain = [token.children[0].content for token in tokens if len(token.children or ()) == 1]
    assert set(ODD) <= set(plain)


def test_names_stay_text_in_csv_and_latex(sweep, table):
    assert {row["class"] for row in table(sweep, "2-per-class")} == {"'=1+1", *ODD[1:]}
    latex = (sweep / "report/tables/2-per-class.tex").read_text(encoding="utf-8")
    assert r"\$\textbackslash{}broken\{\$ &" in latex
    assert r"a\textbar{}b\_ \& 5\% \#1 &" in latex
    assert {len(re.findall(r"(?<!\\)&", line)) for line in latex.splitlines() if line.endswith(r"\\")} == {4}
    assert "\n[" not in latex


def test_it_names_no_row_and_is_its_owners_alone(sweep):
    files = [path for path in (sweep / "report").rglob("*") if path.is_file()]
    assert not [path for path in files if b"row-1" in path.read_bytes() or path.stat().st_mode & 0o077]


def test_a_sweep_of_failures_has_a_report(tmp_path):
    write_json(tmp_path / "job/failure.json", {"data": "files", "model": "probe", "plm": "", "error": "No rows."})
    assert "No rows." in write_report(tmp_path).read_text(encoding="utf-8")
