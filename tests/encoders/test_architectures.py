"""Checkpoints that are not plain BERTs: DeBERTa-v3, T5, Dense modules and custom code. All are tiny and built here."""

import json
import shutil

import pytest
import sentencepiece
import torch
import transformers
from safetensors.torch import load_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Dense, LayerNorm, Normalize, Pooling, Transformer

from fewshot import Classifier, FewshotError, Tagger, load
from fewshot.encoders.base import FIRST_TOKEN
from fewshot.encoders.checkpoint import find_checkpoint
from fewshot.encoders.factory import open_encoder
from fewshot.encoders.hardware import choose_hardware
from fewshot.text.sentences import Sentence

TEXTS = ["Chest pain on stairs", "Cough and wheeze at night", "Pain in the chest at rest", "A dry cough since May"]
LABELS = ["heart", "lung", "heart", "lung"]
NOTES = ["Seen by Quill today", "pain today and pain again", "Quill called again", "Ask Quill", "Tell Quill of pain"]
NAMES = [[(note.index("Quill"), note.index("Quill") + 5, "NAME")] if "Quill" in note else [] for note in NOTES]
EPISODES = {"epochs": 1, "episodes": 2, "ways": 1, "queries": 1}
CLASSIFIERS = [
    ("probe", {}),
    ("logreg", {}),
    ("pt_snn", {}),
    ("soe_snn", {"epochs": 1, "hidden": 4}),
    ("soe_snn", {"epochs": 1, "hidden": 4, "over": "tokens"}),
    ("finetune", {"epochs": 1}),
]
TAGGERS = [
    *((name, {}) for name in ("probe", "nnshot", "simbert", "structshot", "protonet")),
    ("protonet_pd", {"save_support": True}),
    ("source_bert", {"epochs": 1}),
    ("source_protonet", EPISODES),
    ("source_protonet_pd", EPISODES | {"save_support": True}),
]


def encoder_of(folder, precision="fp32", **overrides):
    return open_encoder(find_checkpoint(folder, **overrides), choose_hardware(precision, "cpu"))


def peer_vectors(folder):
    return SentenceTransformer(str(folder), device="cpu").encode(TEXTS, convert_to_tensor=True)


def edit_json(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def train_sentencepiece(path, phenotypes, **special_tokens):
    texts = [document.text for document in phenotypes.train] + TEXTS + NOTES
    with path.open("wb") as file:
        settings = {"vocab_size": 300, "character_coverage": 1, "num_threads": 1, "minloglevel": 2, **special_tokens}
        sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(texts), model_writer=file, **settings)


def save_sentence_transformer(folder, transformer, *modules, pooling="mean"):
    modules = [Transformer(str(transformer), max_seq_length=64), Pooling(64, pooling), *modules]
    SentenceTransformer(modules=modules, device="cpu").save(str(folder), create_model_card=False)
    return folder


