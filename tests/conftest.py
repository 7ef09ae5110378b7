"""Real parts, kept small: a one-layer BERT with random weights, and the commands as real subprocesses."""

import os
import re
import shutil
import string
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "fewshot/data/samples"

os.environ |= {"WANDB_MODE": "offline", "OMP_NUM_THREADS": "1"}
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """The folder of a cased BERT that knows the samples' common words, and whose window is 64 tokens."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    texts = [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.rglob("*")) if path.suffix in (".csv", ".xml")]
    common = [word for word, _ in Counter(re.findall(r"[A-Za-z]{2,}", " ".join(texts))).most_common(1500)]
    characters = string.ascii_letters + string.digits + string.punctuation
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *(f"##{c}" for c in characters), *common]
    folder = tmp_path_factory.mktemp("tiny-bert")
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
    BertTokenizer.from_pretrained(folder, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    no_dropout = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}
    config = BertConfig(vocab_size=len(vocabulary), max_position_embeddings=64, **sizes, **no_dropout)
    network = BertModel(config)
    with torch.no_grad():  # so that a word's identity counts for more than its place
        network.embeddings.position_embeddings.weight *= 0.2
        network.embeddings.token_type_embeddings.weight *= 0.2
    network.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def phenotypes():
    """The bundled sentences, as a Corpus."""
    from fewshot.data.corpora.bundled import load

    return load(sample="phenotypes.csv", test_size=100)


@pytest.fixture(scope="session")
def notes():
    """The bundled notes with their identifiers, as a Corpus."""
    from fewshot.data.corpora.bundled import load

    return load(sample="notes", test_size=12)


@pytest.fixture
def command(tmp_path):
    """Runs `fewshot ARGUMENTS` in the test's folder, and checks whether it succeeded."""

    def run(*arguments, fails=False, env=None):
        line = [Path(sys.executable).with_name("fewshot"), *map(str, arguments)]
        done = subprocess.run(line, cwd=tmp_path, env=os.environ | (env or {}), capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def browser():
    """A real Chromium, driven by Playwright."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("There is no chromium on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
