"""The synthetic samples that ship with the package."""

from pathlib import Path

from fewshot.data.corpora.holdout import hold_out, identified
from fewshot.data.formats import read
from fewshot.documents import Corpus

_SAMPLES = Path(__file__).parents[1] / "samples"


def load(sample: str, test_size: int) -> Corpus:
    return hold_out(identified(read(_SAMPLES / sample), sample), test_size)
