"""ASQ-PHI lists each query's identifiers by value, with no offsets."""

import json
import re
from collections.abc import Iterator, Mapping

from fewshot.data.corpora.download import fetch
from fewshot.data.corpora.holdout import hold_out, identified
from fewshot.documents import Corpus, Document, Span


def load(corpus: str, url: str, sha256: Mapping[str, str], test_size: int) -> Corpus:
    (path,) = sha256
    blocks = (fetch(corpus, url, sha256) / path).read_text("utf-8").split("===QUERY===")[1:]
    return hold_out(identified(map(_query, blocks), "query"), test_size)


def _query(block: str) -> Document:
    text, tags = (part.strip() for part in block.split("===PHI_TAGS==="))
    return Document(text, spans=tuple(sorted(_located(text, [json.loads(line) for line in tags.splitlines()]))))


def _located(text: str, tags: list[dict[str, str]]) -> Iterator[Span]:
    """Longer values go first, so that a hospital's initials are not found again inside a record number."""
    unclaimed = text.replace("’", "'")  # one value has a straight apostrophe where its query has a curly one
    for tag in sorted(tags, key=lambda tag: -len(tag["value"])):
        value = tag["value"].replace("’", "'")
        yield from (Span(*match.span(), tag["identifier_type"]) for match in re.finditer(re.escape(value), unclaimed))
        unclaimed = unclaimed.replace(value, "\0" * len(value))
