"""Rewrites each table between `<!-- NAME -->` and `<!-- end -->` from the records of `make results`.

python benchmarks/results_page.py FOLDER PAGE.md ...
"""

import re
import statistics
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from fewshot.config.presets import presets
from fewshot.records import Record, read_predictions, read_sweep
from fewshot.reporting.sweep_summary import mean_and_sd
from fewshot.storage import read_json

Table = list[list[str]]
SHOTS, SPAN_SHOTS = (4, 8, 16), (1, 5)
CLASS_DATA = ("hallmarks_sentences", "medical_abstracts", "mts_dialog")
SPAN_DATA = ("asq_phi", "ncbi_disease", "wnut17")
NO_POOL = {"data.unlabelled": 0}
CLASSIFIERS = {
    "**`probe`**, the default: Granite, 500 unlabelled texts": {"model": "probe", "plm": "granite"},
    "`probe`, Granite, no unlabelled text": {"model": "probe", "plm": "granite", **NO_POOL},
    "`probe`, MiniLM, no unlabelled text": {"model": "probe", "plm": "minilm", **NO_POOL},
    "Logistic regression, Granite": {"model": "logreg", "plm": "granite"},
    "Logistic regression, MiniLM": {"model": "logreg", "plm": "minilm"},
    "PT-SNN, Granite": {"model": "pt_snn"},
}
DEFAULT_TAGGER = {"model": "probe", "plm": "clinical_mpnet"}
TAGGERS = {
    "**`probe`**, the default: `clinical_mpnet`, 500 unlabelled sentences": DEFAULT_TAGGER,
    "`probe`, `clinical_mpnet`, no unlabelled text": DEFAULT_TAGGER | NO_POOL,
    "`probe`, `clinical_minilm`, 500 unlabelled sentences": {"model": "probe", "plm": "clinical_minilm"},
    "StructShot, `clinical_mpnet`": {"model": "structshot", "plm": "clinical_mpnet"},
    "StructShot, BERT trained on CoNLL-2003": {"model": "structshot", "plm": "bert_ner"},
}
SYSTEMS = {
    "BiLSTM: Prototypical Network": ("protonet", "protonet_bilstm"),
    "BiLSTM: NNShot": ("nnshot", "bilstm"),
    "BiLSTM: StructShot": ("structshot", "bilstm"),
    "SimBERT": ("simbert", None),
    "Prototypical Network": ("protonet", "protonet"),
    "PrototypicalNet+P&D": ("protonet_pd", "protonet_pd"),
    "NNShot": ("nnshot", "bert"),
    "StructShot": ("structshot", "bert"),
}


@cache
def sweep(name: str) -> list[Record]:
    return read_sweep(Path(sys.argv[1], name))[0]


def jobs(name: str, **wanted: Any) -> list[Record]:
    """The jobs with the wanted values, and with `probe`'s defaults wherever none is wanted."""

    def matches(record: Record) -> bool:
        usual: dict[str, Any] = {}
        if record["model"] == "probe":
            settings = presets("model")["probe"]["tasks"][record["task"]]
            usual = {f"model.{key}": value for key, value in settings.items() if f"model.{key}" in record["choices"]}
            usual |= {"data.unlabelled": 500} if name in ("classes", "spans") else {}
        return all((record | record["choices"])[key] == value for key, value in (usual | wanted).items())

    return list(filter(matches, sweep(name)))


def cell(records: Sequence[Record], *path: str) -> str:
    def figure(metrics: Any) -> float:
        for key in path or ["f1"]:
            metrics = metrics[key]
        return metrics

    return mean_and_sd(figure(record["metrics"]) for record in records)


def mean(records: Sequence[Record], key: str = "f1") -> str:
    return f"{100 * statistics.mean(record['metrics'][key] for record in records):.1f}" if records else "not run"


def siamese(name: str, extra: dict[str, tuple[str, ...]]) -> Table:
    columns = {key.capitalize(): ("weighted", key) for key in ("precision", "recall", "f1")} | extra
    rows = [
        [f"`{model}`", str(shots), *(cell(jobs(name, model=model, shots=shots), *path) for path in columns.values())]
        for shots in SHOTS
        for model in ("finetune", "pt_snn", "soe_snn")
    ]
    guess = [cell(sweep(name)[:1], "majority", *path) if path[0] != "binary" else "" for path in columns.values()]
    return [["Model", "Shots", *columns], *rows, ["Majority class", "", *guess]]


def structshot() -> Table:
    targets = [("extension", "crossner"), ("transfer", "wnut17"), ("transfer", "ncbi_disease")]
    columns = [(name, data, shots) for shots in SPAN_SHOTS for name, data in targets]

    def row(model: str, source: str | None) -> list[str]:
        found = (jobs(name, model=model, data=data, shots=shots) for name, data, shots in columns)
        return [cell([job for job in own if not source or Path(job["plm"]).parts[-3] == source]) for own in found]

    header = [f"{'New types' if name == 'extension' else data}, {shots}" for name, data, shots in columns]
    return [["System", *header], *([title, *row(*system)] for title, system in SYSTEMS.items())]


def headline(name: str, systems: dict[str, Any], counts: Sequence[int]) -> Table:
    rows = [[title, *(mean(jobs(name, shots=shots, **keys)) for shots in counts)] for title, keys in systems.items()]
    return [["Method", *(f"{shots} shot{'s' * (shots > 1)}" for shots in counts)], *rows]


