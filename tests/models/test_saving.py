import json
import shutil

import pytest
from safetensors.torch import load_file, save_file

from fewshot import Classifier, FewshotError, Tagger, load
from fewshot.config.presets import presets
from fewshot.encoders.pretrained import shared_pretrained
from fewshot.storage import file_sha256


@pytest.fixture
def own_encoder(tiny_bert, tmp_path):
    return shutil.copytree(tiny_bert, tmp_path / "bert")


@pytest.fixture
def saved(tiny_bert, shots, tmp_path):
    Classifier(plm=tiny_bert).fit(*shots).save(tmp_path / "model")
    return tmp_path / "model"


def edit(folder, **changes):
    (folder / "model.json").write_text(json.dumps(json.loads((folder / "model.json").read_text()) | changes))


def test_a_copied_encoder_travels_with_the_model(own_encoder, shots, queries, tmp_path):
    model = Classifier(plm=own_encoder).fit(*shots)
    model.save(tmp_path / "whole", copy_encoder=True)
    model.save(tmp_path / "light")
    expected = model.predict(queries)
    shutil.rmtree(own_encoder)
    shared_pretrained.cache_clear()
    moved = (tmp_path / "whole").rename(tmp_path / "moved")
    load(moved).save(moved)
    assert load(moved).predict(queries) == expected
    with pytest.raises(FewshotError, match="moved or changed"):
        load(tmp_path / "light")


def test_saving_never_replaces_a_folder_of_other_things(saved, tmp_path):
    (tmp_path / "thesis.txt").write_text("kept")
    with pytest.raises(FewshotError, match="would be lost"):
        load(saved).save(tmp_path)
    assert (tmp_path / "thesis.txt").read_text() == "kept"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 99}, "upgrade"),
        ({"model": "os.system"}, "no model"),
        ({"settings": {"_target_": "os.system"}}, "no setting"),
        ({"encoder": {}}, "damaged"),
    ],
)
def test_a_saved_file_cannot_name_code_or_a_later_format(saved, changes, cause):
    edit(saved, **changes)
    with pytest.raises(FewshotError, match=cause):
        load(saved)


def test_truncated_weights_are_refused(saved):
    (saved / "weights.safetensors").write_bytes((saved / "weights.safetensors").read_bytes()[:999])
    with pytest.raises(FewshotError, match="damaged"):
        load(saved)


def test_a_folder_that_only_has_an_encoder_is_not_a_saved_model(saved, tiny_bert, tmp_path):
    shutil.copytree(tiny_bert, tmp_path / "mine/encoder")
    with pytest.raises(FewshotError, match="would be lost"):
        load(saved).save(tmp_path / "mine")


def zero_half(path):
    content = path.read_bytes()
    path.write_bytes(content[: len(content) // 2].ljust(len(content), b"\0"))


def test_half_zeroed_weights_are_refused(saved):
    zero_half(saved / "weights.safetensors")
    with pytest.raises(FewshotError, match="damaged"):
        load(saved)


def test_a_half_zeroed_encoder_is_refused(saved):
    load(saved).save(saved, copy_encoder=True)
    zero_half(saved / "encoder/model.safetensors")
    with pytest.raises(FewshotError, match="damaged"):
        load(saved)


def test_another_models_weights_are_refused(saved, tiny_bert, shots, tmp_path):
    Classifier(plm=tiny_bert).fit(shots[0], shots[1][::-1]).save(tmp_path / "other")
    shutil.copy(tmp_path / "other/weights.safetensors", saved)
    with pytest.raises(FewshotError, match="damaged"):
        load(saved)


def test_a_missing_tensor_is_refused_even_with_no_checksum_to_show_it(saved):
    weights = saved / "weights.safetensors"
    tensors = {name: tensor.clone() for name, tensor in load_file(weights).items()}
    del tensors["text_reader.head.vector_mean"]
    save_file(tensors, weights)
    edit(saved, sha256={weights.name: file_sha256(weights)})
    with pytest.raises(FewshotError, match="damaged"):
        load(saved)


def test_a_later_default_changes_no_saved_models_answer(tiny_bert, annotated, notes, tmp_path, monkeypatch):
    texts = [notes.test[0].text]
    tagger = Tagger(plm=tiny_bert).fit(*annotated)
    tagger.save(tmp_path)
    defaults = presets("model")["probe"]["tasks"]["spans"]
    for key in ("begin_score", "inside_score", "confidence_bias", "link_feature_scale"):
        monkeypatch.setitem(defaults, key, 3.0)
    assert Tagger(plm=tiny_bert).fit(*annotated).explain(texts) != tagger.explain(texts)
    assert load(tmp_path).explain(texts) == tagger.explain(texts)


def test_a_model_that_holds_its_supports_text_is_saved_only_when_asked(tiny_bert, annotated, tmp_path):
    with pytest.raises(FewshotError, match="save_support=true"):
        Tagger("protonet_pd", tiny_bert).fit(*annotated).save(tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_its_source_stage_is_saved_as_an_encoder_without_that_text(tiny_bert, annotated, tmp_path):
    Tagger("source_protonet_pd", tiny_bert, options={"epochs": 1, "episodes": 2}).fit(*annotated).save(tmp_path)
    assert len(load_file(tmp_path / "weights.safetensors")["head.support_token_ids"]) == 0
    assert len(Tagger("protonet_pd", tmp_path).fit(["Quill called"], [[(0, 5, "NAME")]]).predict(["Quill"])) == 1
    with pytest.raises(FewshotError, match="without its support"):
        load(tmp_path).predict(["Quill"])
