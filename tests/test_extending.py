"""docs/architecture.md promises that a method is one file and one YAML, and that a corpus is one YAML."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent
USE = """
import sys
import fewshot
from fewshot.cli import main as cli

texts = ["metastatic cancer", "heart failure", "chronic pain"]
fewshot.Classifier("centroid", plm=sys.argv[1], options={"sharpness": 5}).fit(texts, [0, 1, 2]).save("saved")
assert fewshot.load("saved").predict(texts[::-1]) == [2, 1, 0]
sys.argv[1:] = ["train", "-m", "model=centroid", f"plm.name={sys.argv[1]}", "data=mine", "hydra.sweep.dir=sweep"]
cli.main()
"""


def test_the_pages_method_learns_a_new_corpus_and_is_reported(tmp_path, tiny_bert):
    for name in ("fewshot", "conf"):
        shutil.copytree(ROOT / name, tmp_path / name)
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    section = page.partition("## Add a method")[2].partition("\n## ")[0]
    blocks = re.findall(r"`([\w/.]+)`:\s+```\w+\n(.*?)```", section, re.DOTALL)
    assert len(blocks) == 2
    for name, code in blocks:
        (tmp_path / name).write_text(code, encoding="utf-8")

    (tmp_path / "mine").mkdir()
    table = Path(shutil.copy(ROOT / "fewshot/data/samples/phenotypes.csv", tmp_path / "mine"))
    preset = yaml.safe_load((ROOT / "conf/data/ncbi_disease.yaml").read_bytes())
    preset |= {"name": "mine", "corpus": "mine", "sha256": {table.name: hashlib.sha256(table.read_bytes()).hexdigest()}}
    preset |= {"train": [table.name], "dev": [], "test": [], "test_size": 20}
    (tmp_path / "conf/data/mine.yaml").write_text(yaml.safe_dump(preset))

    env = os.environ | {"PYTHONPATH": str(tmp_path), "FEWSHOT_DATA": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", USE, tiny_bert], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    (record,) = (json.loads(path.read_bytes()) for path in tmp_path.glob("sweep/*/result.json"))
    assert (record["counts"]["test"], record["choices"]["model.sharpness"]) == (20, 20.0)
    assert '"mine","centroid"' in (tmp_path / "sweep/report/summary.csv").read_text(encoding="utf-8")
