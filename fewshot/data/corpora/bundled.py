"""The synthetic samples that ship with the package."""

from pathlib import Path

from fewshot.data.corpora.holdout import hold_out, with_source_ids
from fewshot.data.formats import read
from fewshot.documents import Corpus

_SAMPLES = Path(__file__).parents[1] / "samples"


def load(sample: str, test_size: int) -> Corpus:
    """The file or folder `sample`, of which `test_size` documents are held out."""
    return hold_out(with_source_ids(read(_SAMPLES / sample), sample), test_size)
