"""An encoder that was trained on the target's entities is not learning from a few shots."""

import logging
from collections.abc import Sequence
from typing import Any

from fewshot.documents import Corpus
from fewshot.errors import FewshotError
from fewshot.storage import digest


def origin_of(name: str, corpus: Corpus) -> dict[str, Any]:
    """What a source stage records of its corpus, so that it is known again under any name."""
    parts = (corpus.train, corpus.dev, corpus.test)
    return {"corpus": name, "splits": [digest([[d.text, d.mentions] for d in part]) for part in parts if part]}


def check_source(source: dict[str, Any], target: dict[str, Any], types: Sequence[Any]) -> None:
    same_name = source.get("corpus") == target["corpus"] and target["corpus"] not in ("files", "hub")
    same_rows = set(source.get("splits", [])) & set(target["splits"])
    if (same_name or same_rows) and set(source.get("types", types)) & set(types):
        raise FewshotError(
            "This encoder's source corpus is also the target; choose another plm, "
            "or hide the target's types from the source stage with protocol.new_types."
        )
    types_in_mixture = source.get("corpora", {}).get(target["corpus"], [])
    if any(f"{target['corpus']}/{name}" in types_in_mixture for name in types):
        raise FewshotError(
            f"This encoder was trained on all of {target['corpus']}, so its score there would be no few-shot one; "
            "choose a plain encoder, such as plm=mpnet."
        )
    if source.get("glove") is False:
        logging.getLogger(__name__).warning("This BiLSTM was trained without GloVe vectors.")
