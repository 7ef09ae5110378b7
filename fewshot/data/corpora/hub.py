"""A corpus on the Hugging Face Hub."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fewshot.data.corpora.holdout import divided, identified
from fewshot.data.formats import Columns, from_rows
from fewshot.documents import Corpus, Document
from fewshot.errors import FewshotError
from fewshot.text.tags import tagged


def load(
    id: str | None,
    config: str | None = None,
    revision: str | None = None,
    train: str | None = "train",
    test: str | None = "test",
    dev: str | None = None,
    text: str | None = None,
    label: str | None = None,
    group: str | None = None,
    tokens: str = "tokens",
    tags: str = "ner_tags",
) -> Corpus:
    """A corpus that has the columns `tokens` and `tags` is for tagging, unless `label` is given."""
    # On a local path, or a bare word such as "csv", `datasets` would leave a world-readable copy of the user's files.
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", str(id)) or Path(str(id)).exists():
        raise FewshotError("Set data.id to a Hub corpus, as OWNER/NAME; for files on this machine use data=files.")
    import datasets

    try:
        splits = datasets.load_dataset(id, config, revision=revision)
    except Exception as error:  # the Hub, the network and each file format have their own
        cause = " ".join(str(error).split())[:200]
        raise FewshotError(f"Could not load {id} ({cause}); check data.id, data.config and the network.") from None

    def part(split: str | None) -> list[Document]:
        if split is None:
            return []
        if split not in splits:
            remedy = f"set data.train, data.dev and data.test to null or one of: {', '.join(splits)}"
            raise FewshotError(f"{id} has no split {split!r}; {remedy}.")
        table = _named(splits[split])
        if label is None and {tokens, tags} <= set(splits[split].features):
            return identified((_sentence(row[tokens], row[tags], f"{id}, {split}") for row in table), split)
        return identified(from_rows(table, f"{id}, {split}", Columns(text, label, None, group)), split)

    return divided(part(train), part(dev), part(test))


def _named(table: Any) -> Iterator[dict[str, Any]]:
    """The rows, with each ClassLabel's name for its number. A hidden label, -1, becomes None."""
    names = {
        column: dict(enumerate(classes))
        for column, feature in table.features.items()
        if (classes := getattr(getattr(feature, "feature", feature), "names", None))
    }
    for row in table:
        for column, name in names.items():
            row[column] = [name.get(n) for n in row[column]] if isinstance(row[column], list) else name.get(row[column])
        yield row


def _sentence(words: list[str], tags: list[Any], source: str) -> Document:
    if len(words) != len(tags) or not all(re.fullmatch(r"O|[BIESLU]-.+", str(tag)) for tag in tags):
        raise FewshotError(f"{source} lacks a tag such as O or B-PER for each token; check data.tokens and data.tags.")
    return tagged(words, tags)