def by_corpus(name: str, systems: dict[str, Any], corpora: Sequence[str], counts: Sequence[int]) -> Table:
    def figures(data: str, keys: dict[str, Any]) -> str:
        return " / ".join(mean(jobs(name, data=data, shots=shots, **keys)) for shots in counts)

    rows = [[title, *(figures(data, keys) for data in corpora)] for title, keys in systems.items()]
    if name == "classes":
        rows.append(["Majority class", *(cell(jobs(name, data=data)[:1], "majority", "f1") for data in corpora)])
    return [["Method", *corpora], *rows]


def ablation(name: str, corpora: Sequence[str], parts: dict[str, Any], counts: Sequence[int], **keys: Any) -> Table:
    def figures(**wanted: Any) -> str:
        return " / ".join(mean(jobs(name, model="probe", shots=shots, **keys, **wanted)) for shots in counts)

    changes = {"None": {}} | {f"`{key}={str(value).lower()}`": {key: value} for key, value in parts.items()}
    rows = [[t, *(figures(data=data, **own) for data in corpora), figures(**own)] for t, own in changes.items()]
    return [["Change", *corpora, "Mean"], *rows]


def against_setfit() -> Table:
    peer = read_json(Path(sys.argv[1], "setfit.json"))
    systems = {title: keys for title, keys in CLASSIFIERS.items() if keys["model"] == "probe"}
    figures = {
        t: [jobs("classes", data=d, shots=4, seed=0, **keys)[0]["metrics"]["f1"] for d in peer]
        for t, keys in systems.items()
    }
    figures["SetFit, MiniLM"] = list(peer.values())
    rows = [[title, *(f"{100 * f1:.1f}" for f1 in (*own, statistics.mean(own)))] for title, own in figures.items()]
    return [["Method", *peer, "Mean"], *rows]


def precision() -> Table:
    def answers(records: Sequence[Record]) -> set[Any]:
        """Every label and every span that the jobs gave."""
        rows = ((r["seed"], row) for r in records for row in read_predictions(r))
        return {(seed, row["id"], str(one)) for seed, row in rows for one in given(row)}

    def given(row: dict[str, Any]) -> list[Any]:
        return [span | {"score": None} for span in row["spans"]] if "spans" in row else [row["label"]]

    rows = []
    for task, plm, data in sorted({(record["task"], record["plm"], record["data"]) for record in sweep("precision")}):
        exact, quick = (jobs("precision", data=data, plm=plm, precision=kind) for kind in ("fp32", "bf16"))
        kept = len(answers(exact) & answers(quick)) / len(answers(exact))
        rows.append([task, plm, data, f"{100 * kept:.1f}", mean(exact), mean(quick)])
    return [["Task", "Encoder", "Corpus", "Answers kept, %", "F1 in fp32", "F1 in bf16"], *rows]


def calibration() -> Table:
    cases = [("classes", data, 8, {"plm": "granite"}) for data in CLASS_DATA]
    cases += [("spans", data, shots, {"plm": "clinical_mpnet"}) for data in SPAN_DATA for shots in SPAN_SHOTS]
    rows = [
        [
            data,
            str(shots),
            *(mean(jobs(name, model="probe", data=data, shots=shots, **keys, **p), "ece") for p in ({}, NO_POOL)),
        ]
        for name, data, shots, keys in cases
    ]
    return [["Corpus", "Shots", "With unlabelled text", "Without"], *rows]


CLASS_PARTS = {
    "model.inner_weight": 0,
    "model.ngram_share": 0,
    "model.name_weight": 0,
    "model.reweight": False,
    **NO_POOL,
}
SPAN_WEIGHTS = ("shape_weight", "name_weight", "link_weight", "source_weight", "source_link_weight", "rounds")
SPAN_PARTS = {"model.inner_layers": False} | {f"model.{key}": 0 for key in SPAN_WEIGHTS}
TABLES: dict[str, Callable[[], Table]] = {
    "sections": lambda: siamese("sections", {"Macro-F1": ("f1",)}),
    "words": lambda: siamese("words", {"Binary F1": ("binary", "f1")}),
    "soe": lambda: [
        ["Input", "Macro-F1"],
        *([over, cell(jobs("soe", **{"model.over": over}))] for over in ("pooled", "tokens")),
    ],
    "structshot": structshot,
    "classes": lambda: headline("classes", CLASSIFIERS, SHOTS),
    "spans": lambda: headline("spans", TAGGERS, SPAN_SHOTS),
    "classes by corpus": lambda: by_corpus("classes", CLASSIFIERS, CLASS_DATA, SHOTS),
    "spans by corpus": lambda: by_corpus("spans", TAGGERS, SPAN_DATA, SPAN_SHOTS),
    "multilabel": lambda: [
        ["Method", "Micro-F1"],
        *([f"`{m}`", cell(jobs("multilabel", model=m))] for m in ("probe", "logreg")),
    ],
    "calibration": calibration,
    "setfit": against_setfit,
    "precision": precision,
    "class ablation": lambda: ablation("classes", CLASS_DATA, CLASS_PARTS, [4], plm="granite"),
    "span ablation": lambda: ablation("spans", SPAN_DATA, SPAN_PARTS | NO_POOL, SPAN_SHOTS, plm="clinical_mpnet"),
}


def filled(match: re.Match[str]) -> str:
    header, *rows = TABLES[match[1]]()
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    return "\n".join([f"<!-- {match[1]} -->", *lines, "<!-- end -->"])


if __name__ == "__main__":
    for page in map(Path, sys.argv[2:]):
        text = re.sub(r"<!-- ([\w ]+) -->.*?<!-- end -->", filled, page.read_text(encoding="utf-8"), flags=re.DOTALL)
        page.write_text(text, encoding="utf-8")
