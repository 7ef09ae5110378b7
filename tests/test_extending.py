"""docs/architecture.md promises that a method is one file and one YAML, and a corpus one YAML, outside the package."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from fewshot import FewshotError, load

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = """
import sys
import fewshot

texts = ["metastatic cancer", "heart failure", "chronic pain"]
model = fewshot.Classifier("centroid", plm=sys.argv[1], options={"sharpness": 5}, config_dir="mine")
model.fit(texts, [0, 1, 2]).save("saved")
print(fewshot.load("saved", config_dir="mine").predict(texts[::-1]))
"""


@pytest.fixture
def mine(tmp_path):
    """A user's folder, with the page's method."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    section = page.partition("## Add a method")[2].partition("\n## ")[0]
    blocks = re.findall(r"`([\w/.]+)`:\s+```\w+\n(.*?)```", section, re.DOTALL)
    assert len(blocks) == 2
    for name, code in blocks:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code, encoding="utf-8")
    return tmp_path / "mine"


def test_the_library_fits_saves_and_loads_the_pages_method(mine, tmp_path, tiny_bert):
    assert subprocess.check_output([sys.executable, "-c", LIBRARY, tiny_bert], cwd=tmp_path, text=True) == "[2, 1, 0]\n"
    with pytest.raises(FewshotError, match="no model 'centroid'"):
        load(tmp_path / "saved")


def test_the_commands_take_the_pages_method_and_a_new_corpus(mine, tmp_path, tiny_bert, command):
    (tmp_path / "corpus").mkdir()
    table = Path(shutil.copy(ROOT / "fewshot/data/samples/phenotypes.csv", tmp_path / "corpus"))
    preset = yaml.safe_load((ROOT / "conf/data/ncbi_disease.yaml").read_bytes())
    checksums = {table.name: hashlib.sha256(table.read_bytes()).hexdigest()}
    preset |= {"name": "ours", "corpus": "corpus", "sha256": checksums}
    preset |= {"train": [table.name], "dev": [], "test": [], "test_size": 20}
    (mine / "data").mkdir()
    (mine / "data/ours.yaml").write_text(yaml.safe_dump(preset))

    job = ["model=centroid", "--config-dir", "mine", f"plm.name={tiny_bert}", "data=ours", "hydra.sweep.dir=sweep"]
    command("train", "-m", *job, env={"FEWSHOT_DATA": str(tmp_path)})
    (result,) = tmp_path.glob("sweep/*/result.json")
    record = json.loads(result.read_bytes())
    assert record["counts"]["test"] == 20
    assert record["choices"]["model.sharpness"] == 20.0
    assert '"ours","centroid"' in (tmp_path / "sweep/report/summary.csv").read_text(encoding="utf-8")

    command("predict", "--config-dir=mine", f"checkpoint={result.parent}", f"input={table}", "output=labels.csv")
    assert (tmp_path / "labels.csv").is_file()
    assert "multiplies the cosines" in command("train", "--help", *job).stdout


def test_a_corpus_may_bring_its_own_loader(mine, tiny_bert, command):
    (mine / "data").mkdir()
    (mine / "data/pair.yaml").write_text("name: pair\nshots: all\nunlabelled: 0\n_target_: pair.load\n")
    rows = 'Document("lung", "a"), Document("heart", "b")], [Document("the lung", "a")'
    (mine / "pair.py").write_text(f"from fewshot.documents import *\nload = lambda: Corpus([{rows}])\n")
    assert "F1" in command("train", "-cd", "mine", "data=pair", "model=pt_snn", f"plm.name={tiny_bert}").stdout
