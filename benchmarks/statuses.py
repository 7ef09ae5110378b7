"""How well and how fast `fewshot.statuses` reads notes. docs/statuses.md has the results.

FEWSHOT_DATA=DIR python benchmarks/statuses.py

DIR holds maccrobat/dataset/*.{txt,ann} and tcga/Demo/T14_test.csv.
"""

import csv
import os
import sys
import time
from collections import Counter
from pathlib import Path

from fewshot import statuses
from fewshot.text.assertion import read_note

FINDING_TYPES = ("Sign_symptom", "Disease_disorder")


def read_findings(path: Path) -> list[tuple[int, int, bool]]:
    """The start and end of each continuous sign or disease in a brat file, and whether it has `POLARITY NEG`."""
    offsets, entity_of_event, negated = {}, {}, set()
    for line in path.read_text(encoding="utf-8").splitlines():
        if "\t" not in line:
            continue
        identifier, annotation = line.split("\t")[:2]
        fields = annotation.split()
        if identifier.startswith("T") and fields[0] in FINDING_TYPES and len(fields) == 3:
            offsets[identifier] = int(fields[1]), int(fields[2])
        elif identifier.startswith("E"):
            entity_of_event[identifier] = fields[0].partition(":")[2]
        elif identifier.startswith("A") and fields[0] == "POLARITY" and fields[2:] == ["NEG"]:
            negated.add(fields[1])
    negated_entities = {entity_of_event.get(target, target) for target in negated}
    return [(start, end, identifier in negated_entities) for identifier, (start, end) in offsets.items()]


def score(name: str, paths: list[Path]) -> None:
    """Print the precision, recall and F1 of `absent`."""
    counts: Counter[tuple[bool, bool]] = Counter()
    for path in paths:
        findings = read_findings(path)
        text = path.with_suffix(".txt").read_text(encoding="utf-8")
        (predicted,) = statuses([text], [[(start, end, "finding") for start, end, _ in findings]])
        for (_, _, is_negated), status in zip(findings, predicted, strict=True):
            counts[is_negated, status == "absent"] += 1
    right, missed, spurious = counts[True, True], counts[True, False], counts[False, True]
    print(
        f"{name}: {len(paths)} reports, {counts.total()} findings, {right + missed} negated; "
        f"precision {right / (right + spurious):.1%}, recall {right / (right + missed):.1%}, "
        f"F1 {2 * right / (2 * right + missed + spurious):.1%}"
    )


def speed(name: str, texts: list[str]) -> None:
    """Print the words read in a second of CPU time."""
    words = sum(len(text.split()) for text in texts)
    start = time.process_time()
    for text in texts:
        read_note(text)
    print(f"{name}: {words:,} words, {words / (time.process_time() - start):,.0f} a second")


def main() -> None:
    """Score on MACCROBAT, then time on TCGA's pathology reports."""
    if "FEWSHOT_DATA" not in os.environ:
        sys.exit(__doc__)
    data = Path(os.environ["FEWSHOT_DATA"])
    paths = sorted((data / "maccrobat/dataset").glob("*.ann"))
    development = paths[::3]
    score("Held-out two thirds", [path for path in paths if path not in development])
    score("Development third", development)
    score("All", paths)

    with (data / "tcga/Demo/T14_test.csv").open(encoding="utf-8", newline="") as file:
        reports = [row["text"] for row in csv.DictReader(file)]
    speed(f"{len(reports)} reports", reports)
    one_line = " ".join(reports)
    for length in (20_000, 200_000, 2_000_000):
        speed(f"One note of {length:,} characters", [one_line[:length]])


if __name__ == "__main__":
    main()
