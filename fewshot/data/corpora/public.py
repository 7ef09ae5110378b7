"""Any public corpus in a format that we read: its YAML file says where it lies and how it is divided."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from fewshot.data.corpora.download import fetch
from fewshot.data.corpora.holdout import corpus_from_splits, hold_out, with_source_ids
from fewshot.data.formats import Columns, read
from fewshot.documents import Corpus, Document


def load(
    corpus: str,
    url: str,
    sha256: Mapping[str, str],
    train: Sequence[str],
    dev: Sequence[str] = (),
    test: Sequence[str] = (),
    test_size: int = 0,
    columns: Mapping[str, str] | None = None,
    labels: Mapping[Any, str] | None = None,
    supports: Mapping[str, Any] | None = None,
) -> Corpus:
    """With no `test` files, `test_size` documents are held out. `labels` renames labels, and drops those it omits.

    `supports` is a second source, whose `shots` names a folder for each size: one file a seed, in the listed order.
    """

    def read_files(folder: Path, paths: Iterable[str]) -> list[Document]:
        documents = []
        for path in paths:
            file_documents = read(folder / path, Columns.from_settings(**columns or {}), empty_rows="keep")
            documents += with_source_ids(file_documents, path)
        return list(_relabelled(documents, labels) if labels else documents)

    folder = fetch(corpus, url, sha256)
    whole = corpus_from_splits(read_files(folder, train), read_files(folder, dev), read_files(folder, test))
    if not test:
        whole = replace(hold_out(whole.train, test_size), dev=whole.dev)
    if not supports:
        return whole
    folder = fetch(supports["corpus"], supports["url"], supports["sha256"])
    released = {}
    for shots, parent in supports["shots"].items():
        seed_files = [path for path in supports["sha256"] if Path(path).parent == Path(parent)]
        released[int(shots)] = [read_files(folder, [path]) for path in seed_files]
    return replace(whole, supports=released)


def _relabelled(documents: Iterable[Document], labels: Mapping[Any, str]) -> Iterator[Document]:
    names = {str(old): new for old, new in labels.items()}
    for document in documents:
        if document.spans is not None:
            spans = tuple(span._replace(label=names[span.label]) for span in document.spans if span.label in names)
            yield replace(document, spans=spans)
        elif document.labels is not None:
            kept = {names[str(label)] for label in document.labels if str(label) in names}
            yield replace(document, labels=tuple(sorted(kept)))
        elif str(document.label) in names:
            yield replace(document, label=names[str(document.label)])
