"""Chia holds the eligibility criteria of clinical trials, one to a line, in brat's format."""

import logging
from collections.abc import Mapping
from dataclasses import replace

from fewshot.data.corpora.download import fetch
from fewshot.data.corpora.holdout import hold_out, with_source_ids
from fewshot.data.formats import ReadRequest
from fewshot.data.formats.brat import read_brat
from fewshot.documents import Corpus, Document
from fewshot.errors import FewshotError
from fewshot.text.sentences import split_document

log = logging.getLogger(__name__)
# Every other tag marks a criterion that the annotators set aside, and whose entities they did not mark.
_ENTITY_TYPES = frozenset(
    {"Condition", "Device", "Drug", "Measurement", "Observation", "Person", "Procedure", "Visit"}
    | {"Mood", "Multiplier", "Negation", "Qualifier", "Reference_point", "Temporal", "Value"}
)


def load(corpus: str, url: str, sha256: Mapping[str, str], test_size: int) -> Corpus:
    """The annotated criteria, of which `test_size` are held out. A trial is never on both sides."""
    criteria: list[Document] = []
    misaligned = 0
    for path in sorted(fetch(corpus, url, sha256).glob("*/*.ann")):
        try:
            document = read_brat(path, ReadRequest())
        except FewshotError:
            misaligned += 1
            continue
        trial = path.stem.partition("_")[0]
        lines = split_document(replace(document, group=trial))
        criteria += [line for line in lines if line.spans and _ENTITY_TYPES.issuperset(line.mentions)]
    if misaligned:
        log.warning("Left out %d of Chia's files, whose offsets do not hold the quoted text.", misaligned)
    return hold_out(with_source_ids(criteria, "criterion"), test_size)
