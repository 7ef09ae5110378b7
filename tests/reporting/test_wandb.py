import json
import sys

import pytest
from matplotlib.text import Text

from fewshot.errors import FewshotError
from fewshot.records import read_record
from fewshot.reporting import plots
from fewshot.reporting.report import write_report
from fewshot.runs.dashboard import workspace
from fewshot.runs.tracking import _numbers
from fewshot.storage import read_json, write_json


def test_the_reports_run_has_no_private_name(tmp_path, add_job, monkeypatch):
    for name in ("WANDB_DATA_DIR", "WANDB_CACHE_DIR", "WANDB_CONFIG_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    private = {"data": "MARKER", "classes": ("MARKER1", "MARKER2"), "protocol": {"new_types": ["MARKER1"]}}
    for number, right in enumerate((30, 45)):
        private |= {"plm": f"/MARKER{number}/model/encoder", "choices": {"model.prompt": f"MARKER {number}"}}
        job = add_job(tmp_path, "nnshot", right, task="spans", source={"corpus": "MARKER"}, **private)
        write_json(job / "map.json", {"x": [0, 1], "y": [0, 1], "type": [None, "MARKER1"]})
    write_json(tmp_path / "MARKER/failure.json", dict.fromkeys(("data", "model", "plm", "error"), "MARKER"))
    drawn, png = {}, plots.png

    def noting_words(figure):
        drawn[len(drawn)] = " ".join(text.get_text() for text in figure.findobj(Text))
        return png(figure)

    monkeypatch.setattr(plots, "png", noting_words)
    write_report(tmp_path, {"project": "test", "entity": None, "mode": "offline", "dir": str(tmp_path)})
    assert ["MARKER" in words for words in drawn.values()] == [True] * 4 + [False] * 4  # the page's, then W&B's
    (log,) = tmp_path.glob("report/wandb/offline-run-*/*.wandb")
    assert not (tmp_path / "wandb").exists()
    assert len(list(log.parent.rglob("*.png"))) == 4
    (summary,) = log.parent.rglob("*.table.json")
    assert [row[-1] for row in read_json(summary)["data"]] == ["50.0", "75.0"]
    sent = [
        path for folder in (log.parent, tmp_path / "WANDB_DATA_DIR") for path in folder.rglob("*") if path.is_file()
    ]
    assert not [path for path in sent if b"MARKER" in path.read_bytes()]


@pytest.mark.filterwarnings("ignore:Pydantic V1 style")
def test_the_dashboard_serialises_and_charts_what_jobs_log(tmp_path, add_job):
    spec = json.loads(workspace("team", "project")._to_model().spec.model_dump_json(by_alias=True))["section"]
    panels = [panel["config"] for section in spec["panelBankConfig"]["sections"] for panel in section["panels"]]
    charted = {metric for panel in panels for metric in panel.get("metrics", [])}
    logged = _numbers(read_record(add_job(tmp_path, "probe"))["metrics"]).keys() | {"seconds/fit", "seconds/all"}
    assert {"f1", "ece"} <= charted <= logged
    assert [key["name"] for key in spec["runSets"][0]["grouping"]] == ["group"]
    assert [(one["key"]["name"], one["value"]) for one in spec["runSets"][0]["filters"]["filters"]] == [
        ("jobType", "train")
    ]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "wandb_workspaces", None)
    monkeypatch.setitem(sys.modules, "wandb_workspaces.reports.v2", None)
    with pytest.raises(FewshotError, match="wandb-workspaces"):
        workspace("team", "project")
