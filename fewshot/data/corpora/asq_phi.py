"""ASQ-PHI lists each query's identifiers by value, with no offsets."""

import json
import re
from collections.abc import Iterator, Mapping

from fewshot.data.corpora.download import fetch
from fewshot.data.corpora.holdout import hold_out, with_source_ids
from fewshot.documents import Corpus, Document, Span


def load(corpus: str, url: str, sha256: Mapping[str, str], test_size: int) -> Corpus:
    """The queries, of which `test_size` are held out."""
    (path,) = sha256
    blocks = (fetch(corpus, url, sha256) / path).read_text("utf-8").split("===QUERY===")[1:]
    return hold_out(with_source_ids(map(_query, blocks), "query"), test_size)


def _query(block: str) -> Document:
    text, tags = (part.strip() for part in block.split("===PHI_TAGS==="))
    identifiers = [json.loads(line) for line in tags.splitlines()]
    return Document(text, spans=tuple(sorted(_located(text, identifiers))))


def _located(text: str, tags: list[dict[str, str]]) -> Iterator[Span]:
    """Longer values go first, so that a hospital's initials are not found again inside a record number."""
    unclaimed = text.replace("’", "'")  # one value has a straight apostrophe where its query has a curly one
    for tag in sorted(tags, key=lambda tag: -len(tag["value"])):
        value = tag["value"].replace("’", "'")
        for match in re.finditer(re.escape(value), unclaimed):
            yield Span(match.start(), match.end(), tag["identifier_type"])
        unclaimed = unclaimed.replace(value, "\0" * len(value))
