"""The peer of questions.py, for a Python that has medspaCy: a class's name is its keyword, and ConText judges it.

Reads {"names": [...], "texts": [...]} as JSON on standard input. Prints the labels and the seconds that they took.
"""

import json
import sys
import time
from typing import Any

import medspacy
from loguru import logger
from medspacy.ner import TargetRule


def label_of(note: Any) -> str:
    """That of the first mention which is the patient's own, and neither denied nor hypothetical."""
    for mention in note.ents:
        if not (mention._.is_negated or mention._.is_family or mention._.is_hypothetical):
            return mention.label_
    return "none"


def main() -> None:
    logger.remove()
    job = json.load(sys.stdin)
    pipeline = medspacy.load()
    pipeline.get_pipe("medspacy_target_matcher").add([TargetRule(name, name) for name in job["names"]])
    pipeline("The first call builds the matchers.")
    start = time.perf_counter()
    labels = [label_of(note) for note in pipeline.pipe(job["texts"])]
    print(json.dumps({"labels": labels, "seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()
