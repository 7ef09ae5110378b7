"""Hallmarks of Cancer: text/PMID.txt has a sentence a line, and in labels/PMID.txt a "<" opens each one's labels."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from fewshot.data.corpora.download import fetch
from fewshot.data.corpora.holdout import hold_out
from fewshot.documents import Corpus, Document


def abstracts(corpus: str, url: str, sha256: Mapping[str, str], test_size: int) -> Corpus:
    """Each abstract has the hallmarks of all its sentences, which may be none."""
    documents = [
        Document(" ".join(lines), labels=tuple(sorted(set().union(*hallmarks))), id=pmid, group=pmid)
        for pmid, lines, hallmarks in _annotated(fetch(corpus, url, sha256))
    ]
    return hold_out(documents, test_size)


def sentences(corpus: str, url: str, sha256: Mapping[str, str], test_size: int) -> Corpus:
    """The sentences that have exactly one hallmark."""
    documents = []
    for pmid, lines, hallmarks in _annotated(fetch(corpus, url, sha256)):
        for number, (line, labels) in enumerate(zip(lines, hallmarks, strict=True), 1):
            if len(labels) == 1:
                documents.append(Document(line, label=min(labels), id=f"{pmid}:{number}", group=pmid))
    return hold_out(documents, test_size)


def _annotated(folder: Path) -> Iterator[tuple[str, list[str], list[set[str]]]]:
    """Each abstract's PMID, its sentences, and the hallmarks of each sentence."""
    for path in sorted(folder.glob("text/[!.]*.txt")):
        lines = [line.strip() for line in path.read_text("utf-8").removesuffix("\n").split("\n")]
        entries = (folder / "labels" / path.name).read_text("utf-8").split("<")[1:]
        yield path.stem, lines, [_top_level(entry) for entry in entries]


def _top_level(entry: str) -> set[str]:
    """Labels are joined by "AND", not always with spaces, and "--" leads down the hierarchy."""
    return {label.partition("--")[0].strip().lower() for label in entry.split("AND")} - {"", "null"}
