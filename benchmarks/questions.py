"""Which notes assert a finding? The default classifier beside medspaCy. docs/passages.md has the results.

python benchmarks/questions.py [accuracy speed] [--medspacy PYTHON]

medspaCy pins its own spaCy, so PYTHON is that of another environment, after `pip install medspacy` there.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from statistics import mean
from typing import Any

from sklearn.metrics import f1_score

from fewshot import Classifier
from fewshot.config.presets import presets
from fewshot.data.corpora import load_corpus
from fewshot.data.sampling import at_most, sample_support
from fewshot.documents import NONE, Corpus, Document, classes_of
from fewshot.models.base import TrainingData
from fewshot.models.spec import build_model

SEEDS = range(3)
POOL = 500
TEN_QUESTIONS = [
    *("lymph node metastasis", "necrosis", "perineural invasion", "positive margin", "adenocarcinoma"),
    *("lymphovascular invasion", "carcinoma in situ", "chronic inflammation", "fibrosis", "calcification"),
]


def ask_medspacy(python: str, names: list[str], texts: list[str]) -> dict[str, Any]:
    """Its labels, and the seconds that they took."""
    command = [python, str(Path(__file__).with_name("medspacy_keywords.py"))]
    job = json.dumps({"names": names, "texts": texts})
    return json.loads(subprocess.run(command, input=job, capture_output=True, text=True, check=True).stdout)


def f1_of_findings(test: list[Document], predicted: list[Any]) -> float:
    """The mean F1, in percent, of the classes other than none."""
    findings = [label for label in classes_of(test) if label != NONE]
    return 100 * f1_score([row.label for row in test], predicted, labels=findings, average="macro")


def probe_f1(corpus: Corpus, shots: int, seed: int, *, named: bool = True) -> float:
    """Without `named`, the classes are called yes and no, so that only the examples say what is sought."""
    classes = classes_of(corpus.train)
    called = {label: label if named else ("no" if label == NONE else "yes") for label in classes}
    support = sample_support(corpus.train, shots, seed)
    model = Classifier(options={"descriptions": called} if named else None)
    pool = [row.text for row in at_most(corpus.train, POOL)]
    model.fit([row.text for row in support], [called[row.label] for row in support], pool)
    meant = {name: label for label, name in called.items()}
    return f1_of_findings(corpus.test, [meant[name] for name in model.predict([row.text for row in corpus.test])])


def accuracy(medspacy: str | None) -> None:
    """F1 on the presets' test sets, at their natural prevalence."""
    openi, tcga = presets("data")["openi"], presets("data")["tcga"]
    questions = {finding: openi | {"finding": finding} for finding in openi["codes"]}
    questions |= {question: tcga | {"question": question} for question in ("nodes", "stage")}
    print("| Question | medspaCy | 0 shots | 4 shots | 16 shots | 16 shots, unnamed |\n|---|---|---|---|---|---|")
    for name, preset in questions.items():
        corpus = load_corpus(preset)
        findings = [label for label in classes_of(corpus.train) if label != NONE]
        scores: list[float | None] = [None, probe_f1(corpus, 0, 0)]
        scores += [mean(probe_f1(corpus, shots, seed) for seed in SEEDS) for shots in (4, 16)]
        scores.append(mean(probe_f1(corpus, 16, seed, named=False) for seed in SEEDS) if len(findings) == 1 else None)
        if medspacy:
            labels = ask_medspacy(medspacy, findings, [row.text for row in corpus.test])["labels"]
            scores[0] = f1_of_findings(corpus.test, labels)
        cells = ["" if score is None else f"{score:.1f}" for score in scores]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def speed(medspacy: str | None) -> None:
    """Words a second on TCGA's test reports, from names alone, with no vector cached and loading left out."""
    notes = load_corpus(presets("data")["tcga"]).test
    words = sum(len(note.text.split()) for note in notes)
    print(f"| Questions on {len(notes)} reports, {words:,} words | Ours | medspaCy |\n|---|---|---|")
    for names in (TEN_QUESTIONS[:1], TEN_QUESTIONS):
        model = build_model("probe", "multilabel")
        model.fit(TrainingData([], names))
        model.predict([Document("Metastases in the lymphatic glands load the entailment model.")])
        start = time.perf_counter()
        model.predict(notes)
        seconds = [time.perf_counter() - start]
        if medspacy:
            seconds.append(ask_medspacy(medspacy, names, [note.text for note in notes])["seconds"])
        cells = [f"{one:.1f} s, {words / one:,.0f} words a second" for one in seconds]
        print(f"| {len(names)} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parts = {"accuracy": accuracy, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--medspacy", metavar="PYTHON")
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](arguments.medspacy)


if __name__ == "__main__":
    main()
