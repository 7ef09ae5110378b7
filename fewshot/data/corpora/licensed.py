"""Corpora that need an agreement, and so are read from the user's own copy."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fewshot.data.corpora.download import local_copy
from fewshot.data.corpora.holdout import divided, identified
from fewshot.data.formats import read
from fewshot.documents import Corpus
from fewshot.errors import FewshotError


@dataclass(frozen=True)
class Copy:
    """Where the user keeps a corpus, and where to apply for it."""

    corpus: str
    apply: str
    path: str | None

    @property
    def root(self) -> Path:
        root = local_copy(self.corpus) if self.path is None else Path(str(self.path)).expanduser()
        if root is None or not root.exists():
            raise self._missing("is not distributed with this package" if root is None else f"is not at {root}")
        return root

    def find(self, names: Sequence[str], holding: str | None = None) -> Path:
        """The file or folder with the first of `names` that is there, however deep it was unpacked."""
        if self.root.is_file():
            raise FewshotError(f"{self.root} is one file; set data.path to the folder that holds all of {self.corpus}.")
        for name in names:
            found = sorted(path for path in self.root.rglob(name) if holding is None or any(path.glob(holding)))
            found = [path for path in found if "__MACOSX" not in path.parts]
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
    copy = Copy(corpus, apply, path)
    splits = {"train": train, "dev": dev, "test": test}
    places = {split: copy.find(names) for split, names in splits.items() if names}  # all, before any is read
    return divided(*(identified(read(places[split]), split) if split in places else [] for split in splits))
