"""Jobs' folders with made-up predictions and real scores."""

import csv
import itertools
import random

import pytest

from fewshot.documents import Document, Prediction, Span
from fewshot.metrics.intervals import f1_interval
from fewshot.metrics.rows import scored_rows
from fewshot.metrics.scores import binary_scores, scores
from fewshot.records import write_record

PROTOCOL = {"split": "fixed", "unit": "text", "new_types": None, "episodes": 0, "max_test": None, "folds": 10}


def answer(task, label):
    return {"classes": {"label": label}, "multilabel": {"labels": (label,)}, "spans": {"spans": (Span(0, 4, label),)}}[
        task
    ]


@pytest.fixture(scope="session")
def add_job():
    """Writes a job that is right on `right` of its `size` rows, and returns its folder."""
    numbers = itertools.count()

    def add(sweep, model, right=40, size=60, classes=("a", "b", "c"), protocol=None, choices=None, **fields):
        record = {"model": model, "plm": "bert", "revision": "r", "data": "sample", "shots": 4, "seed": 0}
        record |= {"task": "classes", "evaluation": "test set", "source": {}, "counts": {"test": size}} | fields
        chance = random.Random(f"{model} {record['seed']}")
        lucky, task = set(chance.sample(range(size), right)), record["task"]
        gold = [Document(f"text {n}", id=f"row-{n}", **answer(task, classes[n % len(classes)])) for n in range(size)]
        guesses = [classes[(n + (n not in lucky)) % len(classes)] for n in range(size)]
        rows = scored_rows(gold, [Prediction(confidence=chance.random(), **answer(task, guess)) for guess in guesses])
        metrics = scores(rows) | {"f1_interval": f1_interval(rows)} if rows else {"f1": None}
        if (protocol := PROTOCOL | (protocol or {}))["unit"] == "word":
            metrics["binary"] = binary_scores(rows, classes[0])
        if protocol["episodes"]:
            del metrics["f1_interval"]
        record["choices"] = {f"protocol.{key}": value for key, value in protocol.items()} | (choices or {})
        digests = {"corpus": "corpus", "test": "test", "support": f"{record['shots']} {record['seed']}"}
        record["digests"] = digests | fields.get("digests", {})
        write_record(folder := sweep / f"job-{next(numbers)}", record | {"metrics": metrics}, rows)
        return folder

    return add


@pytest.fixture(scope="session")
def table():
    """Reads one of a report's CSV files, as a list of rows by heading."""

    def read(sweep, name):
        (path,) = (sweep / "report").rglob(f"{name}.csv")
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read


@pytest.fixture
def no_plots(monkeypatch):
    """Drawing is most of a report's time, and tests of tables do not look at it."""
    monkeypatch.setattr("fewshot.reporting.plots.curve", lambda study: [])
    monkeypatch.setattr("fewshot.reporting.plots.details", lambda study: [])