@pytest.fixture(scope="module")
def deberta(tmp_path_factory, phenotypes):
    """In DeBERTa-v3's layout: its only vocabulary is spm.model."""
    folder = tmp_path_factory.mktemp("deberta")
    ids = {"pad_id": 0, "bos_id": 1, "eos_id": 2, "unk_id": 3}
    spellings = {"pad_piece": "[PAD]", "bos_piece": "[CLS]", "eos_piece": "[SEP]", "unk_piece": "[UNK]"}
    train_sentencepiece(folder / "spm.model", phenotypes, **ids, **spellings)
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false, "vocab_type": "spm"}')
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2}
    relative = {"relative_attention": True, "position_buckets": 16, "pos_att_type": ["p2c", "c2p"]}
    config = transformers.DebertaV2Config(vocab_size=310, position_biased_input=False, **sizes, **relative)
    torch.manual_seed(0)
    transformers.DebertaV2Model(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def t5(tmp_path_factory, phenotypes):
    """With its decoder, and only spiece.model."""
    folder = tmp_path_factory.mktemp("t5")
    train_sentencepiece(folder / "spiece.model", phenotypes, pad_id=0, eos_id=1, unk_id=2, bos_id=-1)
    config = transformers.T5Config(vocab_size=400, d_model=16, d_kv=8, d_ff=16, num_layers=3, num_heads=2)
    torch.manual_seed(0)
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def dense(tmp_path_factory, tiny_bert):
    """Its text vectors are shorter than its hidden states."""
    torch.manual_seed(0)
    return save_sentence_transformer(tmp_path_factory.mktemp("dense"), tiny_bert, Dense(64, 24), Normalize())


@pytest.fixture(params=["deberta", "t5", "dense"])
def plm(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(("model", "options"), CLASSIFIERS)
def test_every_classifier_fits_saves_and_loads(plm, model, options, tmp_path):
    classifier = Classifier(model, plm, options=options, precision="fp32").fit(TEXTS, LABELS)
    classifier.save(tmp_path, copy_encoder=True)
    loaded = load(tmp_path, precision="fp32")
    assert loaded.predict_proba(NOTES) == pytest.approx(classifier.predict_proba(NOTES), abs=1e-5)


@pytest.mark.parametrize(("model", "options"), TAGGERS)
def test_every_tagger_fits_saves_and_loads(plm, model, options, tmp_path):
    tagger = Tagger(model, plm, options=options).fit(NOTES, NAMES)
    tagger.save(tmp_path, copy_encoder=True)
    assert load(tmp_path).predict(NOTES) == tagger.predict(NOTES)


def test_bf16_differs_by_rounding_alone(plm):
    torch.testing.assert_close(
        encoder_of(plm, "bf16").embed_texts(TEXTS), encoder_of(plm).embed_texts(TEXTS), rtol=0, atol=0.05
    )


def test_a_bare_sentencepiece_model_gives_sentencepieces_own_tokens(deberta):
    expected = sentencepiece.SentencePieceProcessor(str(deberta / "spm.model")).encode(TEXTS[0])
    ((sequence,),) = encoder_of(deberta).tokenizer.text_windows(TEXTS[:1])
    assert sequence.ids == [1, *expected, 2]


def test_t5_gives_the_mean_of_its_encoders_states(t5):
    tokens = sentencepiece.SentencePieceProcessor(str(t5 / "spiece.model")).encode(TEXTS[0], add_eos=True)
    states = transformers.AutoModel.from_pretrained(t5).encoder(torch.tensor([tokens])).last_hidden_state
    torch.testing.assert_close(encoder_of(t5).embed_texts(TEXTS)[0], states[0].mean(0), rtol=0, atol=1e-5)


@pytest.mark.parametrize("name", ["deberta", "t5"])
def test_a_missing_sentencepiece_model_is_refused(name, request, tmp_path):
    shutil.copytree(request.getfixturevalue(name), tmp_path / "bare", ignore=shutil.ignore_patterns("*.model"))
    with pytest.raises(FewshotError, match="no vocabulary"):
        encoder_of(tmp_path / "bare").embed_texts(TEXTS)


def test_an_encoder_decoder_with_no_encoder_class_is_refused(tiny_bert, tmp_path):
    folder = shutil.copytree(tiny_bert, tmp_path / "bart")
    transformers.BartConfig().save_pretrained(folder)
    with pytest.raises(FewshotError, match=r"cannot load the bart .* as an encoder"):
        encoder_of(folder).embed_texts(TEXTS)


@pytest.mark.parametrize(
    "modules",
    [
        lambda: [Dense(64, 24), Normalize()],
        lambda: [Dense(64, 96, bias=False, activation_function=None)],
        lambda: [Dense(64, 96, use_residual=True), Dense(96, 8, activation_function=torch.nn.GELU())],
    ],
    ids=["narrower", "wider", "two"],
)
def test_dense_modules_give_sentence_transformers_vectors(modules, tiny_bert, tmp_path):
    save_sentence_transformer(tmp_path, tiny_bert, *modules(), pooling="cls")
    torch.testing.assert_close(encoder_of(tmp_path).embed_texts(TEXTS), peer_vectors(tmp_path), rtol=0, atol=1e-5)


def test_a_dense_module_in_the_older_weights_format_is_read(dense, tmp_path):
    folder = shutil.copytree(dense, tmp_path / "older")
    torch.save(load_file(folder / "2_Dense/model.safetensors"), folder / "2_Dense/pytorch_model.bin")
    (folder / "2_Dense/model.safetensors").unlink()
    torch.testing.assert_close(encoder_of(folder).embed_texts(TEXTS), peer_vectors(dense), rtol=0, atol=1e-5)


@pytest.mark.parametrize(("model", "options"), [("pt_snn", {}), ("finetune", {"epochs": 2, "lr": 0.01})])
def test_a_saved_encoder_keeps_its_dense_module(dense, model, options, tmp_path):
    classifier = Classifier(model, dense, options=options).fit(TEXTS, LABELS)
    classifier.save(tmp_path, copy_encoder=True)
    vectors = classifier.model_.encoder.embed_texts(TEXTS)
    torch.testing.assert_close(vectors, peer_vectors(tmp_path / "encoder"), rtol=0, atol=1e-5)


def test_other_dense_weights_are_another_encoder(dense, tiny_bert, tmp_path):
    save_sentence_transformer(tmp_path, tiny_bert, Dense(64, 24), Normalize())
    assert find_checkpoint(tmp_path).revision != find_checkpoint(dense).revision


def test_a_dense_module_is_downloaded_with_its_transformer(dense, tmp_path, monkeypatch):
    from huggingface_hub import ModelInfo

    files = [path.relative_to(dense).as_posix() for path in dense.rglob("*") if path.is_file()]
    listing = ModelInfo(id="own/dense", siblings=[{"rfilename": name} for name in [*files, "onnx/config.json"]])

    def download(name, revision, allow_patterns):
        for file in allow_patterns:
            (tmp_path / file).parent.mkdir(exist_ok=True)
            shutil.copy(dense / file, tmp_path / file)
        return tmp_path

    monkeypatch.setattr("huggingface_hub.model_info", lambda *_, **__: listing)
    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    torch.testing.assert_close(encoder_of("own/dense").embed_texts(TEXTS), peer_vectors(dense), rtol=0, atol=1e-5)


@pytest.fixture(params=["LayerNorm", "weightedmean"])
def unsupported(request, tiny_bert, tmp_path):
    if request.param == "LayerNorm":
        return save_sentence_transformer(tmp_path, tiny_bert, Dense(64, 8), LayerNorm(8))
    return save_sentence_transformer(tmp_path, tiny_bert, pooling="weightedmean")


def test_text_vectors_that_would_differ_are_refused(unsupported):
    with pytest.raises(FewshotError, match=r"LayerNorm module|set plm\.pooling"):
        encoder_of(unsupported).embed_texts(TEXTS)


def test_word_vectors_ignore_whatever_follows_the_transformer(unsupported, tiny_bert):
    sentences = [Sentence.whole(TEXTS[0])]
    expected = encoder_of(tiny_bert).embed_words(sentences, FIRST_TOKEN)
    torch.testing.assert_close(encoder_of(unsupported).embed_words(sentences, FIRST_TOKEN), expected)


def test_a_custom_activation_is_not_imported(dense, tmp_path):
    folder = shutil.copytree(dense, tmp_path / "custom")
    edit_json(folder / "2_Dense/config.json", activation_function="custom.Tanh")
    with pytest.raises(FewshotError, match="custom activation"):
        encoder_of(folder).embed_texts(TEXTS)


NETWORK_CODE = {"AutoConfig": "custom.Config", "AutoModel": "custom.Model"}
TOKENIZER_CODE = {"AutoTokenizer": ["custom.Tokenizer", None]}


@pytest.fixture
def with_code(tiny_bert, tmp_path, monkeypatch):
    """A checkpoint that brings a Python file. The test fails if that is run, or if anybody is asked about it."""
    folder = shutil.copytree(tiny_bert, tmp_path / "custom")
    (folder / "custom.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\n")
    prompts = []
    monkeypatch.setattr("builtins.input", lambda prompt: prompts.append(prompt) or "n")
    yield folder
    assert not prompts
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("file", "changes"),
    [
        ("config.json", {"auto_map": NETWORK_CODE, "model_type": "homemade"}),
        ("config.json", {"auto_map": NETWORK_CODE, "model_type": None}),
        ("config.json", {"auto_map": NETWORK_CODE, "num_hidden_layers": 2}),  # BERT by name, but not by its weights
        ("tokenizer_config.json", {"auto_map": TOKENIZER_CODE, "tokenizer_class": "HomemadeTokenizer"}),
    ],
)
def test_an_encoder_that_needs_its_own_code_is_refused_in_one_line(with_code, file, changes):
    edit_json(with_code / file, **changes)
    with pytest.raises(FewshotError, match=r"\A.*needs custom code \(auto_map\).*\Z"):
        Classifier("pt_snn", with_code).fit(TEXTS, LABELS)


def test_code_that_transformers_can_do_without_is_ignored(with_code, tiny_bert):
    edit_json(with_code / "config.json", auto_map=NETWORK_CODE)
    edit_json(with_code / "tokenizer_config.json", auto_map=TOKENIZER_CODE)
    torch.testing.assert_close(encoder_of(with_code).embed_texts(TEXTS), encoder_of(tiny_bert).embed_texts(TEXTS))
