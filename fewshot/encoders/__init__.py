"""Documents become vectors. This package is the only user of transformers."""
