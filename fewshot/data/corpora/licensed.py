"""Corpora that need an agreement, and so are read from the user's own copy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from fewshot.data.corpora.download import local_folder
from fewshot.data.corpora.holdout import corpus_from_splits, with_source_ids
from fewshot.data.formats import read
from fewshot.documents import Corpus, Document
from fewshot.errors import FewshotError


@dataclass(frozen=True)
class LocalCopy:
    """Where the user keeps a corpus, and where to apply for it."""

    corpus: str
    apply: str
    path: str | None

    @property
    def root(self) -> Path:
        """The user's `data.path`, or else the corpus's folder under FEWSHOT_DATA."""
        root = local_folder(self.corpus) if self.path is None else Path(str(self.path)).expanduser()
        if root is None:
            raise self._missing("is not distributed with this package")
        if not root.exists():
            raise self._missing(f"is not at {root}")
        return root

    def find(self, names: Sequence[str], is_wanted: Callable[[Path], bool] = Path.exists) -> Path:
        """The file or folder with the first of `names` that is there, however deep it was unpacked."""
        if self.root.is_file():
            raise FewshotError(f"{self.root} is one file; set data.path to the folder that holds all of {self.corpus}.")
        for name in names:
            found = sorted(path for path in self.root.rglob(name) if "__MACOSX" not in path.parts and is_wanted(path))
            if len(found) > 1:
                raise FewshotError(f"Both {found[0]} and {found[1]} exist; set data.path to a folder with one copy.")
            if found:
                return found[0]
        raise self._missing(f"needs {' or '.join(names)}, unpacked, under {self.root}")

    def _missing(self, fault: str) -> FewshotError:
        return FewshotError(f"{self.corpus} {fault}; apply at {self.apply} and set data.path=FOLDER to your copy.")


def load(
    corpus: str, apply: str, path: str | None, train: Sequence[str], test: Sequence[str], dev: Sequence[str] = ()
) -> Corpus:
    """Each split, a file or a folder, lists the names that it goes by."""
    copy = LocalCopy(corpus, apply, path)
    split_names = {"train": train, "dev": dev, "test": test}
    paths = {split: copy.find(names) for split, names in split_names.items() if names}  # all, before any is read

    def read_split(split: str) -> list[Document]:
        return with_source_ids(read(paths[split]), split) if split in paths else []

    return corpus_from_splits(read_split("train"), read_split("dev"), read_split("test"))
