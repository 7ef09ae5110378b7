"""The user's own files."""

from collections.abc import Sequence

from fewshot.data.formats import Columns, ReadRequest, read_documents
from fewshot.documents import Corpus, Document
from fewshot.errors import FewshotError


def load(
    train: str | None = None,
    test: str | None = None,
    dev: str | None = None,
    text: str | None = None,
    label: str | Sequence[str] | None = None,
    id: str | None = None,
    group: str | None = None,
    line: str | bool | None = None,
    encoding: str | None = None,
    empty_rows: str | None = None,
) -> Corpus:
    """The arguments are the keys of conf/data/files.yaml. `test` alone is enough to evaluate a saved model."""
    if train is None and (test is None or dev is not None):
        raise FewshotError("No labelled file was given; add data.train=FILE, or data.test=FILE to evaluate a model.")
    columns = Columns.from_settings(text=text, label=label, id=id, group=group, line=line)
    splits: list[list[Document]] = []
    names_by_role: dict[str, dict[str, None]] = {}  # each file may spell its columns in its own way
    for path in (train, test, dev):
        request = ReadRequest(columns, encoding=encoding, empty_rows=empty_rows)
        splits.append([] if path is None else list(read_documents(str(path), request)))
        for role, name in request.columns_read.items():
            names_by_role.setdefault(role, {})[name] = None
    train_documents, test_documents, dev_documents = splits
    columns_read = {role: " and ".join(names) for role, names in names_by_role.items()}
    return Corpus(train_documents, test_documents, dev_documents, columns=columns_read)
