"""One side of speed.py's race with Presidio, which has an environment of its own. Prints CPU seconds on one thread."""

import csv
import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path


def ours() -> Callable[[list[str]], object]:
    from fewshot import Redactor

    return Redactor(device="cpu").redact


def presidio() -> Callable[[list[str]], object]:
    import tldextract
    from presidio_analyzer import AnalyzerEngine

    # Presidio's e-mail check would otherwise fetch the public suffix list, and be timed doing so.
    offline = tldextract.TLDExtract(cache_dir=None, suffix_list_urls=())
    tldextract.extract = offline
    engine = AnalyzerEngine()
    return lambda texts: [engine.analyze(text, "en") for text in texts]


if __name__ == "__main__":
    os.environ["OMP_NUM_THREADS"] = os.environ["RAYON_NUM_THREADS"] = "1"
    side, table = sys.argv[1:]
    with Path(table).open(newline="", encoding="utf-8") as file:
        notes = [row["text"] for row in csv.DictReader(file)]
    redact = globals()[side]()
    redact(["The first call loads the weights."])
    start = time.process_time()
    redact(notes)
    print("\n" + json.dumps({"seconds": time.process_time() - start}))
