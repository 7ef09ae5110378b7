import json
import shutil

import pytest
import torch
from safetensors.torch import load_file
from transformers import LongformerConfig, LongformerModel

from fewshot import FewshotError
from fewshot.encoders.checkpoint import find_checkpoint
from fewshot.encoders.factory import open_encoder
from fewshot.encoders.hardware import choose_hardware
from fewshot.encoders.huggingface import load_network

EXACT = choose_hardware("fp32", "cpu")


def vectors(plm, texts):
    return open_encoder(find_checkpoint(plm), EXACT).embed_texts(texts)


def old_layout(tiny_bert, folder):
    """As Bio_ClinicalBERT is published: pytorch_model.bin, vocab.txt, and a config with no model_type."""
    folder.mkdir(parents=True)
    config = json.loads((tiny_bert / "config.json").read_text())
    del config["model_type"]
    (folder / "config.json").write_text(json.dumps(config))
    weights = {f"bert.{name}": tensor for name, tensor in load_file(tiny_bert / "model.safetensors").items()}
    torch.save(weights, folder / "pytorch_model.bin")
    shutil.copy(tiny_bert / "vocab.txt", folder)
    return folder


def test_a_bare_cased_checkpoint_keeps_its_case_and_its_window(tiny_bert, tmp_path):
    texts = ["COPD", "copd", "pain " * 300]
    found = vectors(old_layout(tiny_bert, tmp_path / "old"), texts)
    assert torch.allclose(found, vectors(tiny_bert, texts), atol=1e-6)
    assert not torch.allclose(found[0], found[1])


@pytest.mark.slow
def test_the_clinical_sweep_runs_as_typed_against_a_stand_in(tiny_bert, tmp_path, command):
    repository = tmp_path / "hub/models--emilyalsentzer--Bio_ClinicalBERT"
    old_layout(tiny_bert, repository / "snapshots" / ("0" * 40))
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("0" * 40)
    offline = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    table = command("train", "-m", "model=soe_snn", "plm=bioclinicalbert", "shots=4,8,16", env=offline).stdout
    records = [json.loads(path.read_text()) for path in tmp_path.glob("outputs/*/*/result.json")]
    assert sorted(record["shots"] for record in records) == [4, 8, 16]
    assert "bioclinicalbert" in table
    assert all(record["choices"]["plm.cased"] and record["metrics"]["f1"] > 0.2 for record in records)


def test_a_missing_vocabulary_is_refused(tiny_bert, tmp_path):
    (old_layout(tiny_bert, tmp_path / "old") / "vocab.txt").unlink()
    with pytest.raises(FewshotError, match="no vocabulary"):
        vectors(tmp_path / "old", ["pain"])


def test_a_folder_that_is_not_there_names_the_remedy(tmp_path):
    with pytest.raises(FewshotError, match=r"plm\.name=FOLDER"):
        find_checkpoint(tmp_path / "absent")


@pytest.mark.parametrize("mode", ["mean", "cls", "max"])
def test_a_sentence_transformers_folder_keeps_its_pooling_and_prefix(tiny_bert, tmp_path, mode):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

    modules = [Transformer(str(tiny_bert), max_seq_length=64), Pooling(64, mode)]
    peer = SentenceTransformer(modules=modules, prompts={"own": "note: "}, default_prompt_name="own", device="cpu")
    peer.save(str(tmp_path), create_model_card=False)
    texts = ["Chronic pain.", "No history of COPD or heart failure."]
    assert torch.allclose(vectors(tmp_path, texts), peer.encode(texts, convert_to_tensor=True), atol=1e-5)


def test_minilm_matches_sentence_transformers(phenotypes):
    from sentence_transformers import SentenceTransformer

    try:
        folder = find_checkpoint("minilm").folder
    except FewshotError:
        pytest.skip("MiniLM is not cached, and the Hub cannot be reached")
    texts = [document.text for document in phenotypes.test[:20]]
    expected = SentenceTransformer(str(folder), device="cpu").encode(texts, convert_to_tensor=True)
    assert torch.allclose(vectors("minilm", texts), expected, atol=1e-5)


def test_a_network_with_a_setting_for_each_layer_can_be_cut_short(tmp_path):
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1, "vocab_size": 10}
    LongformerModel(LongformerConfig(num_hidden_layers=3, attention_window=[4, 8, 16], **sizes)).save_pretrained(
        tmp_path
    )
    assert [layer.attention.self.one_sided_attn_window_size for layer in load_network(tmp_path, 2).encoder.layer] == [
        2,
        4,
    ]
