"""The user's own files."""

from fewshot.data.formats import Columns, read
from fewshot.documents import Corpus, Document
from fewshot.errors import FewshotError


def load(
    train: str | None = None,
    test: str | None = None,
    dev: str | None = None,
    text: str | None = None,
    label: str | None = None,
    id: str | None = None,
    group: str | None = None,
) -> Corpus:
    """`test` alone is enough to evaluate a saved model. A column that is not given is found by its name."""
    if train is None and (test is None or dev is not None):
        raise FewshotError("No labelled file was given; add data.train=FILE, or data.test=FILE to evaluate a model.")
    # Hydra reads data.label=2024 as a number.
    columns = Columns(*(None if name is None else str(name) for name in (text, label, id, group)))

    def part(path: str | None) -> list[Document]:
        return [] if path is None else list(read(str(path), columns))

    return Corpus(part(train), part(test), part(dev))
