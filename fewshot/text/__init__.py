"""Words, sentences and BIO tags, all by offset. Nothing here imports torch."""
