import json
import shutil

import pytest

from fewshot import Classifier, FewshotError, load
from fewshot.encoders import factory as opening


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
    opening._shared.cache_clear()
    moved = (tmp_path / "whole").rename(tmp_path / "moved")
    load(moved).save(moved)
    assert load(moved).predict(queries) == expected
    with pytest.raises(FewshotError, match="moved or changed"):
        load(tmp_path / "light")


def test_saving_never_replaces_a_folder_of_other_things(saved, tmp_path):
    (tmp_path / "thesis.txt").write_text("kept")
    with pytest.raises(FewshotError, match="other things"):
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
    with pytest.raises(FewshotError, match="other things"):
        load(saved).save(tmp_path / "mine")
