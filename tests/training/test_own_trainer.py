"""Our modules and DataModules under a Trainer that the user built."""

import pytest
import torch
from pytorch_lightning import Trainer
from pytorch_lightning.callbacks import EarlyStopping

from fewshot import Classifier, FewshotError, Tagger, load
from fewshot.data.datamodules import KShotDataModule, SourceEpisode
from fewshot.models.saving import save_model
from fewshot.models.spec import build_model
from fewshot.text.sentences import split_document

pytestmark = pytest.mark.filterwarnings("ignore::pytorch_lightning.utilities.warnings.PossibleUserWarning")
EPISODES = {"episodes": 5, "ways": 2, "queries": 2}


def own_trainer(**keys):
    quiet = {
        "logger": False,
        "enable_checkpointing": False,
        "enable_progress_bar": False,
        "enable_model_summary": False,
    }
    return Trainer(accelerator="cpu", **quiet | keys)


def test_the_module_and_the_datamodule_train_a_model_that_can_be_saved(tiny_bert, phenotypes, tmp_path):
    model = build_model("finetune", "classes", tiny_bert, {"lr": 3e-3})
    datamodule = KShotDataModule(phenotypes.train, phenotypes.test[:20], shots=2, featurize=model.featurize)
    model.build(datamodule.classes)
    trainer = own_trainer(max_epochs=60)
    trainer.fit(model.lightning_module(), datamodule)
    model.finish()
    save_model(model, tmp_path)
    assert load(tmp_path).predict([row.text for row in datamodule.support]) == [row.label for row in datamodule.support]
    assert trainer.callback_metrics["train_f1"] == 1


def test_validation_scores_the_development_set(tiny_bert, phenotypes):
    from sklearn.metrics import f1_score

    train, dev = (
        ([row.text for row in rows], [row.label for row in rows]) for rows in (phenotypes.train[:30], phenotypes.test)
    )
    trainer = own_trainer(max_epochs=8)
    model = Classifier("finetune", tiny_bert, options={"lr": 3e-3}).fit(*train, dev=dev, trainer=trainer)
    expected = f1_score(dev[1], model.predict(dev[0]), average="macro")
    assert float(trainer.callback_metrics["val_f1"]) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "options", "metric"),
    [
        ("finetune", {}, "f1"),
        ("soe_snn", {"hidden": 8}, "pair_accuracy"),
        ("source_bert", {}, "f1"),
        ("source_protonet", EPISODES, "accuracy"),
        ("source_protonet_pd", EPISODES, "accuracy"),
    ],
)
def test_early_stopping_stops_every_trained_model(tiny_bert, phenotypes, notes, name, options, metric):
    if name.startswith("source"):
        estimator, parts = (
            Tagger,
            [([n.text for n in part], [n.spans for n in part]) for part in (notes.train[:2], notes.test[:1])],
        )
    else:
        estimator, parts = (
            Classifier,
            [
                ([r.text for r in part], [r.label for r in part])
                for part in (phenotypes.train[:20], phenotypes.train[:8])
            ],
        )
    never_enough = EarlyStopping("val_loss", min_delta=1e6, patience=1)
    trainer = own_trainer(max_epochs=9, callbacks=[never_enough])
    estimator(name, tiny_bert, options=options).fit(*parts[0], dev=parts[1], trainer=trainer)
    assert trainer.current_epoch == 2
    assert trainer.callback_metrics.keys() >= {"loss_epoch", "val_loss", f"train_{metric}", f"val_{metric}"}


def test_a_source_stage_ends_with_its_best_epoch(tiny_bert):
    texts = ["Quill called", "pain today"]
    train, contrary = [[(0, 5, "NAME")], []], [[], [(0, 4, "NAME")]]  # so that every epoch is worse than the last

    def head_after(epochs):
        model = Tagger("source_bert", tiny_bert, options={"lr": 1e-3})
        return model.fit(texts, train, dev=(texts, contrary), trainer=own_trainer(max_epochs=epochs)).model_.head.weight

    assert torch.equal(head_after(4), head_after(1))


def test_a_model_that_trains_no_network_refuses_a_trainer(tiny_bert):
    with pytest.raises(FewshotError, match="takes no trainer"):
        Classifier(plm=tiny_bert).fit(["a", "b"], [0, 1], trainer=own_trainer())


def test_a_siamese_network_trains_in_mixed_precision(tiny_bert, phenotypes):
    texts, labels = [row.text for row in phenotypes.train[:20]], [row.label for row in phenotypes.train[:20]]
    model = Classifier("soe_snn", tiny_bert, options={"hidden": 32, "output": 16, "lr": 1e-2, "cell": "gru"})
    model.fit(texts, labels, trainer=own_trainer(max_epochs=100, precision="bf16-mixed"))
    assert model.score(texts, labels) >= 0.95


@pytest.mark.parametrize("name", ["source_protonet", "source_protonet_pd"])
def test_distances_stay_in_fp32_under_mixed_precision(tiny_bert, notes, name, monkeypatch):
    sentences = [sentence for sentence in split_document(notes.train[0]) if sentence.spans]
    types = sorted({span.label for sentence in sentences for span in sentence.spans})
    model = build_model(name, "spans", tiny_bert)
    model.build(types)
    # Long vectors that differ little, as a trained encoder's do. The encoder itself is kept in fp32.
    model.encoder.network.encoder.layer[-1].output.LayerNorm.bias.data += 10
    forward = model.encoder.network.forward
    monkeypatch.setattr(model.encoder.network, "forward", torch.autocast("cpu", enabled=False)(forward))
    episode = SourceEpisode(types, sentences, sentences[:2])
    with torch.autocast("cpu", torch.bfloat16):
        mixed = model(episode).loss
    assert torch.isclose(mixed, model(episode).loss, rtol=1e-5)
