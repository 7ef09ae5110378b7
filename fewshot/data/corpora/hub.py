"""A corpus on the Hugging Face Hub."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fewshot.data.corpora.holdout import corpus_from_splits, with_source_ids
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

    columns = Columns.from_settings(text=text, label=label, group=group)

    def read_split(split: str | None) -> list[Document]:
        if split is None:
            return []
        if split not in splits:
            remedy = f"set data.train, data.dev and data.test to null or one of: {', '.join(splits)}"
            raise FewshotError(f"{id} has no split {split!r}; {remedy}.")
        table = _rows_with_class_names(splits[split])
        if label is None and {tokens, tags} <= set(splits[split].features):
            return with_source_ids((_sentence(row[tokens], row[tags], f"{id}, {split}") for row in table), split)
        return with_source_ids(from_rows(table, f"{id}, {split}", columns), split)

    return corpus_from_splits(read_split(train), read_split(dev), read_split(test))


def _rows_with_class_names(table: Any) -> Iterator[dict[str, Any]]:
    """The rows, with each ClassLabel's name for its number. A hidden label, -1, becomes None."""
    class_names = {}
    for column, feature in table.features.items():
        item_feature = getattr(feature, "feature", feature)  # in a column of lists, that of their items
        if getattr(item_feature, "names", None):
            class_names[column] = dict(enumerate(item_feature.names))
    for row in table:
        for column, names in class_names.items():
            value = row[column]
            row[column] = [names.get(number) for number in value] if isinstance(value, list) else names.get(value)
        yield row


def _sentence(words: list[str], tags: list[Any], source: str) -> Document:
    if len(words) != len(tags) or not all(re.fullmatch(r"O|[BIESLU]-.+", str(tag)) for tag in tags):
        raise FewshotError(f"{source} lacks a tag such as O or B-PER for each token; check data.tokens and data.tags.")
    return tagged(words, tags)
