"""The LoRA source stage, and the adapters that it leaves."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
import torch
from peft import LoraConfig, inject_adapter_in_model
from pytorch_lightning import Trainer
from transformers import BertConfig, BertModel

from fewshot import FewshotError, Tagger, load
from fewshot.config.presets import presets
from fewshot.data.corpora.mixture import from_corpus
from fewshot.documents import Document, Span, classes_of
from fewshot.encoders.adapter import Adapter
from fewshot.encoders.checkpoint import find_checkpoint
from fewshot.encoders.huggingface import load_network
from fewshot.experiments.source_overlap import check_source
from fewshot.models.base import TrainingData
from fewshot.models.spec import build_model
from fewshot.models.tagging.source_head import SourceHead, source_posteriors

OPTIONS = {"rank": 4, "depth": 2, "frozen_layers": 1, "lr": 0.01, "batch_tokens": 200}
EXAMPLES, NAMES = ["Seen by Quill today", "pain today", "Quill called"], [[(8, 13, "NAME")], [], [(0, 5, "NAME")]]


@pytest.fixture(scope="module")
def base(tiny_bert, tmp_path_factory):
    """Three layers: one to freeze, one to adapt and one to drop."""
    folder = shutil.copytree(tiny_bert, tmp_path_factory.mktemp("base") / "bert")
    torch.manual_seed(0)
    BertModel(BertConfig.from_pretrained(folder, num_hidden_layers=3)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def stage(base, annotated):
    return Tagger("source_lora", base, options=OPTIONS).fit(*annotated)


@pytest.fixture
def saved(stage, tmp_path):
    stage.save(tmp_path / "source")
    return tmp_path / "source"


def test_the_stage_saves_an_adapter_and_not_its_base(saved):
    assert {path.name for path in (saved / "encoder").iterdir()} == {
        "adapter.json",
        "adapter.safetensors",
        "source.json",
    }


def test_only_the_layers_between_the_frozen_and_the_dropped_are_adapted(saved):
    tensors = Adapter.load(saved / "encoder").tensors
    assert {name.split(".")[2] for name in tensors if name.startswith("encoder.")} == {"1"}
    assert {tensor.dtype for tensor in tensors.values()} == {torch.float16}


def test_the_stage_answers_alike_once_it_is_saved(stage, saved, annotated):
    assert load(saved).predict(annotated[0]) == stage.predict(annotated[0])


def test_the_merged_network_computes_what_peft_does(base, saved):
    tensors = Adapter.load(saved / "encoder").tensors
    targets = [name.removesuffix(".up") for name in tensors if name.endswith(".up")]
    plain = load_network(base, 2)
    oracle = inject_adapter_in_model(LoraConfig(r=4, lora_alpha=4, target_modules=targets), load_network(base, 2))
    for name in targets:
        oracle.get_submodule(name).lora_A["default"].weight.data = tensors[f"{name}.down"].float()
        oracle.get_submodule(name).lora_B["default"].weight.data = tensors[f"{name}.up"].float()
    merged, tokens = build_model("nnshot", "spans", saved).encoder.network, torch.arange(5, 25)[None]
    torch.testing.assert_close(merged(tokens)[0], oracle(tokens)[0], rtol=0, atol=1e-4)
    assert (merged(tokens)[0] - plain(tokens)[0]).abs().max() > 0.01


@pytest.mark.parametrize("model", ["probe", "nnshot", "structshot", "protonet", "protonet_pd"])
def test_a_tagger_carries_its_own_copy_of_the_adapter(saved, tmp_path, model):
    options = {"save_support": True} if model == "protonet_pd" else {}
    tagger = Tagger(model, saved, options=options).fit(EXAMPLES, NAMES)
    expected = tagger.explain(EXAMPLES)
    tagger.save(tmp_path / "tagger")
    shutil.rmtree(saved)
    assert load(tmp_path / "tagger").explain(EXAMPLES) == expected


def test_a_later_adapter_of_the_same_name_changes_no_saved_answer(base, saved, annotated, tmp_path, monkeypatch):
    shipped = shutil.copytree(saved / "encoder", tmp_path / "shipped/ours")
    monkeypatch.setattr("fewshot.encoders.checkpoint.SHIPPED_ADAPTERS", shipped.parent)
    tagger = Tagger(plm="ours").fit(EXAMPLES, NAMES)
    expected = tagger.explain(EXAMPLES)
    tagger.save(tmp_path / "tagger")
    assert load(tmp_path / "tagger").plm == "ours"

    Tagger("source_lora", base, seed=1, options=OPTIONS).fit(*annotated).save(tmp_path / "later")
    shutil.copytree(tmp_path / "later/encoder", shipped, dirs_exist_ok=True)
    assert Tagger(plm="ours").fit(EXAMPLES, NAMES).explain(EXAMPLES) != expected
    assert load(tmp_path / "tagger").explain(EXAMPLES) == expected


@pytest.mark.parametrize("name", ["clinical_mpnet", "clinical_minilm"])
def test_a_shipped_adapter_is_small_pinned_and_from_the_open_sources(name):
    checkpoint = find_checkpoint(name)
    assert sum(path.stat().st_size for path in checkpoint.adapter_folder.iterdir()) < 10**7
    assert len(Adapter.load(checkpoint.adapter_folder).base.revision) == 40
    assert checkpoint.source["corpora"].keys() == presets("data")["open_sources"]["corpora"].keys()


def test_the_sources_posteriors_are_each_heads_softmax():
    head, vectors = SourceHead(8, [0, 1, 1, 0, 1, 1]), torch.randn(5, 8)
    outside, inside, begin = source_posteriors(head.state_dict(), vectors)
    expected = head(vectors, torch.ones(5, dtype=torch.long)).softmax(1)[:, [0, 2, 3, 5, 6]]
    torch.testing.assert_close(torch.cat([outside[:, 1:], inside[:, 1:], begin[:, 1:]], dim=1), expected)


def test_a_copied_encoder_needs_no_base_even_when_it_is_saved_again(base, annotated, tmp_path):
    own_base = shutil.copytree(base, tmp_path / "base")
    Tagger("source_lora", own_base, options=OPTIONS).fit(*annotated).save(tmp_path / "source")
    tagger = Tagger(plm=tmp_path / "source").fit(EXAMPLES, NAMES)
    expected = tagger.predict(EXAMPLES)
    tagger.save(tmp_path / "tagger", copy_encoder=True)
    shutil.rmtree(own_base)
    load(tmp_path / "tagger").save(tmp_path / "tagger")
    assert load(tmp_path / "tagger").predict(EXAMPLES) == expected


def test_inference_does_not_import_peft(saved):
    fit = f"fewshot.Tagger(plm={str(saved)!r}).fit({EXAMPLES}, {NAMES})"
    code = f"import sys, fewshot; {fit}; print('peft' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


def test_another_stage_may_start_from_an_adapter(saved, annotated, tmp_path):
    episodes = {"epochs": 1, "episodes": 2, "ways": 2, "queries": 1}
    Tagger("source_protonet", saved, options=episodes).fit(*annotated).save(tmp_path / "next")
    assert json.loads((tmp_path / "next/encoder/config.json").read_text())["num_hidden_layers"] == 2
    assert not (tmp_path / "next/encoder/adapter.json").exists()


def test_the_users_trainer_may_choose_fp32(base, annotated):
    trainer = Trainer(max_epochs=1, accelerator="cpu", precision="32-true", logger=False, enable_checkpointing=False)
    stage = Tagger("source_lora", base, options=OPTIONS).fit(*annotated, trainer=trainer)
    assert stage.model_.encoder.adapter.tensors["encoder.layer.1.output.dense.up"].any()


def test_each_corpus_is_tagged_by_its_own_head(base):
    """The two disagree on every entity, which one head could not learn."""
    text = "Quill has pain"
    people = from_corpus(Document(text, spans=(Span(0, 5, "NAME"),)), "people")
    findings = from_corpus(Document(text, spans=(Span(10, 14, "SIGN"),)), "findings")
    rows = [people, findings] * 30
    model = build_model("source_lora", "spans", base, OPTIONS | {"epochs": 6})
    model.fit(TrainingData(rows, classes_of(rows)))
    found = model.predict([replace(people, spans=None), replace(findings, spans=None)])
    assert [[span[:3] for span in one.spans] for one in found] == [[(0, 5, "people/NAME")], [(10, 14, "findings/SIGN")]]


def test_a_corpus_of_the_mixture_is_refused_as_a_target():
    source = {"corpus": "open_sources", "corpora": {"craft": ["craft/GO"]}}
    with pytest.raises(FewshotError, match="trained on all of craft"):
        check_source(source, {"corpus": "craft", "splits": []}, ["GO"])


@pytest.mark.parametrize("options", [{"depth": 4}, {"depth": 2, "frozen_layers": 2}])
def test_layers_that_the_encoder_lacks_are_refused(base, options):
    with pytest.raises(FewshotError, match="at most the encoder's 3 layers"):
        Tagger("source_lora", base, options=options).fit(EXAMPLES, NAMES)


def test_an_adapter_over_an_adapter_is_refused(saved):
    with pytest.raises(FewshotError, match="over a plain transformer"):
        Tagger("source_lora", saved).fit(EXAMPLES, NAMES)


@pytest.mark.parametrize("name", ["adapter.json", "adapter.safetensors"])
def test_a_damaged_adapter_is_named(saved, name):
    (saved / "encoder" / name).write_text("{}")
    with pytest.raises(FewshotError, match=r"adapter in .* is damaged"):
        Tagger(plm=saved).fit(EXAMPLES, NAMES)
