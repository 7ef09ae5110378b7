"""The Siamese paper's four phenotypes, from PhysioNet's annotations of MIMIC-III notes."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from fewshot.data.corpora.holdout import hold_out
from fewshot.data.corpora.licensed import LocalCopy
from fewshot.data.formats import read, rows
from fewshot.data.formats.labels import renamed
from fewshot.documents import Corpus, Document
from fewshot.errors import FewshotError
from fewshot.progress import progress

log = logging.getLogger(__name__)


def load(
    corpus: str, apply: str, path: str | None, notes: str | None, labels: Mapping[str, str], test_share: float
) -> Corpus:
    """`path` is a folder with PhysioNet's files, or a `text,label` table. `notes` is NOTEEVENTS, if kept elsewhere."""
    copy = LocalCopy(corpus, apply, path)
    if copy.root.is_file() and not copy.root.name.startswith("ACTdb"):
        documents = [renamed(document, labels) for document in read(copy.root)]
    else:
        annotations = copy.root if copy.root.is_file() else copy.find(["ACTdb102003.csv"])
        events = LocalCopy(corpus, apply, notes or str(copy.root.parent if copy.root.is_file() else copy.root))
        table = events.root if events.root.is_file() else events.find(["NOTEEVENTS.csv", "NOTEEVENTS.csv.gz"])
        documents = _with_texts(_agreed_phenotypes(annotations, labels), table)
    return hold_out(documents, round(len(documents) * test_share))


def _agreed_phenotypes(path: Path, labels: Mapping[str, str]) -> dict[tuple[str, str], str]:
    """The phenotype of each note and patient, where every annotator marked that one and none of the others."""
    opinions = defaultdict(set)
    for number, (note, patient, *marks) in enumerate(_cells(path, ["ROW_ID", "SUBJECT_ID", *labels]), 1):
        if not set(marks) <= {"0", "1"}:
            raise FewshotError(f"{path}, row {number}, has a phenotype that is not 0 or 1; use PhysioNet's file.")
        phenotypes = [name for name, mark in zip(labels.values(), marks, strict=True) if mark == "1"]
        opinions[note, patient].add(tuple(phenotypes))
    agreed = {}
    left_out: Counter[str] = Counter()
    for key, (marked, *others) in opinions.items():
        if others:
            left_out["their annotators disagree"] += 1
        elif len(marked) != 1:
            left_out[f"they have {'several' if marked else 'none'} of the phenotypes"] += 1
        else:
            agreed[key] = marked[0]
    for reason, count in sorted(left_out.items()):
        log.warning("Left out %d of %d annotated notes: %s.", count, len(opinions), reason)
    return agreed


def _with_texts(phenotypes: dict[tuple[str, str], str], table: Path) -> list[Document]:
    texts = _texts(table.resolve(), table.stat().st_mtime_ns, frozenset(phenotypes))
    if not texts:
        raise FewshotError(f"{table} has none of the annotated notes; use NOTEEVENTS from MIMIC-III v1.4.")
    absent = len(phenotypes) - len(texts)
    if absent:
        log.warning("Left out %d annotated notes: %s has no note with that ROW_ID and SUBJECT_ID.", absent, table.name)
    return [Document(texts[key], label=phenotypes[key], id=key[0], group=key[1]) for key in sorted(texts)]


@lru_cache(maxsize=1)  # the table is several GB, and each job of a sweep asks for the same notes
def _texts(table: Path, modified: int, wanted: frozenset[tuple[str, str]]) -> dict[tuple[str, str], str]:
    texts = {}
    for note, patient, text in progress(_cells(table, ["ROW_ID", "SUBJECT_ID", "TEXT"]), "Finding notes", "note"):
        if (note, patient) in wanted:
            texts[note, patient] = text
            if len(texts) == len(wanted):
                break
    return texts


def _cells(path: Path, names: Sequence[str]) -> Iterator[list[str]]:
    for row in rows(path):
        cells = {name.upper(): value for name, value in row.items()}  # a database's export has them in lower case
        absent = [name for name in names if name not in cells]
        if absent:
            raise FewshotError(f"{path} has no {absent[0]} column; use the file as PhysioNet gives it.")
        yield [str(cells[name]).strip() for name in names]
