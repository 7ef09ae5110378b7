"""`python -m fewshot.data.corpora NAME ...` fetches or finds each preset's files, and stops at the first it lacks."""

import sys

from fewshot.config.presets import presets
from fewshot.data.corpora import load_corpus
from fewshot.errors import FewshotError

if __name__ == "__main__":
    try:
        for name in sys.argv[1:]:
            load_corpus(presets("data")[name])
    except FewshotError as error:
        sys.exit(f"Error: {error}")
