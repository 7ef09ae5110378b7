"""`make bench`: this package and each peer in turns, every run in a fresh process, on the same encoder and texts.

python benchmarks/speed.py [classify tag encoders train fit sweep startup scaling growth search]
    [--repeats N] [--large N]
PRESIDIO_PYTHON=ENV/bin/python python benchmarks/speed.py presidio
"""

import argparse
import csv
import json
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from labelled_files import write_classes, write_notes, write_rows

from fewshot.config.presets import presets
from fewshot.data.corpora import load_corpus

PARTS = ["classify", "tag", "encoders", "train", "fit", "sweep", "startup", "scaling", "growth", "search"]
WORKER = [sys.executable, "-P", str(Path(__file__).with_name("contenders.py"))]
FEWSHOT = [str(Path(sys.executable).with_name("fewshot"))]


class Run(NamedTuple):
    seconds: float  # of the timed part, where the process reports one; else of the whole process
    whole: float
    extra: float  # seconds that the process reports beside its timed part
    megabytes: float


class Bench:
    def __init__(self, folder: Path, repeats: int, large: int) -> None:
        self.folder, self.repeats, self.large = folder, repeats, large
        self.sentences = [row.text for row in load_corpus(presets("data")["sample"]).train]

    def race(self, *commands: list[str], fails: bool = False) -> list[Run]:
        """Each command's quickest run, the commands taking turns."""
        rounds = [[self._run(command, fails) for command in commands] for _ in range(self.repeats)]
        return [min(runs) for runs in zip(*rounds, strict=True)]

    def notes(self, count: int, longest: int, shortest: int = 1) -> str:
        """A table of distinct notes, each of `shortest` to `longest` of the sample's sentences, a line each."""
        generator, path = random.Random(count), self.folder / f"notes-{count}-{longest}.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            table = csv.writer(file)
            table.writerow(["text"])
            for row in range(count):
                lines = generator.choices(self.sentences, k=generator.randint(shortest, longest))
                table.writerow(["\n".join(f"{row}.{n} {line}" for n, line in enumerate(lines))])
        return str(path)

    def trained(self, name: str, *keys: str) -> str:
        if not (self.folder / name).exists():
            self._run([*FEWSHOT, "train", *keys, "protocol.max_test=2", f"hydra.run.dir={name}"], False)
        return str(self.folder / name / "model")

    def classify(self) -> Iterator[list[str]]:
        model = self.trained("classifier", "data=sample")
        sizes = {"20 sentences": (20, 1), "sentences": (self.large, 1), "notes": (self.large // 10, 20)}
        for name, size in sizes.items():
            notes = self.notes(*size)
            ours, peer = self.race([*WORKER, "predict", model, notes], [*WORKER, "sentence_transformers", model, notes])
            yield _row(f"Classify {name}, library", ours, peer)
            if name == "sentences":
                yield self._as_command("Classify sentences", "predict", model, notes, peer)

    def tag(self) -> Iterator[list[str]]:
        model = self.trained("tagger", "data=sample_notes", "shots=1", "plm=mpnet")
        sizes = {"20 sentences": (20, 1), "sentences": (self.large // 3, 1), "notes": (self.large // 30, 20)}
        for name, size in sizes.items():
            notes = self.notes(*size)
            ours, peer = self.race([*WORKER, "predict+redact", model, notes], [*WORKER, "pipeline", model, notes])
            yield _row(f"Tag or redact {name}, library", ours, peer)
            if name == "sentences":
                yield self._as_command("Redact sentences", "redact", model, notes, peer)

    def encoders(self) -> Iterator[list[str]]:
        notes, plms = self.notes(self.large // 20, 20, shortest=10), ("clinical_mpnet", "clinical_minilm")
        models = [self.trained(plm, "data=sample_notes", "shots=1", f"plm={plm}") for plm in plms]
        *ours, peer = self.race(
            *([*WORKER, "predict", model, notes] for model in models), [*WORKER, "pipeline", "bert", notes]
        )
        for plm, run in zip(plms, ours, strict=True):
            yield _row(f"Tag notes with `{plm}`, against BERT-base", run, peer)

    def presidio(self) -> Iterator[list[str]]:
        """On MACCROBAT's held-out case reports. The environment needs presidio-analyzer and en_core_web_lg."""
        peer = os.environ.get("PRESIDIO_PYTHON") or sys.exit("Set PRESIDIO_PYTHON to a Python that has Presidio.")
        texts = [report.text for report in load_corpus(presets("data")["maccrobat"]).test]
        table, worker = self.folder / "reports.csv", str(Path(__file__).with_name("redaction_speed.py"))
        with table.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([text] for text in ["text", *texts])
        runs = self.race([sys.executable, "-P", worker, "ours", str(table)], [peer, worker, "presidio", str(table)])
        yield _row(f"Redact {sum(len(text.split()) for text in texts):,} words with no training, CPU time", *runs)

    def train(self) -> Iterator[list[str]]:
        for name, rows, longest in (
            ("finetune", "sentences", "1"),
            ("finetune", "notes", "6"),
            ("source_bert", "sentences", "1"),
        ):
            runs = self.race(*([*WORKER, side, name, longest] for side in ("epoch", "trainer_epoch")))
            yield _row(f"One {name} epoch on {rows}", *runs)

    def fit(self) -> Iterator[list[str]]:
        alone, helped, peer = self.race(
            *([*WORKER, "fit", *keys] for keys in (["probe"], ["probe", "500"], ["setfit"]))
        )
        yield _row("Fit a 4-shot classifier, against SetFit on MiniLM", alone, peer)
        yield _row("The same, ours with 500 unlabelled texts", helped, peer)

    def sweep(self) -> Iterator[list[str]]:
        keys = [*FEWSHOT, "train", "plm=granite"]
        sweep, one = self.race([*keys, "-m", "model=probe,pt_snn", "shots=4,8,16", "seed=0,1,2"], keys)
        yield _row("An 18-job sweep, against one job", sweep, one, as_cost=True)

    def startup(self) -> Iterator[list[str]]:
        yield _row("fewshot --help", *self.race([*FEWSHOT, "--help"]))
        yield _row(
            "A mistyped file name", *self.race([*FEWSHOT, "train", "data=files", "data.train=no.csv"], fails=True)
        )

    def scaling(self) -> Iterator[list[str]]:
        command, tenth = [*WORKER, "predict", self.trained("classifier", "data=sample")], self.large // 10
        many, few = self.race([*command, self.notes(10 * tenth, 1)], [*command, self.notes(tenth, 1)])
        yield _row("Ten times the notes", many, few, as_cost=True)
        long, short = self.race(*([*command, self.notes(1, size, size)] for size in (10 * tenth, tenth)))
        yield _row("A note ten times as long", long, short, as_cost=True)

    def growth(self) -> Iterator[list[str]]:
        """`fewshot train` with its cross-validation, on a labelled file and on one ten times as large."""
        for name, write, size in (
            ("classes, 50 to 500", write_classes, 50),
            ("labelled rows, 200 to 2,000", write_rows, 200),
            ("annotated notes, 10 to 100", write_notes, 10),
        ):
            files = [write(self.folder / f"{write.__name__}-{count}.jsonl", count) for count in (10 * size, size)]
            large, small = self.race(*([*FEWSHOT, "train", "data=files", f"data.train={file}"] for file in files))
            yield _row(f"Train on ten times the {name}", large, small, as_cost=True)

    def search(self) -> Iterator[list[str]]:
        (run,) = self.race([*WORKER, "structshot"])
        yield _row(
            "StructShot's search and decoding, against encoding", run, run._replace(seconds=run.extra), as_cost=True
        )

    def _as_command(self, name: str, command: str, model: str, notes: str, peer: Run) -> list[str]:
        """Against the peer's whole process: start, load, read and predict once."""
        line = [*FEWSHOT, command, f"checkpoint={model}", f"input={notes}", f"output={command}.csv"]
        return _row(f"{name}, whole command", *self.race(line), peer._replace(seconds=peer.whole - peer.extra))

    def _run(self, command: list[str], fails: bool) -> Run:
        with tempfile.TemporaryFile("w+") as printed:
            start = time.perf_counter()
            process = subprocess.Popen(command, cwd=self.folder, stdout=printed, stderr=subprocess.STDOUT)
            _, status, usage = os.wait4(process.pid, 0)
            whole = time.perf_counter() - start
            printed.seek(0)
            lines = printed.read().splitlines()
        if bool(status) != fails:
            sys.exit("\n".join(lines))
        timed = next((json.loads(line) for line in lines if line.startswith('{"seconds"')), {})
        megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
        return Run(timed.get("seconds", whole), whole, timed.get("extra", 0), megabytes)


def _row(name: str, ours: Run, other: Run | None = None, *, as_cost: bool = False) -> list[str]:
    ratio = ""
    if other:
        faster = other.seconds / ours.seconds
        ratio = f"{1 / faster:.2f}x the time" if as_cost else f"{faster:.2f}x as fast"
    cells = [f"{run.seconds:.2f} s, {run.megabytes:.0f} MB" if run else "" for run in (ours, other)]
    return [name, *cells, ratio]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--large", type=int, default=1200, help="sentences in a large input")
    arguments = parser.parse_args()
    hardware = subprocess.run([*WORKER, "hardware"], capture_output=True, text=True, check=True).stdout.strip()
    print(f"{hardware}; {platform.system()}, Python {platform.python_version()}\n")
    print("| Measure | Ours | Against | Ratio |\n|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.repeats, arguments.large)
        for part in arguments.parts:
            for row in getattr(bench, part)():
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
