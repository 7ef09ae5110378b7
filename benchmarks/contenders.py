"""One side of one race in speed.py. Each function prints the seconds of its timed part."""

import csv
import json
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch

import fewshot
from fewshot.config.presets import presets
from fewshot.data.corpora import load_corpus
from fewshot.data.sampling import at_most, sample_support
from fewshot.documents import Document, Prediction, classes_of
from fewshot.encoders.cache import VectorCache
from fewshot.encoders.checkpoint import find_checkpoint
from fewshot.encoders.hardware import choose_hardware
from fewshot.storage import read_json, write_json
from fewshot.text.sentences import sentences_of, split_document
from fewshot.text.tags import tag_set, tags_from_spans

WARM_UP = ["The first call loads the weights."]
EPOCH_ROWS = 64


def timed(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(seconds: float, extra: float = 0) -> None:
    """`extra` is time spent on something else, such as finding a batch size."""
    print("\n" + json.dumps({"seconds": seconds, "extra": extra}))


def texts_of(table: str) -> list[str]:
    csv.field_size_limit(sys.maxsize)
    with Path(table).open(newline="", encoding="utf-8") as file:
        return [row["text"] for row in csv.DictReader(file)]


def encoder_of(model: str) -> Any:
    """Of a saved model; or the preset of that name."""
    description = Path(model, "model.json")
    if not description.is_file() or Path(model, "encoder").is_dir():
        return find_checkpoint(model)
    return find_checkpoint(read_json(description)["encoder"]["name"])


def ours(methods: str, model: str, table: str) -> None:
    """The slower of the methods, with the cache of vectors off."""
    fitted, texts = fewshot.load(model), texts_of(table)
    fitted.model_ = fitted.model_.without_cache()
    fitted.predict(WARM_UP)
    report(max(timed(partial(getattr(fitted, method), texts)) for method in methods.split("+")))


def sentence_transformers(model: str, table: str) -> None:
    """In our precision: left to itself it takes the checkpoint's, and bf16 is very slow on a processor without it."""
    from sentence_transformers import SentenceTransformer
    from sklearn.linear_model import LogisticRegression

    checkpoint, texts = encoder_of(model), texts_of(table)
    dtype = torch.bfloat16 if choose_hardware().quickest_precision == "bf16" else torch.float32
    network = SentenceTransformer(str(checkpoint.folder), model_kwargs={"dtype": dtype})
    encode = partial(network.encode, prompt=checkpoint.prefix)
    head = LogisticRegression().fit(encode(WARM_UP * 5), range(5))
    report(timed(lambda: head.predict(encode(texts))))


def pipeline(model: str, table: str) -> None:
    """At its best batch size, which is found on the first quarter of the texts."""
    import transformers

    texts = texts_of(table)
    tagger = transformers.pipeline("token-classification", str(encoder_of(model).folder), aggregation_strategy="simple")
    tagger(WARM_UP)
    run = partial(tagger, stride=48)  # or it would cut long notes short
    trials = {size: timed(partial(run, texts[: len(texts) // 4], batch_size=size)) for size in (1, 4, 16)}
    report(timed(partial(run, texts, batch_size=min(trials, key=trials.__getitem__))), sum(trials.values()))


def epoch_rows(name: str, longest: int) -> list[Document]:
    """For `finetune`, each row is one to `longest` sentences."""
    if name == "finetune":
        rows = load_corpus(presets("data")["sample"]).train
        texts = (" ".join(row.text for row in rows[n : n + 1 + n % longest]) for n in range(EPOCH_ROWS))
        return [Document(text, row.label) for text, row in zip(texts, rows, strict=False)]
    notes = load_corpus(presets("data")["sample_notes"]).train
    return [sentence for note in notes for sentence in split_document(note)][:EPOCH_ROWS]


def epoch(name: str, longest: str) -> None:
    from fewshot.models.base import TrainingData
    from fewshot.models.spec import build_model

    rows = epoch_rows(name, int(longest))
    options = {"epochs": 1} | ({} if name == "finetune" else {"dev_sentences": 0})
    model = build_model(name, rows[0].task or "classes", "bert", options)
    assert model.encoder.network
    assert model.encoder.tokenizer
    report(timed(lambda: model.fit(TrainingData(rows, classes_of(rows)))))


def trainer_epoch(name: str, longest: str) -> None:
    import transformers

    rows, folder = epoch_rows(name, int(longest)), find_checkpoint("bert").folder
    tokenizer, labels = transformers.AutoTokenizer.from_pretrained(folder), classes_of(rows)
    if name == "finetune":
        kind, collator = transformers.AutoModelForSequenceClassification, transformers.DataCollatorWithPadding
        data = [{**tokenizer(row.text), "label": labels.index(row.label)} for row in rows]
    else:
        kind, collator = transformers.AutoModelForTokenClassification, transformers.DataCollatorForTokenClassification
        labels, data = tag_set(labels, "io"), []
        for row in rows:
            words = [word for sentence in sentences_of(row) for word in sentence.offsets]
            tags = [labels.index(tag) for tag in tags_from_spans(words, row.spans or (), "io")]
            pieces = tokenizer([row.text[start:end] for start, end in words], is_split_into_words=True)
            data.append({**pieces, "labels": [-100 if word is None else tags[word] for word in pieces.word_ids()]})
    with tempfile.TemporaryDirectory() as scratch:
        # Its defaults, but for writing a checkpoint, which ours does not do here either.
        settings = transformers.TrainingArguments(scratch, num_train_epochs=1, save_strategy="no", report_to="none")
        network = kind.from_pretrained(folder, num_labels=len(labels))
        report(timed(transformers.Trainer(network, settings, collator(tokenizer), data).train))


def fitted_setfit(support: list[Document]) -> Any:
    """At its defaults, on MiniLM: its README's MPNet takes several times as long."""
    import datasets
    import setfit

    model = setfit.SetFitModel.from_pretrained(str(find_checkpoint("minilm").folder))
    data = datasets.Dataset.from_list([{"text": row.text, "label": row.label} for row in support])
    with tempfile.TemporaryDirectory() as scratch:
        settings = setfit.TrainingArguments(scratch, save_strategy="no", report_to="none", show_progress_bar=False)
        setfit.Trainer(model, settings, train_dataset=data).train()
    return model


def setfit_scores(output: str, *names: str) -> None:
    """Macro-F1 on the very supports and test sets of `experiment=open_classes`, at 4 shots and seed 0."""
    from fewshot.experiments.inputs import read_inputs
    from fewshot.metrics.rows import scored_rows
    from fewshot.metrics.scores import scores

    results = {}
    for name in names:
        corpus = read_inputs(presets("data")[name]).corpus
        labels = fitted_setfit(sample_support(corpus.train, 4, 0)).predict([row.text for row in corpus.test])
        results[name] = scores(scored_rows(corpus.test, [Prediction(str(label)) for label in labels]))["f1"]
    write_json(Path(output), results)


def fit(system: str, unlabelled: str = "0") -> None:
    """A 4-shot classifier of `hallmarks_sentences`, with the time to import its library and load its encoder."""
    rows = load_corpus(presets("data")["hallmarks_sentences"]).train
    support, others = sample_support(rows, 4, 0), [row.text for row in at_most(rows, int(unlabelled))]
    texts, labels = [row.text for row in support], [row.label for row in support]
    report(
        timed(lambda: fitted_setfit(support) if system == "setfit" else fewshot.Classifier().fit(texts, labels, others))
    )


def structshot() -> None:
    """WNUT's test set, once with its encoding and then with a second support set, which needs none."""
    from fewshot.models.base import TrainingData
    from fewshot.models.spec import build_model

    corpus, cache, seconds = load_corpus(presets("data")["wnut17"]), VectorCache(), []
    for support in corpus.supports[5][:2]:
        model = build_model("structshot", "spans", cache=cache)
        model.fit(TrainingData(support, classes_of(support)))
        seconds.append(timed(partial(model.predict, corpus.test)))
    report(seconds[1], seconds[0] - seconds[1])


def hardware() -> None:
    chosen, cpu = choose_hardware(), torch.cpu.get_capabilities()
    device = torch.cuda.get_device_name() if chosen.on_gpu else f"no GPU, {torch.backends.cpu.get_cpu_capability()}"
    facts = [cpu["cpu_name"], f"{torch.get_num_threads()} threads", device, chosen.quickest_precision]
    print(*facts, f"torch {torch.__version__}", sep=", ")


if __name__ == "__main__":
    job, *arguments = sys.argv[1:]
    (partial(ours, job) if job.startswith("predict") else globals()[job])(*arguments)
