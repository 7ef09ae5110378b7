"""Pin a release: save one model of each kind and a small sweep, with their answers, as one archive.

Run it in a checkout of the release, as `python tests/releases/pin.py tests/releases/format-N.tar.xz`. It uses only
the documented interface. The encoder is a four-layer BERT with random weights, laid out as a cached Hub checkpoint so
that no saved file names a folder of this machine.
"""

import csv
import json
import os
import re
import shutil
import string
import subprocess
import sys
import tarfile
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

ENCODER = "pinned/tiny-bert"
EPISODES = {"epochs": 1, "episodes": 5, "ways": 2, "queries": 2}
SMALL_RNN = {"hidden": 8, "output": 8, "epochs": 5}


def write_encoder(hub, texts):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    repository, revision = hub / f"models--{ENCODER.replace('/', '--')}", "0" * 40
    folder = repository / "snapshots" / revision
    folder.mkdir(parents=True)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(revision)
    words = [word for word, _ in Counter(re.findall(r"[A-Za-z]{2,}", " ".join(texts))).most_common(300)]
    characters = string.ascii_letters + string.digits + string.punctuation
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *(f"##{c}" for c in characters), *words]
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
    BertTokenizer.from_pretrained(folder, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 4, "num_attention_heads": 2}
    # Large initial weights make every layer differ from the last, so that reading the wrong one shows.
    config = BertConfig(vocab_size=len(vocabulary), max_position_embeddings=64, initializer_range=0.2, **sizes)
    BertModel(config).save_pretrained(folder)


def write_models(folder, sentences, notes):
    from fewshot import Classifier, Tagger, load

    texts, labels = [row.text for row in sentences[:20]], [row.label for row in sentences[:20]]
    unlabelled = [row.text for row in sentences[20:60]]
    label_sets = [[] if label == "none" else [label] for label in labels]
    note_texts, spans = [note.text for note in notes[:2]], [note.spans for note in notes[:2]]
    other_notes = [note.text for note in notes[2:8]]
    queries = {Classifier: [row.text for row in sentences[60:72]], Tagger: [notes[0].text, notes[8].text]}
    queries[Classifier].append(" ".join(queries[Classifier]))  # longer than one window
    descriptions = {"lung": "lung disease and oxygen", "heart": "heart failure"}

    def classifier(name, targets=labels, **options):
        return Classifier(name, ENCODER, options=options).fit(texts, targets, unlabelled)

    def tagger(name, plm=ENCODER, **options):
        return Tagger(name, plm, options=options).fit(note_texts, spans, other_notes)

    models = {
        "probe-classes": classifier("probe"),
        "probe-multilabel": classifier("probe", label_sets),
        "probe-names": Classifier(plm=ENCODER, options={"descriptions": descriptions}).fit([], []),
        "logreg-classes": classifier("logreg"),
        "logreg-multilabel": classifier("logreg", label_sets),
        "pt_snn": classifier("pt_snn", similarity="euclidean", aggregate="max"),
        "soe_snn-lstm": classifier("soe_snn", **SMALL_RNN),
        "soe_snn-gru": classifier("soe_snn", cell="gru", over="tokens", **SMALL_RNN),
        "finetune": classifier("finetune", epochs=5, lr=3e-3),
        "probe-spans": tagger("probe"),
        "probe-spans-last-layer": tagger("probe", inner_layers=False),
        "nnshot": tagger("nnshot"),
        "simbert": tagger("simbert"),
        "structshot": tagger("structshot", scheme="bio"),
        "protonet": tagger("protonet"),
        "protonet_pd": tagger("protonet_pd", save_support=True),
        "source_bert": tagger("source_bert", epochs=40, lr=1e-2, batch_size=4, dev_sentences=0),
        "source_bilstm": tagger("source_bilstm", None, epochs=60, dev_sentences=0),
        "source_protonet": tagger("source_protonet", **EPISODES),
        "source_protonet_pd": tagger("source_protonet_pd", save_support=True, **EPISODES),
    }
    for name, model in models.items():
        model.save(folder / name)
    tagger("structshot", folder / "source_bert").save(folder / "structshot-copied-source", copy_encoder=True)

    answers = {}
    for path in sorted(folder.iterdir()):
        model = load(path, precision="fp32")
        own = queries[type(model)]
        fields = ("label", "labels", "spans", "confidence", "abstained", "evidence", "probabilities")
        explained = [{field: getattr(one, field) for field in fields} for one in model.explain(own)]
        answers[path.name] = {"texts": own, "classes": model.classes_.tolist(), "predictions": explained}
        if isinstance(model, Tagger):
            answers[path.name]["redacted"] = [one.text for one in model.redact(own)]
    return answers


def write_sweep(folder):
    def fewshot(*arguments):
        command = [Path(sys.executable).with_name("fewshot"), *arguments]
        subprocess.run(command, cwd=folder, check=True)

    sweep = ["train", "-m", f"plm.name={ENCODER}", "hydra.sweep.dir=sweep", "seed=0,1", "precision=fp32"]
    fewshot(*sweep, "model=pt_snn,logreg", "shots=2,4", "protocol.max_test=20")
    fewshot(*sweep, "model=nnshot", "data=sample_notes", "shots=1", "protocol.max_test=2")
    checkpoint = next(folder.glob("sweep/model_logreg-seed_0-shots_4*"))
    fewshot("evaluate", f"checkpoint={checkpoint}", "data=sample", "protocol.max_test=20", "hydra.run.dir=sweep/check")
    fewshot("report", "sweep")
    shutil.rmtree(folder / "sweep/cache")
    shutil.rmtree(folder / "sweep/report/plots")
    for name in ("multirun.yaml", "report/report.html"):  # the first names this machine's folders; the second is large
        (folder / "sweep" / name).unlink()
    tables = {}
    for path in sorted(folder.glob("sweep/report/**/*.csv")):
        with path.open(encoding="utf-8-sig", newline="") as file:
            tables[path.name] = list(csv.reader(file))
    return tables


def anonymous(member):
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member


def pin(folder, archive):
    os.environ |= {"HF_HUB_CACHE": str(folder / "hub"), "HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}
    import fewshot
    from fewshot.data.formats import read

    samples = Path(fewshot.__file__).parent / "data/samples"
    sentences, notes = list(read(samples / "phenotypes.csv")), list(read(samples / "notes"))
    write_encoder(folder / "hub", [document.text for document in sentences + notes])
    answers = {"models": write_models(folder / "models", sentences, notes), "tables": write_sweep(folder)}
    (folder / "answers.json").write_text(json.dumps(answers, indent=1))
    with tarfile.open(archive, "w:xz") as file:
        for path in sorted(folder.iterdir()):
            file.add(path, path.name, filter=anonymous)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        pin(Path(scratch), Path(sys.argv[1]))
